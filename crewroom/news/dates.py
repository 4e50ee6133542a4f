"""Dates as services, feeds and people write them."""

import re
from datetime import UTC, datetime, timedelta
from typing import Annotated

from dateutil import parser
from pydantic import AfterValidator

from crewroom.errors import Offer

TOO_OLD = "before the period asked for"
LOOK_FURTHER_BACK = "Try a longer period (since: 30d, or all)."
ANY_DATE = Offer("Try again with articles of any date", {"since": "all"})
_UNIT_HOURS = {"min": 1 / 60, "h": 1, "d": 24, "w": 7 * 24, "m": 30 * 24, "y": 365 * 24}
_AGE = re.compile(r"(\d{1,4}) ?(min|h|d|w|m|y)(?:utes?|ours?|ays?|eeks?|onths?|ears?|s)?(?: ago)?")
_ZONE_HOURS = {
    "EST": -5,
    "EDT": -4,
    "CST": -6,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "CET": 1,
    "CEST": 2,
}


def parse_date(value: object) -> datetime | None:
    """A date, an age such as "2 days ago", or epoch seconds. None if it is none of these."""
    try:
        if isinstance(value, int | float):
            return datetime.fromtimestamp(value, UTC)
        text = str(value).strip()[:100]
        moment = _from_age(text) or _from_calendar(text)
        return moment if moment and moment.year > 1000 else None  # Sites write 0001-01-01 for no date.
    except (ValueError, OverflowError, OSError):
        return None


def parse_since(text: str) -> datetime | None:
    """The oldest date wanted, or None for all."""
    text = text.strip()
    if text.lower() == "all":
        return None
    since = parse_date(text)
    if since is None:
        raise ValueError(f"'{text[:40]}' is not an age such as 7d, a date such as 2026-01-31, or all")
    if (parts := re.match(r"(\d\d?)[./-](\d\d?)[./-]", text)) and 12 >= int(parts[1]) != int(parts[2]) <= 12:
        raise ValueError(f"in '{text}' the day and month could be either way round; write it as YYYY-MM-DD")
    if since > datetime.now(UTC) + timedelta(days=1):
        raise ValueError(f"'{text}' is in the future")
    return since


def _checked_since(text: str) -> str:
    parse_since(text)
    return text


Since = Annotated[str, AfterValidator(_checked_since)]


def is_too_old(published: datetime | None, since: datetime | None) -> bool:
    if not published or not since:
        return False
    # Midnight stands for a date with no time of day.
    return published.date() < since.date() if published.time() == datetime.min.time() else published < since


def _from_age(text: str) -> datetime | None:
    age = _AGE.fullmatch(text.lower().replace("yesterday", "1d"))
    return datetime.now(UTC) - timedelta(hours=int(age[1]) * _UNIT_HOURS[age[2]]) if age else None


def _from_calendar(text: str) -> datetime | None:
    if not re.search(r"\d{4}", text):
        return None
    found = parser.parse(
        text,
        default=datetime(2000, 1, 1, tzinfo=UTC),
        tzinfos=lambda name, offset: offset or _ZONE_HOURS.get(name or "", 0) * 3600,
    )
    found.utcoffset()  # Raises on an impossible offset, which the parser lets through.
    return found
