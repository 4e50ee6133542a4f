"""When a publication is drafted, or a crew is run: by the clock on the wall in its time zone."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from croniter import CroniterError, croniter
from pydantic import AfterValidator, BaseModel, ConfigDict

from crewroom.errors import unknown

_LARGEST_CLOCK_CHANGE = timedelta(hours=2)


def _valid_cron(text: str) -> str:
    fields = text.split()
    is_random = bool(re.search(r"(?i)\b[RH]\b", text))  # croniter would draw another time on each reading.
    with suppress(CroniterError, ValueError):
        if len(fields) == 5 and not is_random and croniter(text, datetime.now(UTC)).get_next():
            return " ".join(fields)
    raise ValueError('write a minute, hour, day, month and weekday that can occur, such as "0 7 * * MON"')


def _valid_zone(name: str) -> str:
    if name.lower() not in _zones():
        raise ValueError(unknown("time zone", name, _zones().values()).rstrip("."))
    return _zones()[name.lower()]


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


class Schedule(BaseModel):
    """A cron rule. A time that the clocks skip comes when they jump, and one that they repeat comes once."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    cron: Annotated[str, AfterValidator(_valid_cron)]
    timezone: Annotated[str, AfterValidator(_valid_zone)] = "UTC"

    def next(self, now: datetime) -> datetime:
        """The first due time after `now`."""
        wall_times = croniter(self.cron, self._to_wall(now) - _LARGEST_CLOCK_CHANGE)
        while True:
            due = self._to_utc(wall_times.get_next(datetime))
            if due > now:
                return due

    def last(self, now: datetime) -> datetime:
        """The latest due time up to `now`."""
        wall_times = croniter(self.cron, self._to_wall(now) + _LARGEST_CLOCK_CHANGE)
        while True:
            due = self._to_utc(wall_times.get_prev(datetime))
            if due <= now:
                return due

    def next_in_words(self, now: datetime) -> str:
        wall = self._to_wall(self.next(now))
        return f"{wall:%A} {wall.day} {wall:%B %Y at %H:%M} ({self.timezone})"

    def _to_wall(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.timezone)).replace(tzinfo=None)

    def _to_utc(self, wall: datetime) -> datetime:
        """When the clock first shows this time. For a skipped time that is the jump, at which DBOS fires."""
        while True:
            moment = wall.replace(tzinfo=ZoneInfo(self.timezone)).astimezone(UTC)
            if self._to_wall(moment) == wall:
                return moment
            wall += timedelta(minutes=1)
