"""An edition as Markdown, HTML or text. In each, article and topic text stays text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Literal, get_args
from urllib.parse import quote

from babel import localedata
from babel.dates import format_date
from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    StrictUndefined,
    Template,
    select_autoescape,
)

from crewroom.errors import InputError, line_in
from crewroom.news.articles import Source
from crewroom.news.edition.languages import labels
from crewroom.news.edition.model import Edition
from crewroom.news.links import cited_link
from crewroom.workspace import find_workspace

Format = Literal["md", "html", "txt"]


def render(edition: Edition, suffix: Format) -> str:
    with _template(suffix) as template:
        return template.render(edition=edition, labels=labels(edition.language))


def check_templates() -> None:
    """Raise an InputError if one of the workspace's templates does not compile."""
    for suffix in get_args(Format):
        with _template(suffix):
            pass


@contextmanager
def _template(suffix: Format) -> Iterator[Template]:
    """The workspace's templates/edition.SUFFIX, or else the bundled one. A fault in it becomes an InputError."""
    path = find_workspace() / "templates" / f"edition.{suffix}"
    try:
        yield _templates(path.parent).get_template(path.name)
    except Exception as error:  # A template can fail in any way that Python can.
        raise InputError(f"{path}, line {line_in(path, error)}: {error}") from None


def byline(source: Source, language: str = "en") -> str:
    """A source's outlet and date."""
    outlet = source.outlet or labels(language)["saved"]
    date = long_date(source.published, language) if source.published else labels(language)["undated"]
    comma = "，" if language in ("zh", "ja") else ", "
    return f"{outlet}{comma}{date}"


def long_date(moment: datetime, language: str) -> str:
    """A date such as "4 March 2026"."""
    locale = language if language != "en" and localedata.exists(language) else "en_GB"
    return format_date(moment, "long", locale)


def escape_markdown(text: str) -> str:
    """Make Markdown show a text as it is. A dollar sign is left alone: mail services would show its backslash."""
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"[\\`*_\[\]~|]|^[#+=-]|#$", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])(?=\s|$)", r"\1\\\2", text)


def _markdown_link(url: str) -> str:
    link = re.sub(r"[()]", lambda bracket: quote(bracket[0]), cited_link(url) or "")
    return re.sub(r"&(?=#?\w+;)", "&amp;", link)


@cache
def _templates(folder: Path) -> Environment:
    templates = Environment(
        loader=ChoiceLoader([FileSystemLoader(folder, "utf-8-sig"), PackageLoader("crewroom.news.edition")]),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"md": escape_markdown, "md_link": _markdown_link, "link": cited_link, "byline": byline}
    return templates
