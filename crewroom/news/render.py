"""An edition as Markdown, HTML or text. In each, article and topic text stays text."""

import re
from functools import cache
from typing import Literal
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from crewroom.news.edition import Edition, Source
from crewroom.news.links import clean_link

Format = Literal["md", "html", "txt"]


def render(edition: Edition, suffix: Format) -> str:
    return _templates().get_template(f"edition.{suffix}").render(edition=edition)


def byline(source: Source) -> str:
    date = f"{source.published.day} {source.published:%B %Y}" if source.published else "undated"
    return f"{source.outlet or 'Saved page'}, {date}"


def escape_markdown(text: str) -> str:
    """A dollar sign is left alone: it is not Markdown, and mail services would show the backslash."""
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;").replace(">", "&gt;")
    text = re.sub(r"[\\`*_\[\]~|]|^[#+=-]|#$", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])(?=\s|$)", r"\1\\\2", text)


def _markdown_link(url: str) -> str:
    link = re.sub(r"[()]", lambda bracket: quote(bracket[0]), clean_link(url) or "")
    return re.sub(r"&(?=#?\w+;)", "&amp;", link)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("crewroom.news"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"md": escape_markdown, "md_link": _markdown_link, "link": clean_link, "byline": byline}
    return templates
