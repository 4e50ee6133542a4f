"""The date on which a page says that its article was published, in any language that Babel has the months of."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from babel import Locale, UnknownLocaleError
from lxml.html import HtmlElement

from crewroom.news.dates import parse_date
from crewroom.news.read.markup import Line, ends_a_sentence, holds, names_of, text_of
from crewroom.news.read.metadata import Metadata, types_of
from crewroom.text import estimate_tokens, fold

_PUBLISHED_TAG = re.compile(r"publish|pub[-_.]?(date|time)|issued")
_DATE_TAG = re.compile(r"(^|[.:_-])(date|created|create_at|timestamp)$")
_MODIFIED_TAG = re.compile(r"modified_time|updated_time|datemodified")
_ELSEWHERE = re.compile(r"(?<![a-z])(comments?|sidebar|related|teaser|masthead|topbar|today|current-date|caption)\b")
_NAMED_AS_DATE = "//body//*[contains(@class, 'date') or contains(@class, 'time') or contains(@class, 'publish')]"
_DAY_IN_LINK = re.compile(r"/(\d{4}/\d\d/\d\d)/")
_DATELINE = re.compile(r"(.{8,60}?\d{4}.{0,20}?) ?(?:[–—]|--| - |/PRNewswire)")
_MAX_DATE_LINE_TOKENS = 40
_FIRST_YEAR = 1980  # Sites write 1970-01-01 for no date.

# Tried after the page's own language, which many pages omit or get wrong.
_LANGUAGES = "en de fr es pt it nl ru uk pl cs tr sv da nb fi ro hu el id ar he hi th"
_YEAR = r"(?P<year>\d{4})"
_DAY = r"(?P<day>\d\d?)"
_MONTH = r"(?P<month>\d\d?)"
_NAME = r"(?P<month>[^\s\d,/|-]{2,15})"
_ORDINAL = r"(?:st|nd|rd|th|er|o|\.)?"
_FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)")
    for form in (
        rf"{_YEAR} ?(?:[-/.年]|{fold('년')}) ?{_MONTH} ?(?:[-/.月]|{fold('월')}) ?{_DAY}",
        rf"{_DAY}(?P<mark>[-/.]) ?{_MONTH}(?P=mark) ?{_YEAR}",
        rf"{_DAY}{_ORDINAL}[ -]?(?:de |of )?{_NAME},?[ -](?:del? )?{_YEAR}",
        rf"(?<![^\W\d]){_NAME} {_DAY}{_ORDINAL} ?,? {_YEAR}",
        rf"{_YEAR}\. {_NAME} {_DAY}",
    )
]
_BUDDHIST_ERA = 543  # Thai pages count years from then.


class PageDate:
    """Looks for the date in the metadata, then around the headline."""

    def __init__(self, tree: HtmlElement, metadata: Metadata, headline: HtmlElement | None) -> None:
        self._tree = tree
        self._metadata = metadata
        self._headline = headline

    def find(self, above: list[Line], below: list[Line], url: str) -> datetime | None:
        for dates in self._by_trust(above, below, url):
            if believed := [date for date in dates if date and _is_plausible(date)]:
                return min(believed)  # Of two side by side, the later one is that of an update.
        return None

    def _by_trust(self, above: list[Line], below: list[Line], url: str) -> Iterator[list[datetime | None]]:
        metadata = self._metadata
        pages = [node for node in metadata.nodes if "WebPage" in types_of(node)]
        stated = [metadata.tag("article:published_time"), metadata.article.get("datePublished")]
        stated += metadata.tags_named(_PUBLISHED_TAG)
        stated += [node.get("datePublished") for node in pages]
        stated += self._marked(
            "//*[contains(@itemprop, 'datePublished') or @pubdate or contains(@class, 'dt-published')]"
        )
        stated += [metadata.article.get("dateCreated"), *metadata.tags_named(_DATE_TAG)]
        for value in stated:
            yield [self._parse(value)]

        yield self._shown_in(below)
        yield self._shown_in([line for line in above if _is_in_article(line.element)])
        yield [date for date in self._shown_in(above) if date and not _may_be_today(date)]
        for value in self._marked("//article//time | //main//time"):
            yield [self._parse(value)]
        named = {self._parse(value) for value in self._marked(_NAMED_AS_DATE)} - {None}
        if len(named) == 1:  # Of several, any may be another article's.
            yield [date for date in named if date and not _may_be_today(date)]

        for value in [metadata.article.get("dateModified"), *metadata.tags_named(_MODIFIED_TAG)]:
            yield [self._parse(value)]
        # Only whole folders: in /2026/03/14-stops.html the 14 belongs to the title.
        yield [self._parse(day) for day in _DAY_IN_LINK.findall(url)]

    def _parse(self, value: object) -> datetime | None:
        text = str(value or "").strip()[:100]
        if re.match(r"\d{4}-\d\d-\d\d|\d{8}(T|$)|\w{3}, \d", text) and (date := parse_date(text)):
            return date
        return next(iter(dates_in(text, self._metadata.language)), None)

    def _marked(self, path: str) -> list[str]:
        """The values of the elements at this XPath, but for those of comments and other articles."""
        elements = [element for element in self._tree.xpath(path)[:20] if not self._is_elsewhere(element)]
        values = [element.get("datetime") or element.get("content") or text_of(element) for element in elements]
        return [value for value in values if estimate_tokens(value) <= _MAX_DATE_LINE_TOKENS]

    def _shown_in(self, lines: list[Line]) -> list[datetime | None]:
        """The dates in the first line that gives one, and in the next two, where the other of two dates would be."""
        for index, line in enumerate(lines):
            if dates := self._dates_of(*line):
                return dates + [date for line in lines[index + 1 : index + 3] for date in self._dates_of(*line)]
        return []

    def _dates_of(self, element: HtmlElement, line: str) -> list[datetime | None]:
        """The dates of a date line. One in a sentence is that of an event."""
        tokens = estimate_tokens(line)
        if tokens > _MAX_DATE_LINE_TOKENS or (ends_a_sentence(line) and tokens > 11 and not line.endswith("m.")):
            dateline = _DATELINE.match(line)
            line = dateline[1] if dateline else ""
            times = []
        else:
            times = element.xpath("descendant-or-self::time | following-sibling::time")
        if not (times or re.search(r"\d{4}", line)) or self._is_elsewhere(element):
            return []
        exact = [self._parse(time.get("datetime")) for time in times[:3] if not self._is_elsewhere(time)]
        dates = [date for date in exact if date] or dates_in(line, self._metadata.language)
        return [date for date in dates if _is_plausible(date)]

    def _is_elsewhere(self, element: HtmlElement) -> bool:
        """Whether the element belongs to the site, a comment or another article, and not to the headline's."""
        parts = []
        for part in (element, *element.iterancestors()):
            if holds(part, self._headline) or part.tag in ("body", "html"):
                break
            parts.append(part)
        in_article = _is_in_article(part)
        others = {"aside", "nav", "figcaption", "blockquote", "h1", "h2"}
        if not in_article:
            others |= {"header", "footer"}
        return any(
            part.tag in others
            or _ELSEWHERE.search(names_of(part))
            or (part.tag == "article" and in_article)
            or _is_teaser(part)
            for part in parts
        )


