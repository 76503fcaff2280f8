"""Whether each planned check got a whole answer. A check is one target of one due time, or of one Run now."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from functools import cached_property, reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone

from harvestview.lib.bulk import chunks
from schedules.models import ACTIVE, Dispatch, Occurrence, Revision, Schedule, State

_INSTANT = timedelta.resolution
# SQLite limits how deep one condition may be.
_SCHEDULES_AT_ONCE = 200
_MOST_TIMES_LISTED = 50


class Result(StrEnum):
    """From best to worst."""

    COMPLETE = "complete"
    PENDING = "pending"
    PARTIAL = "partial"
    UNANSWERED = "unanswered"
    NOT_RUN = "not_run"

    @property
    def words(self) -> str:
        return self.replace("_", " ")


_RANK = {result: rank for rank, result in enumerate(Result)}
_GAPS = (Result.PARTIAL, Result.UNANSWERED, Result.NOT_RUN)


def _result(state: str, evidence_status: str) -> Result:
    if evidence_status == "complete":
        return Result.COMPLETE
    if state in ACTIVE:
        return Result.PENDING
    # A run that never started, such as for lack of an authorization, has no evidence status.
    if state == State.CANCELLED or not evidence_status:
        return Result.NOT_RUN
    return Result.PARTIAL if evidence_status == "partial" else Result.UNANSWERED


class Checks(NamedTuple):
    """Some of a target's checks that went alike. Only missed times come several at once."""

    at: datetime
    result: Result
    schedule_id: UUID
    # None while a schedule is overdue and no scheduler has taken it up.
    occurrence_id: UUID | None
    number: int = 1
    # None for missed times, which no retry makes good.
    ended_at: datetime | None = None


@dataclass
class Cell:
    counts: dict[Result, int] = field(default_factory=dict)
    worst: Checks | None = None
    is_pruned: bool = False

    def add(self, checks: Checks) -> None:
        self.counts[checks.result] = self.counts.get(checks.result, 0) + checks.number
        if not self.worst or (_RANK[checks.result], checks.at) > (_RANK[self.worst.result], self.worst.at):
            self.worst = checks

    @property
    def words(self) -> str:
        parts = [f"{self.counts[result]} {result.words}" for result in _RANK if result in self.counts]
        return ", ".join(parts + ["record pruned"] * self.is_pruned)


@dataclass
class Row:
    target: str
    cells: list[Cell]
    counts: Counter[Result] = field(default_factory=Counter)
    last_complete_at: datetime | None = None
    pruned_before: datetime | None = None


class _Plan(NamedTuple):
    """A revision that was in force during the period, with those of its targets that are asked about."""

    schedule_id: UUID
    targets: set[str]
    has_every_target: bool


class _Occurrence(NamedTuple):
    id: UUID
    schedule: UUID
    revision: int
    counted_at: datetime
    outcome: str


def midnight(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day, time()))


