"""How many changes, hostnames and open problems there are, for other pages to show.

Those that cover all targets leave out the archived ones, as the lists behind them do.
"""

from bisect import bisect
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Case, Count, Q, QuerySet, Sum, When
from django.utils import timezone

from runs.inventory import liveness
from runs.inventory.checks import Severity
from runs.inventory.history import QUARTER_HOUR
from runs.inventory.models import Change, Problem, Tally, Target
from runs.triage import mutes
from runs.triage.profiles import not_archived
from runs.triage.states import ProblemState, in_state


class ChangeCounts(NamedTuple):
    new: int = 0
    changed: int = 0
    gone: int = 0
    returned: int = 0

    @property
    def total(self) -> int:
        return sum(self)


def of_runs(run_ids: Iterable[UUID]) -> dict[UUID, ChangeCounts]:
    """Every run asked about is in the result."""
    zeros = dict.fromkeys(run_ids, ChangeCounts())
    return zeros | _sums("run_id", run_id__in=list(zeros))


def of_batches(batches: Iterable[str]) -> dict[str, ChangeCounts]:
    zeros = dict.fromkeys(batches, ChangeCounts())
    return zeros | _sums("batch", batch__in=list(zeros))


def midnights(days: int) -> list[datetime]:
    """When each of the last days began in the current time zone, oldest first, and then when today ends."""
    today, zone = timezone.localdate(), timezone.get_current_timezone()
    return [datetime.combine(today + timedelta(days=ahead), time.min, zone) for ahead in range(1 - days, 2)]


def per_day(days: int = 30) -> dict[date, ChangeCounts]:
    """Without muted ones, for each of the last days in the current time zone, oldest first and ending with today."""
    beginnings = midnights(days)[:-1]
    dates = [midnight.date() for midnight in beginnings]
    starts = [int(midnight.timestamp()) // QUARTER_HOUR for midnight in beginnings]
    quarters = [[ChangeCounts()] for _ in dates]
    in_use = not_archived()
    for quarter, counts in _sums("quarter_hour", in_use, quarter_hour__gte=starts[0]).items():
        quarters[bisect(starts, quarter) - 1].append(counts)
    muted = Change.objects.filter(mutes.muted(), in_use, at__gte=beginnings[0]).values_list("kind")
    # By the day, since a row for each time would take longer to read than to count.
    days_back = reversed(list(enumerate(beginnings)))
    day = Case(*(When(at__gte=beginning, then=index) for index, beginning in days_back))
    for kind, index, count in muted.annotate(day=day).annotate(Count("id")):
        if kind in ChangeCounts._fields:
            quarters[index].append(ChangeCounts(**{kind: -count}))
    return {day: ChangeCounts(*map(sum, zip(*rows, strict=True))) for day, rows in zip(dates, quarters, strict=True)}


def of_hostnames(targets: QuerySet[Target] | None = None) -> dict[str, int]:
    """By liveness, without those that are gone."""
    targets = Target.objects.filter(not_archived("name")) if targets is None else targets
    return targets.aggregate(**{name: Sum(count, default=0) for name, count in liveness.counts().items()})


def of_open_problems() -> dict[str, int]:
    """By the name of each severity, the worst first."""
    problems = Problem.objects.filter(in_state(ProblemState.OPEN), not_archived())
    found = dict(problems.values_list("severity").annotate(n=Count("*")))
    return {severity.label: found.get(severity, 0) for severity in Severity}


def _sums(column: str, *more: Q, **conditions: Any) -> dict[Any, ChangeCounts]:
    groups = Tally.objects.filter(*more, **conditions).values_list(column).annotate(*map(Sum, ChangeCounts._fields))
    return {key: ChangeCounts(*sums) for key, *sums in groups}
