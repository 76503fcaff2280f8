"""Cron timings. cronsim reads the expression and picks the days; the times of each day are laid out here.

cronsim's own iterator can only count a long outage minute by minute, and it loses its place where the
clocks change by half an hour or at midnight.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

_MINUTE = timedelta(minutes=1)
_DAY = timedelta(days=1)
# Every pairing of date and weekday comes round within 40 years.
_HORIZON_DAYS = 41 * 366
_LAST_DAY = date.max.toordinal() - 2
_SHORTHANDS = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}
# Sunday is both 0 and 7, and cronsim takes its name for 0 even where it ends a range.
_ENDS_ON_SUNDAY = re.compile(r"\b([1-7]|MON|TUE|WED|THU|FRI|SAT)-(?:SUN|0)\b", re.IGNORECASE)


def _fields(expression: str) -> list[str]:
    if expression.lower() == "@reboot":
        raise ValueError("@reboot names no time, so a schedule cannot use it. Give five fields, or one such as @daily")
    fields = _SHORTHANDS.get(expression.lower(), expression).split()
    if len(fields) != 5:
        raise ValueError(
            "A cron expression has five fields: minute, hour, day of month, month, weekday. "
            f"Or it is one of {', '.join(_SHORTHANDS)}"
        )
    return [*fields[:4], _ENDS_ON_SUNDAY.sub(r"\1-7", fields[4])]


class CronRule:
    def __init__(self, expression: str, start: datetime, zone: ZoneInfo) -> None:
        fields = _fields(expression)
        try:
            self._cron = CronSim(" ".join(fields), start)
        except CronSimError as error:
            raise ValueError(f"{error} in the cron expression") from None
        self._zone = zone
        self._before_start = start.astimezone(UTC) - timedelta.resolution
        self._minutes = sorted(h * 60 + m for h in self._cron.hours for m in self._cron.minutes)
        self._follows_the_clock = fields[0].startswith("*") or fields[1].startswith("*")

    def after(self, instant: datetime) -> datetime | None:
        instant = max(instant, self._before_start)
        for origin, minutes in self._days(instant, _HORIZON_DAYS):
            position = bisect_right(minutes, (instant - origin) // _MINUTE)
            if position < len(minutes):
                return origin + minutes[position] * _MINUTE
        return None

    def between(self, start: datetime, end: datetime) -> tuple[int, datetime | None]:
        """How many occurrences fall in (start, end], and the last of them."""
        start = max(start, self._before_start)
        count, last = 0, None
        for origin, minutes in self._days(start, (end - start).days + 2):
            low = bisect_right(minutes, ((last or start) - origin) // _MINUTE)
            high = bisect_right(minutes, (end - origin) // _MINUTE)
            if high > low:
                count += high - low
                last = origin + minutes[high - 1] * _MINUTE
        return count, last

    def explain(self) -> str:
        return self._cron.explain()

    def _days(self, around: datetime, ahead: int) -> Iterator[tuple[datetime, Sequence[int]]]:
        """For each matching day, an instant and the day's occurrences as minutes elapsed since it."""
        today = around.toordinal()
        # The date in UTC may be a day away from the local one.
        for ordinal in range(today - 1, min(today + ahead + 1, _LAST_DAY)):
            day = date.fromordinal(ordinal)
            if day.month in self._cron.months and self._cron.match_day(day):
                midnight = datetime.combine(day, time(), self._zone)
                origin = midnight.astimezone(UTC)
                if midnight.utcoffset() == (midnight + _DAY).replace(fold=1).utcoffset():
                    yield origin, self._minutes
                else:
                    times = (at for m in self._minutes for at in self._instants(midnight + m * _MINUTE))
                    yield origin, sorted({(at - origin) // _MINUTE for at in times})

    def _instants(self, local: datetime) -> list[datetime]:
        """Debian's rules for one clock time on a day when the clocks change."""
        first, second = local.astimezone(UTC), local.replace(fold=1).astimezone(UTC)
        if first <= second:
            return [first, second] if self._follows_the_clock else [first]
        if self._follows_the_clock:
            return []
        # A fixed time inside the gap fires as the gap ends.
        while second.astimezone(self._zone).utcoffset() == local.utcoffset():
            second += _MINUTE
        return [second]