def _is_in_article(element: HtmlElement) -> bool:
    return bool(element.xpath("ancestor-or-self::article"))


def _is_teaser(box: HtmlElement) -> bool:
    if box.tag == "li" and any(len(text_of(link)) > 30 for link in box.iter("a")):
        return True
    is_card = box.tag in ("article", "li") or len(text_of(box)) < 400
    return is_card and bool(box.xpath(".//h2//a | .//h3//a | .//a//h2 | .//a//h3"))


def _may_be_today(date: datetime) -> bool:
    """Sites show today's date, in their own time zone, at the top of every page."""
    return abs((date.date() - datetime.now(UTC).date()).days) <= 1


def _is_plausible(date: datetime) -> bool:
    """A day's grace allows for time zones."""
    return date.year >= _FIRST_YEAR and date < datetime.now(UTC) + timedelta(days=1)


def dates_in(line: str, language: str = "") -> list[datetime]:
    """The whole dates in the line. `language` is a tag such as en-us; it settles whether 03/04 is in March."""
    if not re.search(r"\d{4}", line):
        return []
    line = fold(line)
    found = [_date_of(match, language) for form in _FORMS for match in form.finditer(line)]
    return [date for date in found if date]


def _date_of(match: re.Match[str], language: str) -> datetime | None:
    year = int(match["year"])
    day = int(match["day"])
    month = int(match["month"]) if match["month"].isdecimal() else _month_named(match["month"], language)
    mark = match.groupdict().get("mark")
    if mark and (month > 12 or (mark != "." and language == "en-us" and day <= 12)):
        day = month
        month = int(match["day"])
    elif mark in ("/", "-") and language in ("", "en") and month != day <= 12:
        return None  # It could be either way round.

    if year > 2500:
        year -= _BUDDHIST_ERA
    with suppress(ValueError):
        return datetime(year, month, day, tzinfo=UTC)
    return None


def _month_named(name: str, language: str) -> int:
    """The month's number, or 0."""
    name = name.replace(".", "")
    for code in [language.partition("-")[0], *_LANGUAGES.split()]:
        if month := _months(code).get(name):
            return month
    return 0


@lru_cache(maxsize=128)
def _months(language: str) -> dict[str, int]:
    try:
        names = Locale.parse(language).months
    except (ValueError, UnknownLocaleError):
        return {}
    months: dict[str, int] = {}
    for context in ("format", "stand-alone"):  # Russian has both марта and март.
        for width in ("wide", "abbreviated"):
            months |= {fold(name).replace(".", ""): number for number, name in names[context][width].items()}
    return months
