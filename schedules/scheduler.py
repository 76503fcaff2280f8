"""Handles schedules that are due: claim one, decide what becomes of its occurrence, submit, and move on."""

import logging
import time
from collections import deque
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from runs import locks
from runs.health import health
from runs.text import storable
from schedules import batches, mirror
from schedules.models import Dispatch, Occurrence, Revision, Schedule

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)
RETRY_AFTER = timedelta(seconds=15)
# After this long a tick takes on nothing new, so that it ends well inside the cluster's time limit.
_TICK_SECONDS = 20
# Long enough for a request that is still submitting its run-now to be left to it. Joining in would be harmless.
_ORPHANED_AFTER = timedelta(seconds=3)

_NO_WORKER = "No worker is available to execute its runs. It is tried again until one is."
_OVERLAP = "An earlier occurrence was still running, and the overlap policy is skip."


def due_schedules() -> QuerySet[Schedule]:
    unclaimed = Q(claimed_until=None) | Q(claimed_until__lt=Now())
    return Schedule.objects.filter(unclaimed, next_run_at__lte=timezone.now())


def tick() -> None:
    """Handles all that is due. Large batches go a chunk at a time, so that they delay nobody else."""
    stop_claiming_at = time.monotonic() + _TICK_SECONDS
    submitting: deque[Occurrence] = deque()
    with locks.lease_holder() as holder:
        while (time.monotonic() < stop_claiming_at and _claim_next(holder, submitting)) or submitting:
            if submitting and _submit_claimed(occurrence := submitting.popleft(), holder):
                submitting.append(occurrence)


def _claim_next(holder: str, submitting: deque[Occurrence]) -> bool:
    """Claims the schedule that has waited longest, if any. Its occurrence goes to the front of `submitting`."""
    schedule = None
    try:
        with transaction.atomic(using="schedules"):
            schedule = due_schedules().order_by("next_run_at").select_for_update(skip_locked=True).first()
            if schedule is None:
                return False
            occurrence = _decide(schedule)
            if occurrence.outcome == Occurrence.Outcome.DEFERRED:
                _release(schedule, retry_because=occurrence.reason)
            elif occurrence.submitted_at:
                _move_on(schedule, occurrence)
            else:
                schedule.claim_holder, schedule.claimed_until = holder, Now() + LEASE
                schedule.save(update_fields=["claim_holder", "claimed_until"])
        if schedule.claim_holder == holder:
            submitting.appendleft(occurrence)
    except Exception as error:
        if schedule is None:
            raise
        _defer_after_fault(Schedule.objects.filter(id=schedule.id, revision=schedule.revision_id), error)
    return True


def due_occurrence(schedule: Schedule) -> Occurrence:
    """The row for the time that the schedule is due. If there is none yet, an unsaved one that is undecided."""
    assert schedule.next_run_at is not None
    return schedule.occurrences.filter(scheduled_for=schedule.next_run_at).first() or Occurrence(
        schedule=schedule,
        revision_id=schedule.revision_id,
        scheduled_for=schedule.next_run_at,
        trigger=Occurrence.Trigger.DUE,
        outcome=Occurrence.Outcome.DEFERRED,
    )


def _decide(schedule: Schedule) -> Occurrence:
    occurrence = due_occurrence(schedule)
    if occurrence.outcome != Occurrence.Outcome.DEFERRED:
        return occurrence  # decided before a crash
    occurrence.revision = revision = schedule.revision
    if not health().worker_available:
        occurrence.reason = _NO_WORKER
        occurrence.save()
    elif revision.overlap_policy == Revision.Overlap.SKIP and is_busy(schedule):
        batches.conclude(occurrence, Occurrence.Outcome.SKIPPED, _OVERLAP)
    else:
        batches.reserve(occurrence, revision.targets)
    return occurrence


def is_busy(schedule: Schedule) -> bool:
    """Whether any occurrence still has a dispatch to run. Asks the runs, since a stale mirror would cause a skip."""
    unfinished = schedule.occurrences.filter(outcome=Occurrence.Outcome.DISPATCHED, finished_at=None)
    if not (ids := list(unfinished.values_list("id", flat=True))):
        return False
    mirror.catch_up(Dispatch.objects.filter(occurrence__in=ids, follow_up=""))
    mirror.mark_finished(unfinished)
    return unfinished.exists()


def _submit_claimed(occurrence: Occurrence, holder: str) -> bool:
    """Submits one chunk if the claim still holds, and says whether to come back for another."""
    claimed = Schedule.objects.filter(id=occurrence.schedule_id, claim_holder=holder, claimed_until__gt=Now())
    try:
        with transaction.atomic(using="schedules"):
            # Renewing also locks the row.
            if not claimed.update(claimed_until=Now() + LEASE):
                return False
            if batches.submit_chunk(occurrence):
                return True
            _move_on(occurrence.schedule, occurrence)
    except Exception as error:
        _defer_after_fault(claimed, error)
    return False


def note_missed(schedule: Schedule, occurrence: Occurrence) -> None:
    """Records the later due times that have passed as well, and points the schedule at the first that has not."""
    now, recurrence = timezone.now(), schedule.revision.recurrence
    missed, last_missed_at = recurrence.missed(occurrence.scheduled_for, now)
    if missed:
        Occurrence.objects.filter(id=occurrence.id).update(missed=missed, last_missed_at=last_missed_at)
    schedule.next_run_at = recurrence.after(max(occurrence.scheduled_for, now))


def _move_on(schedule: Schedule, occurrence: Occurrence) -> None:
    note_missed(schedule, occurrence)
    schedule.last_run_at, schedule.last_error = occurrence.scheduled_for, occurrence.reason
    schedule.updated_at = timezone.now()
    _release(schedule)


def _release(schedule: Schedule, retry_because: str = "") -> None:
    schedule.claim_holder, schedule.claimed_until = "", None
    if retry_because:
        schedule.last_error, schedule.claimed_until = retry_because, Now() + RETRY_AFTER
    schedule.save()


def _defer_after_fault(schedules: QuerySet[Schedule], error: Exception) -> None:
    """Sets one schedule aside for a while, so that its fault holds up no other."""
    reason = storable(f"A fault got in the way, and it will be tried again: {type(error).__name__}: {error}")[:500]
    with transaction.atomic(using="schedules"):
        for schedule in schedules.filter(next_run_at__lte=timezone.now()).select_for_update():
            logger.error("%s could not be dispatched.", schedule, exc_info=error, extra={"schedule_id": schedule.id})
            occurrence = due_occurrence(schedule)
            if occurrence.outcome == Occurrence.Outcome.DEFERRED:
                occurrence.reason = reason
                occurrence.save()
            _release(schedule, retry_because=reason)


def submit_manual(occurrence: Occurrence) -> None:
    """Submits all of a run-now. It needs no claim, since it moves no due time."""
    schedule = Schedule.objects.filter(id=occurrence.schedule_id).select_for_update()
    more = True
    while more:
        with transaction.atomic(using="schedules"):
            more = bool(schedule.values_list("id")[:1]) and batches.submit_chunk(occurrence)


def recover(dead_holders: Sequence[str]) -> None:
    """Frees the claims of processes that have died, and finishes any run-now that was cut short."""
    if dead_holders:
        Schedule.objects.filter(claim_holder__in=dead_holders).update(claim_holder="", claimed_until=None)
    unsubmitted = Occurrence.objects.filter(trigger=Occurrence.Trigger.MANUAL, submitted_at=None)
    for occurrence in unsubmitted:
        if abs(timezone.now() - occurrence.created_at) > _ORPHANED_AFTER:
            submit_manual(occurrence)
