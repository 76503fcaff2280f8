"""Turns an occurrence into runs: reserve an ID for each target, then submit the runs under those IDs.

The two steps write to different databases, so either may be cut short. Both are safe to repeat. All of this is
called with the schedule's row locked, which keeps it apart from pausing, replacing and cancelling.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from uuid import UUID

from django.db import DataError, IntegrityError
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.dispatch import Signal
from django.utils import timezone
from pydantic import ValidationError

from harvestview.lib.bulk import insert_rows
from harvestview.lib.errors import summarise
from harvestview.lib.messages import listed
from harvestview.lib.steps import cause_of
from runs import authorization
from runs.queue.submission import Batch, PlannedRun, new_run_ids, retry_templates, submit, template_for
from runs.request import RunOptions
from schedules.dispatch import follow_ups, sync
from schedules.dispatch.grants import carry_out
from schedules.models import Dispatch, Occurrence, State

# Small enough that nobody waits long for the write lock, large enough that commits do not dominate.
CHUNK = 2500
# These are about some row, and would be met on every try. Any other error defers the whole occurrence.
_REFUSALS = (IntegrityError, DataError)

# Sent with `occurrences`, inside the transaction. They are stored in bulk, for which Django sends no `post_save`.
occurrences_dispatched = Signal()


def conclude(occurrence: Occurrence, outcome: Occurrence.Outcome, reason: str) -> None:
    """Stores an occurrence that will have no runs."""
    occurrence.outcome, occurrence.reason = outcome, reason
    occurrence.submitted_at = occurrence.finished_at = timezone.now()
    occurrence.save()


class Reservation(NamedTuple):
    occurrence: Occurrence
    targets: Sequence[str]
    # Each of these targets gets a retry of that run.
    earlier_runs: Mapping[str, UUID] = {}
    # Whether the schedule has been replaced since those runs.
    is_edited: bool = False


class _Reserved(NamedTuple):
    """The columns of a new dispatch."""

    run_id: UUID
    target: str
    template: str
    grant: int | None
    retry_of: UUID | None
    state: str
    error: str
    occurrence: UUID
    schedule: UUID
    scheduled_for: datetime


def reserve(*reservations: Reservation) -> None:
    """Stores each occurrence with a dispatch for each target, or as failed if its work cannot be done at all."""
    checked = cache(_check_options)  # Schedules that are due together tend to ask for the same.
    rows = [row for reservation in reservations for row in _plan(reservation, checked)]
    dispatched = {
        occurrence: targets
        for occurrence, targets, *_ in reservations
        if occurrence.outcome == Occurrence.Outcome.DISPATCHED
    }
    # One that was deferred has its row already.
    Occurrence.objects.bulk_create(
        list(dispatched),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["revision", "outcome", "reason", "delay_reason", "priority", "dispatch_count"],
    )
    follow_ups.supersede(dispatched)
    now = timezone.now()
    insert_rows(Dispatch, _Reserved._fields, rows, created_at=now, updated_at=now)
    occurrences_dispatched.send(Occurrence, occurrences=list(dispatched))


def _check_options(stored: str) -> tuple[RunOptions, str]:
    """Also gives their template."""
    options = RunOptions.model_validate(json.loads(stored))
    return options, template_for(options)


def _plan(reservation: Reservation, checked: Callable[[str], tuple[RunOptions, str]]) -> list[_Reserved]:
    """Decides the occurrence's outcome, and gives its dispatches."""
    occurrence, targets, earlier_runs, is_edited = reservation
    try:
        options, whole = checked(json.dumps(occurrence.revision.run))
        partial = retry_templates(earlier_runs.values(), options.stored() if is_edited else None)
    except ValidationError as error:
        conclude(occurrence, Occurrence.Outcome.FAILED, f"Its runs can no longer be made. {summarise(error)}.")
        return []

    carry_out(occurrence.schedule)
    activity = max(options.activities)
    current = authorization.current_grants(str(occurrence.schedule_id)) if activity != "P0" else ()
    grants = {grant.target: grant for grant in current}
    refusals = {target: why for target in targets if (why := authorization.refusal(grants.get(target), activity))}
    if len(refusals) == len(targets):
        conclude(occurrence, Occurrence.Outcome.FAILED, refusals[targets[0]])
        return []

    occurrence.outcome = Occurrence.Outcome.DISPATCHED
    occurrence.reason = f"Not authorized: {listed(list(refusals))}." if refusals else ""
    occurrence.priority = options.priority
    occurrence.dispatch_count = len(targets)

    rows, failed, reserved = [], State.FAILED.value, State.RESERVED.value
    owners = (occurrence.id, occurrence.schedule_id, occurrence.scheduled_for)
    for target, run_id in zip(targets, new_run_ids(len(targets)), strict=True):
        earlier, grant, refusal = earlier_runs.get(target), grants.get(target), refusals.get(target, "")
        template = partial.get(earlier, whole) if earlier else whole
        state = failed if refusal else reserved
        rows.append(_Reserved(run_id, target, template, grant.id if grant else None, earlier, state, refusal, *owners))
    return rows


