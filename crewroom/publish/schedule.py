"""When a publication is drafted: by the clock on the wall in its time zone."""

from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from croniter import CroniterError, croniter
from pydantic import AfterValidator, BaseModel, ConfigDict

from crewroom.errors import unknown


def _cron(text: str) -> str:
    try:
        if len(text.split()) == 5 and croniter(text, datetime.now(UTC)).get_next():
            return " ".join(text.split())
    except (CroniterError, ValueError):
        pass
    raise ValueError('write a minute, hour, day, month and weekday that can occur, such as "0 7 * * MON"')


def _zone(name: str) -> str:
    if name.lower() not in _zones():
        raise ValueError(unknown("time zone", name, _zones().values()).rstrip("."))
    return _zones()[name.lower()]


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


class Schedule(BaseModel):
    """A time that the clocks skip comes an hour later, and one that they repeat comes once."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    cron: Annotated[str, AfterValidator(_cron)]
    timezone: Annotated[str, AfterValidator(_zone)] = "UTC"

    def next(self, now: datetime) -> datetime:
        times = croniter(self.cron, self._wall(now) - timedelta(hours=2))
        while (moment := self._moment(times.get_next(datetime))) <= now:
            pass
        return moment

    def last(self, now: datetime) -> datetime:
        times = croniter(self.cron, self._wall(now) + timedelta(hours=2))
        while (moment := self._moment(times.get_prev(datetime))) > now:
            pass
        return moment

    def next_in_words(self, now: datetime) -> str:
        local = self.next(now).astimezone(ZoneInfo(self.timezone))
        return f"{local:%A} {local.day} {local:%B %Y at %H:%M} ({self.timezone})"

    def _wall(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.timezone)).replace(tzinfo=None)

    def _moment(self, wall: datetime) -> datetime:
        return wall.replace(tzinfo=ZoneInfo(self.timezone)).astimezone(UTC)
