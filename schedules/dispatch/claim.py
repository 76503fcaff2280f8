"""Handles schedules that are due: claim them, decide what becomes of each occurrence, submit, and move on."""

import logging
import time
from collections import deque
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from itertools import accumulate

from django.db import transaction
from django.db.models import F, Q, QuerySet, prefetch_related_objects
from django.db.models.functions import Now
from django.utils import timezone

from harvestview.lib import locks, reserve
from harvestview.lib.bulk import update_rows
from harvestview.lib.steps import run_steps
from harvestview.lib.text import storable
from runs import signals
from runs.queue.health import health
from schedules.dispatch import batches, grants, sync
from schedules.models import Dispatch, Occurrence, Revision, Schedule

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)
RETRY_AFTER = timedelta(seconds=15)
# After this long a tick takes on nothing new, so that it ends well inside the cluster's time limit.
_TICK_SECONDS = 20
_MOST_TOGETHER = 50
# Long enough for a request that is still submitting its run-now to be left to it. Joining in would be harmless.
_ORPHANED_AFTER = timedelta(seconds=3)

_NO_WORKER = "No worker is available to execute its runs. It is tried again until one is."
_NO_ROOM = "The disk is full, so no run is taken. It is tried again until there is room."
_DELAYS = {_NO_WORKER: "No worker was available.", _NO_ROOM: "The disk was full."}
OVERLAP = "An earlier occurrence was still running, and the overlap policy is skip."


def due_schedules() -> QuerySet[Schedule]:
    unclaimed = Q(claimed_until=None) | Q(claimed_until__lt=Now())
    return Schedule.objects.filter(unclaimed, next_run_at__lte=timezone.now())


def tick() -> None:
    """Handles all that is due."""
    with locks.lease_holder() as holder:
        _Tick(holder).run()


class _Tick:
    """Small batches share their transactions. A large one goes a chunk at a time, so that it delays nobody else."""

    def __init__(self, holder: str) -> None:
        self._holder = holder
        self._most_together = _MOST_TOGETHER
        self._unsubmitted: deque[list[Occurrence]] = deque()

    def run(self) -> None:
        stop_claiming_at = time.monotonic() + _TICK_SECONDS
        while (claimed := time.monotonic() < stop_claiming_at and self._claim()) or self._unsubmitted:
            if not claimed:
                self._submit(self._unsubmitted.popleft())

    def _claim(self) -> bool:
        """Claims and decides some schedules, and says whether any was due."""
        schedules: list[Schedule] = []
        try:
            with signals.held_back(), transaction.atomic(using="schedules"):
                if not (schedules := _lock_some_due(self._most_together)):
                    return False
                group = _settle(_decide(schedules))
                _schedules_of(group).update(claim_holder=self._holder, claimed_until=Now() + LEASE)
        except Exception as error:
            if not schedules:
                raise
            if len(schedules) == 1:
                _defer_after_fault(
                    Schedule.objects.filter(id=schedules[0].id, revision=schedules[0].revision_id), error
                )
            # One by one from here on, so that a fault is pinned on its own schedule.
            self._most_together = 1
            return True
        if sum(occurrence.dispatch_count for occurrence in group) > batches.CHUNK:
            self._unsubmitted.append(group)
        elif group:
            self._submit(group)
        return True

    def _submit(self, group: list[Occurrence]) -> None:
        """Submits one chunk, for those whose claim still holds."""
        claimed = _schedules_of(group).filter(claim_holder=self._holder, claimed_until__gt=Now())
        try:
            with signals.held_back(), transaction.atomic(using="schedules"):
                claimed.update(claimed_until=Now() + LEASE)  # Renewing also locks the rows.
                # This tick may have claimed a schedule anew since it was replaced, or paused and resumed.
                held = set(claimed.values_list("revision", "next_run_at"))
                group = [each for each in group if (each.schedule.revision_id, each.scheduled_for) in held]
                if not (more := batches.submit_chunk(group)):
                    _move_on(group)
            self._unsubmitted += [group] if more else []
        except Exception as error:
            if len(group) > 1:
                self._unsubmitted += ([occurrence] for occurrence in group)
            else:
                _defer_after_fault(claimed, error)


def _schedules_of(occurrences: Sequence[Occurrence]) -> QuerySet[Schedule]:
    return Schedule.objects.filter(id__in=[occurrence.schedule_id for occurrence in occurrences])


def _lock_some_due(most: int) -> list[Schedule]:
    """Of those that have waited longest, the smallest that fit in one chunk together, or else one large one."""
    oldest = due_schedules().annotate(size=F("revision__target_count")).order_by("next_run_at")
    due = sorted(oldest.select_for_update(skip_locked=True, of=["self"])[:most], key=lambda schedule: schedule.size)
    fitting = sum(total <= batches.CHUNK for total in accumulate(schedule.size for schedule in due))
    chosen: list[Schedule] = [*due[: max(1, fitting)]]
    prefetch_related_objects(chosen, "revision")
    return chosen


def due_occurrences(schedules: Sequence[Schedule]) -> list[Occurrence]:
    """For each, the row for the time that it is due or, if there is none yet, an unsaved one that is undecided."""
    times = {schedule.next_run_at for schedule in schedules}
    rows = Occurrence.objects.filter(schedule__in=schedules, scheduled_for__in=times)
    stored = {(row.schedule_id, row.scheduled_for): row for row in rows}
    occurrences = []
    for schedule in schedules:
        assert schedule.next_run_at is not None
        occurrence = stored.get((schedule.id, schedule.next_run_at)) or Occurrence(
            revision_id=schedule.revision_id,
            scheduled_for=schedule.next_run_at,
            trigger=Occurrence.Trigger.DUE,
            outcome=Occurrence.Outcome.DEFERRED,
        )
        occurrence.schedule = schedule
        occurrences.append(occurrence)
    return occurrences


