"""Dates as services, feeds and people write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from email.utils import parsedate_to_datetime
from typing import Annotated, Any

from pydantic import AfterValidator

from crewroom.errors import Offer

TOO_OLD = "before the period asked for"
LOOK_FURTHER_BACK = "Try a longer period (since: 30d, or all)."
ANY_DATE = Offer("Try again with articles of any date", {"since": "all"})

# With all of its 200 languages, dateparser takes two seconds to give up on a text that is no date.
_LANGUAGES = ["en", "de", "fr", "es", "pt", "it", "zh", "ja"]
_WHOLE_DATE = {"REQUIRE_PARTS": ["year", "month", "day"]}
_START_OF_PERIOD = {"REQUIRE_PARTS": ["year"], "PREFER_MONTH_OF_YEAR": "first", "PREFER_DAY_OF_MONTH": "first"}
# The ages of `since` are our own: dateparser reads 3m as three minutes.
_AGE = re.compile(r"(\d{1,4}) ?(min|h|d|w|m|y)(?:utes?|ours?|ays?|eeks?|onths?|ears?|s)?(?: ago)?")
_AGE_UNITS = {
    "min": timedelta(minutes=1),
    "h": timedelta(hours=1),
    "d": timedelta(days=1),
    "w": timedelta(weeks=1),
    "m": timedelta(days=30),
    "y": timedelta(days=365),
}
_DAY_AND_MONTH = re.compile(r"(\d\d?)[./-](\d\d?)[./-]")


def parse_date(value: object) -> datetime | None:
    """A whole date, an age such as "2 days ago", or epoch seconds. None if it is none of these."""
    if isinstance(value, int | float):
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromtimestamp(value, UTC)
        return None
    return _parse_text(str(value or ""), _WHOLE_DATE)


def parse_since(text: str) -> datetime | None:
    """The oldest date wanted, or None for all. A ValueError says what is wrong with the text."""
    text = text.strip()
    if text.lower() == "all":
        return None
    if age := _AGE.fullmatch(text.lower().replace("yesterday", "1d")):
        try:
            return datetime.now(UTC) - int(age[1]) * _AGE_UNITS[age[2]]
        except OverflowError:
            raise ValueError(f"'{text}' is too long ago; for any date, write all") from None

    has_year = re.search(r"\d{4}", text)
    since = _parse_text(text, _START_OF_PERIOD) if has_year else None
    if since is None:
        raise ValueError(f"'{text[:40]}' is not an age such as 7d, a date such as 2026-01-31, or all")
    if _is_ambiguous(text):
        raise ValueError(f"in '{text}' the day and month could be either way round; write it as YYYY-MM-DD")
    if since > datetime.now(UTC) + timedelta(days=1):
        raise ValueError(f"'{text}' is in the future")
    return since


def _validate_since(text: str) -> str:
    parse_since(text)
    return text


Since = Annotated[str, AfterValidator(_validate_since)]


def is_too_old(published: datetime | None, since: datetime | None) -> bool:
    """Whether an article is from before `since`. An undated one never is."""
    if not published or not since:
        return False
    if published.time() == time.min:  # Midnight stands for a date with no time of day.
        return published.date() < since.date()
    return published < since


def _parse_text(text: str, rules: Mapping[str, Any]) -> datetime | None:
    text = text.strip()[:100]
    if not text:
        return None
    try:
        moment = _parse_standard(text) or _parse_free_form(text, rules)
    except (ValueError, OverflowError):
        return None
    if moment is None or moment.year <= 1000:  # Sites write 0001-01-01 for no date.
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _parse_standard(text: str) -> datetime | None:
    """An ISO 8601 or RFC 2822 date, as nearly all are. dateparser is far slower, and misreads 20260304T150000Z."""
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    with suppress(ValueError):
        moment = parsedate_to_datetime(text)
        if moment.tzinfo:  # Otherwise it has a zone that only dateparser knows, such as CEST.
            return moment
    return None


def _parse_free_form(text: str, rules: Mapping[str, Any]) -> datetime | None:
    import dateparser  # noqa: PLC0415  dateparser is slow to import.

    settings: Any = {"PARSERS": ["relative-time", "absolute-time"], "TIMEZONE": "UTC", **rules}
    return dateparser.parse(text, languages=_LANGUAGES, settings=settings)


def _is_ambiguous(text: str) -> bool:
    """Whether a date such as 03/04/2026 could have its day and month either way round."""
    numbers = _DAY_AND_MONTH.match(text)
    if not numbers:
        return False
    first, second = map(int, numbers.groups())
    return first != second and max(first, second) <= 12