class Coverage:
    """The checks that were planned from `since` and before `until`.

    `narrow` is given the names of all targets, and gives back those that the rows and the totals are to cover.
    """

    def __init__(
        self,
        since: datetime,
        until: datetime,
        schedule_id: UUID | None = None,
        narrow: Callable[[set[str]], Iterable[str]] = set,
    ) -> None:
        self.since, self.until = since, until
        self._of_schedule = Q(schedule=schedule_id) if schedule_id else Q()
        superseded = Revision.objects.filter(
            schedule=OuterRef("schedule"), number=OuterRef("number") + 1, created_at__lt=since
        )
        revisions = Revision.objects.filter(
            Q(~Exists(superseded), created_at__lt=until) | Exists(self._counted.filter(revision=OuterRef("id"))),
            self._of_schedule,
        )
        listed = [(id, owner, set(names)) for id, owner, names in revisions.values_list("id", "schedule", "targets")]
        wanted = set(narrow(set().union(*(names for _, _, names in listed))))
        self._plans = _narrowed({id: _Plan(owner, names, True) for id, owner, names in listed}, wanted)

    @cached_property
    def targets(self) -> list[str]:
        return sorted(set().union(*(plan.targets for plan in self._plans.values())))

    @cached_property
    def pruned_before(self) -> datetime | None:
        """The time before which pruning has removed some of this period's record."""
        return max((end for _, _, end in self._pruned(self._plans)), default=None)

    def columns(self, *, weekly: bool = False) -> list[datetime]:
        """When each day begins in the current time zone, or each week, on Monday. The first begins with the period."""
        first, last = timezone.localdate(self.since), timezone.localdate(self.until - _INSTANT)
        days = (first + timedelta(days=number) for number in range(1, (last - first).days + 1))
        return [self.since, *(midnight(day) for day in days if not weekly or day.weekday() == 0)]

    def totals(self) -> Counter[Result]:
        """Of all targets together. The database counts what was dispatched, which may be a million rows."""
        totals = Counter[Result]()
        for dispatches in self._dispatches(self._plans):
            # Grouped as the index is, so that the database need not sort them.
            groups = dispatches.values("occurrence", "follow_up", "state", "evidence_status").annotate(n=Count("*"))
            for state, evidence, count in groups.values_list("state", "evidence_status", "n"):
                totals[_result(state, evidence)] += count
        for checks, targets in self._undispatched(self._plans, [self.since]):
            totals[checks.result] += checks.number * len(targets)
        for before, after, _ in self._retried(self._plans).values():
            totals[before] -= 1
            totals[after] += 1
        return +totals

    def targets_with_gaps(self) -> list[str]:
        """Those with a check that has ended without a whole answer, and that nothing has made good."""
        gaps = Counter[str]()
        for dispatches in self._dispatches(self._plans):
            gaps.update(dict(_incomplete(dispatches).values_list("target").annotate(n=Count("*"))))
        for checks, targets in self._undispatched(self._plans, [self.since]):
            gaps.update(targets if checks.result in _GAPS else ())
        retried = self._retried(self._plans)
        gaps.subtract(target for (_, target), (_, after, _) in retried.items() if after == Result.COMPLETE)
        return sorted(+gaps)

    def rows(self, targets: Sequence[str], columns: Sequence[datetime] = ()) -> Iterator[Row]:
        """A row for each of these targets, with a cell for each of the `columns`."""
        for some in chunks(targets):
            yield from self._rows(some, columns or [self.since])

    def _rows(self, targets: Sequence[str], columns: Sequence[datetime]) -> Iterable[Row]:
        rows = {target: Row(target, [Cell() for _ in columns]) for target in targets}
        plans = _narrowed(self._plans, set(targets))
        for target, checks in self._checks(plans, columns):
            row = rows[target]
            row.counts[checks.result] += checks.number
            row.cells[bisect_right(columns, checks.at) - 1].add(checks)
            if checks.result == Result.COMPLETE and checks.ended_at:
                row.last_complete_at = max(checks.ended_at, row.last_complete_at or checks.ended_at)
        for names, start, end in self._pruned(plans):
            first, last = bisect_right(columns, start) - 1, bisect_right(columns, end - _INSTANT)
            for row in (rows[name] for name in names):
                row.pruned_before = max(end, row.pruned_before or end)
                for cell in row.cells[first:last]:
                    cell.is_pruned = True
        return rows.values()

    def _checks(self, plans: dict[int, _Plan], columns: Sequence[datetime]) -> Iterator[tuple[str, Checks]]:
        retried = self._retried(plans)

        def final(target: str, checks: Checks) -> tuple[str, Checks]:
            if (later := retried.get((checks.occurrence_id, target))) and checks.ended_at:
                return target, checks._replace(result=later[1], ended_at=later[2])
            return target, checks

        occurrences = {each.id: each for each in _read(self._counted.filter(revision__in=plans))}
        for dispatches in self._dispatches(plans):
            stored = dispatches.values_list("occurrence", "target", "state", "evidence_status", "updated_at")
            for occurrence_id, target, state, evidence, updated_at in stored:
                # One may have come due between the two queries.
                if own := occurrences.get(occurrence_id):
                    result = _result(state, evidence)
                    yield final(target, Checks(own.counted_at, result, own.schedule, own.id, 1, updated_at))
        for checks, targets in self._undispatched(plans, columns):
            yield from (final(target, checks) for target in targets)

    @cached_property
    def _counted(self) -> QuerySet[Occurrence]:
        """The period's occurrences, without retries.

        One that stands for missed times counts at the last of them, since nothing was checked at the earlier ones.
        One whose start lay in the past counts when the revision was saved.
        """
        saved = Least("revision__created_at", Coalesce("submitted_at", "created_at"))
        counted_at = Greatest(Coalesce("last_missed_at", "scheduled_for"), saved)
        occurrences = Occurrence.objects.filter(retry_of=None).annotate(counted_at=counted_at)
        return occurrences.filter(counted_at__gte=self.since, counted_at__lt=self.until)

    def _dispatches(self, plans: dict[int, _Plan]) -> Iterator[QuerySet[Dispatch]]:
        """Those of these targets, asked for so that an index leads straight to them."""
        dispatches, counted = Dispatch.objects.filter(follow_up=""), self._counted
        partly = {plan.schedule_id: set[str]() for plan in plans.values() if not plan.has_every_target}
        for plan in plans.values():
            if plan.schedule_id in partly:
                partly[plan.schedule_id] |= plan.targets
        if whole := [id for id, plan in plans.items() if plan.schedule_id not in partly]:
            yield dispatches.filter(occurrence__in=counted.filter(revision__in=whole).values("id"))
        for some in chunks(partly.items(), _SCHEDULES_AT_ONCE):
            conditions = (Q(schedule=id, scheduled_for__in=self._times_of(id), target__in=names) for id, names in some)
            yield dispatches.filter(reduce(or_, conditions))

    def _times_of(self, schedule_id: UUID) -> Iterable[datetime]:
        """A short list is several times quicker to put in a query than the subquery that would give it."""
        times = self._times[schedule_id]
        if len(times) <= _MOST_TIMES_LISTED:
            return times
        return self._counted.filter(schedule=schedule_id).values_list("scheduled_for", flat=True)

    @cached_property
    def _times(self) -> dict[UUID, list[datetime]]:
        times = defaultdict[UUID, list[datetime]](list)
        for schedule_id, at in self._counted.filter(self._of_schedule).values_list("schedule", "scheduled_for"):
            times[schedule_id].append(at)
        return times

    def _undispatched(
        self, plans: dict[int, _Plan], columns: Sequence[datetime]
    ) -> Iterator[tuple[Checks, Collection[str]]]:
        """The checks that have no dispatch, each with the targets that it was planned for."""
        for own in _read(self._counted.filter(revision__in=plans).exclude(outcome=Occurrence.Outcome.DISPATCHED)):
            checks = Checks(own.counted_at, _without_runs(own), own.schedule, own.id, ended_at=own.counted_at)
            yield checks, plans[own.revision].targets

        late = Occurrence.objects.filter(
            revision__in=plans, scheduled_for__lt=self.until, last_missed_at__gte=self.since
        )
        for each in late.select_related("revision").defer("revision__run", "revision__targets"):
            assert each.last_missed_at is not None
            for checks in self._missed(each.revision, each.scheduled_for, each.last_missed_at, each.id, columns):
                yield checks, plans[each.revision_id].targets

        # While no scheduler or worker runs, the times that pass are not stored yet.
        now = timezone.now()
        overdue = Schedule.objects.filter(revision__in=plans, next_run_at__lt=min(now, self.until), claim_holder="")
        for schedule in overdue.select_related("revision").defer("revision__run", "revision__targets"):
            assert schedule.next_run_at is not None
            if last := schedule.revision.recurrence.missed(schedule.next_run_at, now)[1]:
                for checks in self._missed(schedule.revision, schedule.next_run_at, last, None, columns):
                    yield checks, plans[schedule.revision_id].targets

    def _missed(
        self,
        revision: Revision,
        first: datetime,
        last: datetime,
        occurrence_id: UUID | None,
        columns: Sequence[datetime],
    ) -> Iterator[Checks]:
        """The due times from `first` and before `last`, column by column. Nobody planned those before the revision."""
        for start, end in pairwise([*columns, self.until]):
            start, end = max(start, first, revision.created_at), min(end, last)
            if start < end and (count := revision.recurrence.missed(start - _INSTANT, end - _INSTANT)[0]):
                yield Checks(start, Result.NOT_RUN, revision.schedule_id, occurrence_id, count)

    def _retried(self, plans: dict[int, _Plan]) -> dict[tuple[UUID | None, str], tuple[Result, Result, datetime]]:
        """For each occurrence and target that a retry has improved: the result before, the result after, and when."""
        retries = Occurrence.objects.filter(self._of_schedule, retry_of__isnull=False)
        if not (parents := dict(retries.values_list("id", "retry_of"))):
            return {}
        origins = {}
        for retry_id, origin in parents.items():
            while origin in parents:
                origin = parents[origin]
            origins[retry_id] = origin
        firsts = _read(self._counted.filter(revision__in=plans, id__in=retries.values("retry_of")))
        before: dict[tuple[UUID | None, str], Result] = {}
        for own in (each for each in firsts if each.outcome != Occurrence.Outcome.DISPATCHED):
            before |= {(own.id, target): _without_runs(own) for target in plans[own.revision].targets}
        wanted = {own.id: plans[own.revision].targets for own in firsts}
        columns = ("occurrence", "target", "state", "evidence_status")
        for id, target, state, evidence in _incomplete(_own(wanted)).values_list(*columns):
            if target in wanted[id]:
                before[id, target] = _result(state, evidence)

        improved: dict[tuple[UUID | None, str], tuple[Result, Result, datetime]] = {}
        ended = _own(id for id, origin in origins.items() if origin in wanted).exclude(state__in=ACTIVE)
        for id, target, state, evidence, updated_at in ended.values_list(*columns, "updated_at"):
            key, after = (origins[id], target), _result(state, evidence)
            if key in before and _RANK[after] < _RANK[improved[key][1] if key in improved else before[key]]:
                improved[key] = before[key], after, updated_at
        return improved

    def _pruned(self, plans: dict[int, _Plan]) -> Iterator[tuple[set[str], datetime, datetime]]:
        """Targets, and the part of the period for which their record may be gone."""
        pruned = Revision.objects.filter(id__in=plans, schedule__pruned_before__gt=self.since)
        for id, created_at, end in pruned.values_list("id", "created_at", "schedule__pruned_before"):
            if end and (start := max(created_at, self.since)) < min(end, self.until):
                yield plans[id].targets, start, end


def _narrowed(plans: dict[int, _Plan], wanted: set[str]) -> dict[int, _Plan]:
    return {
        id: _Plan(plan.schedule_id, targets, plan.has_every_target and len(targets) == len(plan.targets))
        for id, plan in plans.items()
        if (targets := plan.targets & wanted)
    }


def _read(occurrences: QuerySet[Occurrence]) -> list[_Occurrence]:
    return [_Occurrence(*row) for row in occurrences.values_list(*_Occurrence._fields)]


def _without_runs(occurrence: _Occurrence) -> Result:
    return Result.PENDING if occurrence.outcome == Occurrence.Outcome.DEFERRED else Result.NOT_RUN


def _own(occurrence_ids: Iterable[UUID]) -> QuerySet[Dispatch]:
    return Dispatch.objects.filter(occurrence__in=list(occurrence_ids), follow_up="")


def _incomplete(dispatches: QuerySet[Dispatch]) -> QuerySet[Dispatch]:
    """Given as lists, so that the index passes over the complete ones."""
    ended = [state for state in State.values if state not in ACTIVE]
    return dispatches.filter(state__in=ended, evidence_status__in=["", "partial", "failed"])