def _decide(schedules: Sequence[Schedule]) -> list[Occurrence]:
    obstacle = _NO_ROOM if reserve.is_reached() else "" if health().worker_available else _NO_WORKER
    maybe_busy = set(_unfinished().filter(schedule__in=schedules).values_list("schedule", flat=True))
    occurrences, wanted = due_occurrences(schedules), []
    for occurrence in occurrences:
        if occurrence.outcome != Occurrence.Outcome.DEFERRED:
            continue  # decided before a crash
        schedule = occurrence.schedule
        occurrence.revision = revision = schedule.revision
        occurrence.delay_reason = occurrence.delay_reason or _delay_reason(occurrence)
        if obstacle:
            occurrence.reason = obstacle
            occurrence.save()
        elif revision.overlap_policy == Revision.Overlap.SKIP and schedule.id in maybe_busy and is_busy(schedule):
            batches.conclude(occurrence, Occurrence.Outcome.SKIPPED, OVERLAP)
        else:
            wanted.append(batches.Reservation(occurrence, revision.targets))
    batches.reserve(*wanted)
    return occurrences


def _delay_reason(occurrence: Occurrence) -> str:
    if occurrence.reason:
        return _DELAYS.get(occurrence.reason, "A fault got in the way at first.")
    # Only resuming touches a schedule between its due time and its claim, without a new revision.
    if occurrence.revision.created_at <= occurrence.scheduled_for < occurrence.schedule.updated_at:
        return "The schedule was paused at its time, and resumed later."
    return ""


def _settle(occurrences: Sequence[Occurrence]) -> list[Occurrence]:
    """Lets go of the schedules whose occurrences have nothing to submit now, and gives the other occurrences."""
    decided = []
    for occurrence in occurrences:
        if occurrence.outcome == Occurrence.Outcome.DEFERRED:
            _try_later(occurrence.schedule, occurrence.reason)
        else:
            decided.append(occurrence)
    _move_on([occurrence for occurrence in decided if occurrence.submitted_at])
    return [occurrence for occurrence in decided if not occurrence.submitted_at]


def _unfinished() -> QuerySet[Occurrence]:
    return Occurrence.objects.filter(outcome=Occurrence.Outcome.DISPATCHED, finished_at=None)


def is_busy(schedule: Schedule) -> bool:
    """Whether any occurrence still has a dispatch to run. Asks the runs, since a stale state would cause a skip."""
    unfinished = _unfinished().filter(schedule=schedule)
    if not (ids := list(unfinished.values_list("id", flat=True))):
        return False
    sync.catch_up(Dispatch.objects.filter(occurrence__in=ids, follow_up=""))
    sync.mark_finished(unfinished)
    return unfinished.exists()


def note_missed(schedule: Schedule, occurrence: Occurrence) -> None:
    """Records the later due times that have passed as well, and points the schedule at the first that has not."""
    now, recurrence = timezone.now(), schedule.revision.recurrence
    missed, last_missed_at = recurrence.missed(occurrence.scheduled_for, now)
    if missed:
        Occurrence.objects.filter(id=occurrence.id).update(missed=missed, last_missed_at=last_missed_at)
    schedule.next_run_at = recurrence.after(max(occurrence.scheduled_for, now))


def _move_on(occurrences: Sequence[Occurrence]) -> None:
    """Points each schedule at its next time, and ends the claim."""
    now, rows = timezone.now(), []
    for occurrence in occurrences:
        note_missed(schedule := occurrence.schedule, occurrence)
        rows.append((schedule.id, schedule.next_run_at, occurrence.scheduled_for, occurrence.reason, now, "", None))
    names = ("next_run_at", "last_run_at", "last_error", "updated_at", "claim_holder", "claimed_until")
    update_rows(Schedule, names, rows)


def _try_later(schedule: Schedule, reason: str) -> None:
    schedule.last_error, schedule.claim_holder, schedule.claimed_until = reason, "", Now() + RETRY_AFTER
    schedule.save()


def _defer_after_fault(schedules: QuerySet[Schedule], error: Exception) -> None:
    """Sets one schedule aside for a while, so that its fault holds up no other."""
    reason = storable(f"A fault got in the way, and it will be tried again: {type(error).__name__}: {error}")[:500]
    with transaction.atomic(using="schedules"):
        for schedule in schedules.filter(next_run_at__lte=timezone.now()).select_for_update():
            logger.error("%s could not be dispatched.", schedule, exc_info=error, extra={"schedule_id": schedule.id})
            (occurrence,) = due_occurrences([schedule])
            if occurrence.outcome == Occurrence.Outcome.DEFERRED:
                occurrence.reason = reason
                occurrence.save()
            _try_later(schedule, reason)


def submit_manual(occurrence: Occurrence) -> None:
    """Submits all of a run-now. It needs no claim, since it moves no due time."""
    more = True
    while more:
        with Schedule.locked(occurrence.schedule_id) as schedule:
            more = schedule is not None and batches.submit_chunk([occurrence])


def recover(dead_holders: Sequence[str]) -> None:
    """Frees the claims of processes that have died, and finishes any run-now or authorization that was cut short."""
    grants.recover()
    if dead_holders:
        Schedule.objects.filter(claim_holder__in=dead_holders).update(claim_holder="", claimed_until=None)
    unsubmitted = Occurrence.objects.filter(trigger=Occurrence.Trigger.MANUAL, submitted_at=None)
    orphaned = [each for each in unsubmitted if abs(timezone.now() - each.created_at) > _ORPHANED_AFTER]
    run_steps((f"submitting the occurrence {each.id}", partial(submit_manual, each)) for each in orphaned)
