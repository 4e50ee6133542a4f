"""An edition as Markdown, HTML or text. In each, article and topic text stays text."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, get_args
from urllib.parse import quote

from babel import localedata
from babel.dates import format_date
from jinja2 import (
    ChainableUndefined,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PackageLoader,
    StrictUndefined,
    Template,
    Undefined,
    meta,
    select_autoescape,
)

from crewroom.errors import InputError, line_in
from crewroom.look import Look
from crewroom.news.edition.languages import labels
from crewroom.news.edition.model import Edition, Sentence, Story
from crewroom.news.links import cited_link, clean_link, outlet_of
from crewroom.news.model import Source
from crewroom.settings import load_settings
from crewroom.text import escape_markdown, is_right_to_left
from crewroom.web.guard import seems_permitted
from crewroom.workspace import find_workspace

Format = Literal["md", "html", "txt"]


def render(edition: Edition, suffix: Format, look: Look | None = None) -> str:
    """The edition in this look, or else in the workspace's."""
    edition, look = as_shown(edition, look)
    with _template(suffix) as template:
        return template.render(edition=edition, labels=labels(edition.language), look=look)


def render_evidence(edition: Edition) -> str:
    """Each sentence with its verdict, passage and source, as Markdown."""
    template = _templates(find_workspace() / "templates").get_template("evidence.md")
    return template.render(edition=edition, labels=labels(edition.language))


def as_shown(edition: Edition, look: Look | None = None) -> tuple[Edition, Look]:
    """The edition and its look with only the pictures that may be shown, each with a text to stand in for it."""
    settings = load_settings()
    look = look or settings.look
    stories = []
    for story in edition.stories:
        image = _picture_link(story.image, settings.allow_hosts) if look.pictures else None
        stories.append(story.model_copy(update={"image": image, "image_alt": story.image_alt or story.headline}))
    logo = _picture_link(look.logo, settings.allow_hosts) or ""
    return edition.model_copy(update={"stories": stories}), look.model_copy(update={"logo": logo})


def _picture_link(url: str | None, allowed_hosts: list[str]) -> str | None:
    """The link, unless it is no web address or would make a reader's mail program ask a private host."""
    link = clean_link(url or "")
    return link if link and seems_permitted(link, allowed_hosts) else None


def uses_look(suffix: Format) -> bool:
    """Whether the template sets the masthead itself. A workspace's own may know nothing of the look."""
    with _template(suffix) as template:
        source = Path(str(template.filename)).read_text(encoding="utf-8-sig")
        return _names_the_look(template.environment, source)


@lru_cache(maxsize=8)  # Parsing takes a tenth of a second, and a draft's page asks on each click.
def _names_the_look(environment: Environment, source: str) -> bool:
    return "look" in meta.find_undeclared_variables(environment.parse(source))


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
    day = long_date(source.published, language) if source.published else labels(language)["undated"]
    if direction(day) == "rtl":
        day = f"\N{RIGHT-TO-LEFT MARK}{day}"  # Or the day's number would stick to an outlet's Latin name.
    comma = "，" if language in ("zh", "ja") else ", "
    return f"{outlet(source, language)}{comma}{day}"


def outlet(source: Source, language: str = "en") -> str:
    return source.outlet or labels(language)["saved"]


def long_date(moment: date, language: str) -> str:
    """A date such as "4 March 2026"."""
    locale = language if language != "en" and localedata.exists(language) else "en_GB"
    return format_date(moment, "long", locale)


def _markdown_address(link: str) -> str:
    """A link that is known to be safe, for the brackets of a Markdown link."""
    link = re.sub(r"[()]", lambda bracket: quote(bracket[0]), link)
    return re.sub(r"&(?=#?\w+;)", "&amp;", link)


class _Templates(Environment):
    """A misspelt name is an error, except in a story: a field that a copied crew adds is missing from an excerpt."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        return self._optional_in_a_story(obj, super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        return self._optional_in_a_story(obj, super().getitem(obj, argument))

    def _optional_in_a_story(self, owner: Any, value: Any) -> Any:
        is_missing = isinstance(owner, Story) and isinstance(value, Undefined)
        return ChainableUndefined() if is_missing else value


@dataclass(frozen=True)
class Section:
    """Stories that follow each other under one heading, or under none."""

    title: str
    stories: list[Story]


@dataclass
class CitedText:
    """Sentences in a row that come from the same sources. The text has the space that stands before it."""

    text: str
    sources: list[Source]


def sections(edition: Edition) -> list[Section]:
    """The stories in the editor's order. A section that the editor has split up gets its heading twice."""
    groups = groupby(edition.stories, key=lambda story: story.section)
    return [Section(title, list(stories)) for title, stories in groups]


def lead(edition: Edition) -> Story | None:
    """The story that is set larger: the first, unless it is brief or is not news."""
    first = edition.stories[0] if edition.stories else None
    return first if first and first.style == "full" and first.genre == "news" else None


def cited_paragraphs(story: Story) -> list[list[CitedText]]:
    """The summary word for word, with each paragraph cut where its sources change."""
    return [_cut_by_source(paragraph, story) for paragraph in story.paragraphs]


def cited_sources(story: Story, sentence: Sentence) -> list[Source]:
    """The sources to name after a sentence: none in a story that has only one, and none for the editor's words."""
    if len(story.credited) < 2 or (sentence.verdict == "edited" and not sentence.is_confirmed):
        return []
    return [source for source in story.credited if source.url in (sentence.url, *sentence.other_urls)]


def other_outlets(story: Story) -> list[Source]:
    """One article from each outlet that has covered the story and is not credited."""
    named = {source.outlet for source in story.credited}
    firsts: dict[str, Source] = {}
    for source in story.also_covered_by:
        if not source.outlet or source.outlet not in named:
            firsts.setdefault(source.outlet or source.url, source)
    return list(firsts.values())


def direction(text: str) -> str:
    """The `dir` for a text, by most of its letters. Outlook knows no `auto`, and a Latin name first would fool it."""
    return "rtl" if is_right_to_left(text) else "ltr"


def _cut_by_source(paragraph: str, story: Story) -> list[CitedText]:
    parts: list[CitedText] = []
    rest = paragraph
    for sentence in story.sentences:
        if not sentence.text or not rest.lstrip().startswith(sentence.text):
            continue  # It is in another paragraph.
        space, text, rest = rest.partition(sentence.text)
        sources = cited_sources(story, sentence)
        if parts and parts[-1].sources == sources:
            parts[-1].text += space + text
        else:
            parts.append(CitedText(space + text, sources))
    if rest:
        parts.append(CitedText(rest, []))
    return parts


# For the chat's templates too. Those that take text also take a story's missing field, as an empty one.
FILTERS: dict[str, Callable[..., Any]] = {
    "md": lambda text: escape_markdown(str(text)),
    "md_link": lambda url: _markdown_address(cited_link(str(url)) or ""),
    "md_address": _markdown_address,
    "link": lambda url: cited_link(str(url)),
    "host": outlet_of,
    "byline": byline,
    "outlet": outlet,
    "long_date": long_date,
    "sections": sections,
    "lead": lead,
    "cited_paragraphs": cited_paragraphs,
    "cited_sources": cited_sources,
    "other_outlets": other_outlets,
    "direction": direction,
}


@cache
def _templates(folder: Path) -> Environment:
    templates = _Templates(
        loader=ChoiceLoader([FileSystemLoader(folder, "utf-8-sig"), PackageLoader("crewroom.news.edition")]),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= FILTERS
    return templates