def submit_chunk(occurrences: Sequence[Occurrence]) -> bool:
    """Submits some of what they have reserved, and says whether more is left."""
    reserved = _reserved(occurrences)
    # As text, since making a UUID of the same value for every row would take longer than the query.
    owner = Cast("occurrence", TextField())
    rows = list(reserved.order_by("id").values_list("id", owner, "run_id", *PlannedRun._fields[1:])[: CHUNK + 1])
    if chunk := rows[:CHUNK]:
        by_id = {occurrence.id: occurrence for occurrence in occurrences}
        parts = []
        for owner_id, own in groupby(chunk, key=itemgetter(1)):
            occurrence, planned = by_id[UUID(owner_id)], [PlannedRun(*row[2:]) for row in own]
            parts.append(Batch(planned, occurrence.priority, str(occurrence.schedule_id), occurrence.batch))
        try:
            submit(*parts)
        except _REFUSALS:
            for part in parts:
                _submit_what_can_be(part)
        reserved.filter(id__lte=chunk[-1][0]).update(state=State.QUEUED, has_run=True, updated_at=timezone.now())
    if len(rows) <= CHUNK:
        _mark_submitted(occurrences)
    return len(rows) > CHUNK


def _submit_what_can_be(batch: Batch) -> None:
    """Finds the runs that the database refuses, by halves, and fails their dispatches. A retry asks for them again."""
    try:
        submit(batch)
    except _REFUSALS as error:
        if half := len(batch.runs) // 2:
            _submit_what_can_be(batch._replace(runs=batch.runs[:half]))
            _submit_what_can_be(batch._replace(runs=batch.runs[half:]))
        else:
            why = f"Its run could not be queued. {cause_of(error)}"
            Dispatch.objects.filter(run_id=batch.runs[0].id).update(
                state=State.FAILED, error=why, updated_at=timezone.now()
            )


def abandon(occurrence: Occurrence, state: State, why: str) -> int:
    """Ends the dispatches that are only reserved, and counts them."""
    # A crash can leave a run whose dispatch still says reserved. That run goes ahead.
    sync.catch_up(_reserved([occurrence]))
    count = _reserved([occurrence]).update(state=state, error=why, updated_at=timezone.now())
    if count:
        Occurrence.objects.filter(id=occurrence.id).update(reason=why)
    _mark_submitted([occurrence])
    return count


def _reserved(occurrences: Sequence[Occurrence]) -> QuerySet[Dispatch]:
    return Dispatch.objects.filter(occurrence__in=occurrences, follow_up="", state=State.RESERVED)


def _mark_submitted(occurrences: Sequence[Occurrence]) -> None:
    rows = Occurrence.objects.filter(id__in=[occurrence.id for occurrence in occurrences])
    rows.filter(submitted_at=None).update(submitted_at=timezone.now())
    sync.mark_finished(rows)
