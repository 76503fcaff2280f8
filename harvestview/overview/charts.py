"""Thirty days as stacked columns."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.core.cache import cache
from django.db.models import Count, Value
from django.utils import timezone

from runs.inventory import counts
from runs.models import EvidenceStatus, Run

DAYS = 30
_KEPT_FROM_RUNS = 10_000
_KEPT_SECONDS = 30
# The plot within the picture, whose size the template gives.
_LEFT, _TOP, _WIDTH, _HEIGHT = 44, 10, 450, 120


class Bar(NamedTuple):
    state: str
    x: float
    y: float
    height: float
    words: str


@dataclass(frozen=True)
class Chart:
    days: Mapping[date, Mapping[str, int]]
    # From the bottom up.
    states: Sequence[str]

    @property
    def totals(self) -> dict[str, int]:
        return {state: sum(day.get(state, 0) for day in self.days.values()) for state in self.states}

    @property
    def top(self) -> int:
        """A round, even number that no column exceeds."""
        highest = max(2, *(sum(day.values()) for day in self.days.values()))
        step = 2 * 10 ** int(math.log10(highest / 4))
        return int(math.ceil(highest / step) * step)

    def bars(self) -> list[Bar]:
        bars, scale = [], _HEIGHT / self.top
        for index, (day, amounts) in enumerate(self.days.items()):
            y = float(_TOP + _HEIGHT)
            for state in self.states:
                if count := amounts.get(state, 0):
                    # One failure among a thousand runs must still show.
                    height = max(1.5, count * scale)
                    y -= height
                    words = f"{day.day} {day:%b}: {count:,} {state}"
                    bars.append(Bar(state, _column(index), round(y, 1), round(height, 1), words))
        return bars

    def grid(self) -> list[tuple[float, int]]:
        return [(_TOP + _HEIGHT * (2 - half) / 2, self.top * half // 2) for half in range(3)]

    def dates(self) -> list[tuple[float, date]]:
        return [(_column(index), day) for index, day in enumerate(self.days) if index % 7 == 1]


def _column(index: int) -> float:
    return _LEFT + index * _WIDTH / DAYS + 2


def of_runs_and_changes() -> tuple[Chart, Chart]:
    """The overview polls. Where counting is slow a few more runs would not show, so the charts are kept a while."""
    key = f"overview-charts:{timezone.get_current_timezone_name()}"
    charts: tuple[Chart, Chart] | None = cache.get(key)
    if charts is None:
        changes = {day: each._asdict() for day, each in counts.per_day(DAYS).items()}
        charts = _of_runs(), Chart(changes, counts.ChangeCounts._fields)
        if sum(charts[0].totals.values()) >= _KEPT_FROM_RUNS:
            cache.set(key, charts, _KEPT_SECONDS)
    return charts


def _of_runs() -> Chart:
    midnights = counts.midnights(DAYS)
    dates = [midnight.date() for midnight in midnights[:-1]]
    ended = Run.objects.filter(completed_at__isnull=False, evidence_status__in=EvidenceStatus.values)
    # A range of one index for each day. Working out each run's local date would take ten times as long.
    first, *rest = (
        ended.filter(created_at__gte=midnights[index], created_at__lt=midnights[index + 1])
        .values_list("evidence_status")
        .annotate(count=Count("*"), day=Value(index))
        for index in range(DAYS)
    )
    days: dict[date, dict[str, int]] = {day: {} for day in dates}
    for status, count, index in first.union(*rest, all=True):
        days[dates[index]][status] = count
    return Chart(days, EvidenceStatus.values)
