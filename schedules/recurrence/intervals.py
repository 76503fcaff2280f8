"""Timings whose occurrences can be numbered, so that any of them is found without walking there."""

from bisect import bisect_right
from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

_NEVER = datetime.max.replace(tzinfo=UTC)
# More hours than lie between the earliest start and the last date that Python can hold.
_NUMBERS = range(2**27)


@dataclass(frozen=True)
class IntervalRule:
    """Once, hourly, daily, weekly or monthly. `local_start` is in the timing's zone."""

    frequency: str
    local_start: datetime
    interval: int
    weekdays: Sequence[int]

    def after(self, instant: datetime) -> datetime | None:
        occurrence = self._occurrence(self._count_through(instant))
        return None if occurrence == _NEVER else occurrence

    def between(self, start: datetime, end: datetime) -> tuple[int, datetime | None]:
        """How many occurrences fall in (start, end], and the last of them."""
        through_end = self._count_through(end)
        count = through_end - self._count_through(start)
        return (count, self._occurrence(through_end - 1)) if count > 0 else (0, None)

    def _count_through(self, instant: datetime) -> int:
        return bisect_right(_NUMBERS, instant, key=self._occurrence)

    def _occurrence(self, number: int) -> datetime:
        start = self.local_start.astimezone(UTC)
        if self.frequency == "once":
            return _NEVER if number else start
        try:
            if self.frequency == "hourly":
                return start + timedelta(hours=number * self.interval)
            # With fold 0, a time in a spring gap moves forward by the gap and a repeated time is the
            # first of the two. Only a start that is itself the second of the two lies after that.
            local = datetime.combine(self._day(number), self.local_start.timetz()).replace(fold=0)
            return max(start, local.astimezone(UTC))
        except (OverflowError, ValueError):
            return _NEVER

    def _day(self, number: int) -> date:
        first = self.local_start.date()
        if self.frequency == "daily":
            return first + timedelta(days=number * self.interval)
        if self.frequency == "weekly":
            before_start = sum(weekday < first.isoweekday() for weekday in self.weekdays)
            weeks, position = divmod(number + before_start, len(self.weekdays))
            days = self.weekdays[position] - first.isoweekday()
            return first + timedelta(weeks=weeks * self.interval, days=days)
        year, month = divmod(first.year * 12 + first.month - 1 + number * self.interval, 12)
        return date(year, month + 1, min(first.day, monthrange(year, month + 1)[1]))
