"""Follow-ups: held runs that ask one source again about a target for which it gave no whole answer."""

from collections.abc import Mapping, Sequence
from uuid import UUID

from django.db.models import F, QuerySet
from django.utils import timezone

from runs.models import EvidenceStatus, Run
from runs.operations import cancel_runs
from runs.queue import holds, patience, tries
from schedules.models import ACTIVE, Dispatch, Occurrence, Schedule, State


def follow_up(run_ids: Sequence[UUID]) -> None:
    """Makes the follow-ups that these ended runs are owed.

    Call it before their dispatches are marked as ended. Then whatever repairs a dispatch after a crash calls it
    again, and it finds or makes the same runs.
    """
    for unanswered in patience.unanswered(run_ids):
        active = Dispatch.objects.filter(run_id=unanswered.run_id, state__in=ACTIVE)
        # The lock keeps this apart from the next occurrence, and from replacing and deleting.
        with Schedule.locked(active.values_list("schedule", flat=True).first()) as schedule:
            dispatch = active.select_related("occurrence").first()
            if schedule and dispatch and _is_still_wanted(schedule, dispatch, unanswered.source):
                _dispatch(dispatch, unanswered)


def _is_still_wanted(schedule: Schedule, dispatch: Dispatch, source: str) -> bool:
    later = schedule.occurrences.filter(
        created_at__gt=dispatch.occurrence.created_at, outcome=Occurrence.Outcome.DISPATCHED, retry_of=None
    )
    if later.exists():
        return False
    return schedule.revision_id == dispatch.occurrence.revision_id or (
        dispatch.target in schedule.revision.targets and source in schedule.revision.run["sources"]
    )


def _dispatch(earlier: Dispatch, unanswered: patience.Unanswered) -> None:
    key = {
        "schedule_id": earlier.schedule_id,
        "scheduled_for": earlier.scheduled_for,
        "target": earlier.target,
        "follow_up": unanswered.source,
    }
    if not earlier.follow_up and Dispatch.objects.filter(**key).exists():
        return
    if (run := holds.hold(unanswered)) is None:
        return
    now = timezone.now()
    fields = {"run_id": run.id, "template": run.template, "retry_of": run.retry_of, "updated_at": now}
    fields |= {"state": State.QUEUED, "has_run": True}
    if earlier.follow_up:
        # Unanswered again: the same dispatch goes on with a new run.
        Dispatch.objects.filter(id=earlier.id).update(**fields)
    else:
        Dispatch.objects.create(occurrence_id=earlier.occurrence_id, grant=run.grant, created_at=now, **key, **fields)
        Occurrence.objects.filter(id=earlier.occurrence_id).update(dispatch_count=F("dispatch_count") + 1)


def make_good(follow_ups: QuerySet[Dispatch]) -> None:
    """Gives the dispatches that these follow the evidence status that they have reached together."""
    keys = follow_ups.exclude(follow_up="").values_list("schedule", "scheduled_for", "target")
    for schedule_id, scheduled_for, target in set(keys):
        own = Dispatch.objects.filter(schedule=schedule_id, scheduled_for=scheduled_for, target=target, follow_up="")
        # Two follow-ups may end at once, and the one that saw less must not have the last word.
        incomplete = own.exclude(evidence_status=EvidenceStatus.COMPLETE)
        for status in tries.evidence_statuses(incomplete.values_list("run_id", flat=True)).values():
            incomplete.exclude(evidence_status=status).update(evidence_status=status, updated_at=timezone.now())


def credit_retries(run_ids: Sequence[UUID]) -> None:
    """Makes good the dispatches whose runs these complete runs retried one by one, outside any occurrence."""
    for retry in Run.objects.filter(id__in=run_ids, retry_of__isnull=False).exclude(series=""):
        if first := next((run for run in tries.ancestors(retry) if run.batch), None):
            own = Dispatch.objects.filter(run_id=first.id, follow_up="").exclude(
                evidence_status=EvidenceStatus.COMPLETE
            )
            own.update(evidence_status=EvidenceStatus.COMPLETE, updated_at=timezone.now())


# The callers of the next three hold the schedule's lock. A follow-up that has started is left to finish.


def supersede(targets_of: Mapping[Occurrence, Sequence[str]]) -> None:
    """Cancels those that new occurrences make needless. A retry covers only its own part of one occurrence."""
    series = [str(occurrence.schedule_id) for occurrence in targets_of if not occurrence.retry_of]
    cancel_runs(list(holds.unstarted(*series).values_list("run", flat=True)), "Superseded by the next occurrence.")
    for retry in (occurrence for occurrence in targets_of if occurrence.retry_of):
        waiting = holds.unstarted(str(retry.schedule_id)).filter(run__batch=str(retry.retry_of))
        retried, rows = set(targets_of[retry]), waiting.values_list("run", "run__target")
        cancel_runs([run_id for run_id, target in rows if target in retried], "Superseded by a retry of its batch.")


def cancel_left_out(schedule: Schedule) -> None:
    """Cancels those whose target or source a new revision no longer has."""
    targets, sources = set(schedule.revision.targets), schedule.revision.run["sources"]
    rows = holds.unstarted(schedule.series).values_list("run", "run__target", "source")
    left_out = [run_id for run_id, target, source in rows if target not in targets or source not in sources]
    cancel_runs(left_out, "Superseded: the schedule no longer asks this source about this target.")


def cancel_all(schedule: Schedule) -> None:
    waiting = holds.unstarted(schedule.series).values_list("run", flat=True)
    cancel_runs(list(waiting), "Superseded: the schedule was deleted.")
