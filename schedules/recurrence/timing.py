import datetime as dt
from functools import cache
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from schedules.recurrence.cron import CronRule
from schedules.recurrence.intervals import IntervalRule

Frequency = Literal["once", "hourly", "daily", "weekly", "monthly", "cron"]

_YEARS = range(2000, 2201)
_UNITS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month"}
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@cache
def timezone_names() -> frozenset[str]:
    # "localtime" means something else on every machine.
    return frozenset(available_timezones() - {"localtime", "Factory"})


class Timing(BaseModel):
    """When a schedule is due."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True)

    # The order matters: each validator sees only the fields above its own.
    frequency: Frequency
    start_at: AwareDatetime = Field(description="Nothing is due before this. It needs an offset.")
    timezone: str = Field(default="UTC", description="An IANA name, such as Europe/Berlin.")
    interval: int = Field(default=1, ge=1, le=365, description="Every so many hours, days, weeks or months.")
    weekdays: tuple[Annotated[int, Field(ge=1, le=7)], ...] = Field(
        default=(), fail_fast=True, description="Weekly only. 1 is Monday. By default, the weekday of the start."
    )
    cron: str | None = Field(default=None, max_length=200, description="Cron only. Five fields, or such as @daily.")

    @field_validator("start_at", mode="before")
    @classmethod
    def _refuse_timestamps(cls, value: object) -> object:
        # Pydantic would read 20270315 as seconds since 1970.
        if isinstance(value, int | float) or (isinstance(value, str) and value.replace(".", "").isdigit()):
            raise ValueError("Give a date, a time and an offset, such as 2027-03-15T09:00:00+01:00")
        return value

    @field_validator("start_at")
    @classmethod
    def _check_start(cls, start: dt.datetime) -> dt.datetime:
        if start.year not in _YEARS:
            raise ValueError(f"The start must be in the years {_YEARS[0]} to {_YEARS[-1]}")
        # A fixed offset, because times that share a named zone compare by the clock and not by the instant.
        return start.replace(tzinfo=dt.timezone(start.utcoffset() or dt.timedelta()), fold=0)

    @field_validator("timezone")
    @classmethod
    def _check_timezone(cls, name: str) -> str:
        if name not in timezone_names():
            raise ValueError("Unknown time zone: give an IANA name, such as Europe/Berlin or UTC")
        return name

    @field_validator("interval")
    @classmethod
    def _check_interval(cls, interval: int, info: ValidationInfo) -> int:
        if interval != 1 and (frequency := info.data.get("frequency")) in ("once", "cron"):
            raise ValueError(f"The interval must be 1 when the frequency is {frequency}")
        return interval

    @field_validator("weekdays")
    @classmethod
    def _check_weekdays(cls, weekdays: tuple[int, ...], info: ValidationInfo) -> tuple[int, ...]:
        frequency, start, zone = (info.data.get(name) for name in ("frequency", "start_at", "timezone"))
        if weekdays and frequency not in ("weekly", None):
            raise ValueError("Weekdays apply only when the frequency is weekly")
        if not weekdays and frequency == "weekly" and start and zone:
            return (start.astimezone(ZoneInfo(zone)).isoweekday(),)
        return tuple(sorted(set(weekdays)))

    @field_validator("cron")
    @classmethod
    def _check_cron(cls, cron: str | None, info: ValidationInfo) -> str | None:
        frequency, start, zone = (info.data.get(name) for name in ("frequency", "start_at", "timezone"))
        cron = " ".join((cron or "").split())
        if frequency != "cron":
            if cron and frequency:
                raise ValueError("A cron expression applies only when the frequency is cron")
            return None
        if not cron:
            raise ValueError("Give a cron expression, such as 0 9 * * MON")
        if start and zone and CronRule(cron, start, ZoneInfo(zone)).after(start) is None:
            raise ValueError("This cron expression is never due")
        return cron

    def first(self) -> dt.datetime:
        """The first due time at or after `start_at`, in UTC."""
        first = self.after(self.start_at - dt.timedelta.resolution)
        assert first is not None, "a timing that is never due does not validate"
        return first

    def after(self, instant: dt.datetime) -> dt.datetime | None:
        """The first due time strictly after `instant`, in UTC."""
        return self._rule().after(instant.astimezone(dt.UTC))

    def upcoming(self, instant: dt.datetime, count: int) -> list[dt.datetime]:
        """Up to `count` due times strictly after `instant`."""
        rule = self._rule()
        times = [instant.astimezone(dt.UTC)]
        while len(times) <= count and (following := rule.after(times[-1])):
            times.append(following)
        return times[1:]

    def missed(self, due: dt.datetime, now: dt.datetime) -> tuple[int, dt.datetime | None]:
        """How many more due times fall in (due, now], and the last of them."""
        return self._rule().between(due.astimezone(dt.UTC), now.astimezone(dt.UTC))

    def describe(self) -> str:
        """The timing in plain words, such as "Every Monday at 09:00, America/New_York"."""
        return f"{self._phrase()}, {self.timezone}"

    def _rule(self) -> CronRule | IntervalRule:
        zone = ZoneInfo(self.timezone)
        if self.cron:
            return CronRule(self.cron, self.start_at, zone)
        return IntervalRule(self.frequency, self.start_at.astimezone(zone), self.interval, self.weekdays)

    def _phrase(self) -> str:
        rule = self._rule()
        if isinstance(rule, CronRule):
            return rule.explain()
        start = rule.local_start
        if self.frequency == "once":
            return f"Once, on {start.day} {start:%B %Y at %H:%M}"
        unit = _UNITS[self.frequency]
        every = f"Every {unit}" if self.interval == 1 else f"Every {self.interval} {unit}s"
        if self.frequency == "hourly":
            return f"{every} from {start:%H:%M}"
        if self.frequency == "weekly":
            days = _join([_WEEKDAYS[weekday - 1] for weekday in self.weekdays])
            every = f"Every {days}" if self.interval == 1 else f"{every} on {days}"
        elif self.frequency == "monthly":
            every += f" on day {start.day}" + (" (or the month's last day)" if start.day > 28 else "")
        return f"{every} at {start:%H:%M}"


def _join(words: list[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
