"""Keeps dispatches in step with their runs, which live in another database."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf
from django.dispatch import receiver
from django.utils import timezone

from harvestview.lib.bulk import chunks
from runs import signals
from runs.models.run import may_be_follow_up
from runs.queue.submission import states_of
from schedules.dispatch import follow_ups, grants
from schedules.models import ACTIVE, Dispatch, Occurrence, Schedule, State

_STATES = frozenset(State.values)
_WAITING_CHECKED = 1000
_RUN_IS_MISSING = "Its run is missing from the runs database, which may have been restored from an older backup."


@receiver([signals.run_started, signals.run_cancelling, signals.run_finished])
def _follow(transitions: Sequence[signals.Transition], **_: Any) -> None:
    ours = [transition for transition in transitions if transition.batch]
    _sync(ours)
    for batch in {transition.batch for transition in ours if transition.status not in ACTIVE}:
        # Nearly always some are left, and reading that is cheaper than a write that finds nothing to do.
        if not _still_to_run(UUID(batch)).exists():
            mark_finished(Occurrence.objects.filter(id=batch))
    for ids in chunks(each.run_id for each in transitions if not each.batch and each.evidence_status == "complete"):
        follow_ups.credit_retries(ids)


@receiver(signals.targets_wanted)
def _scheduled_targets(**_: Any) -> set[str]:
    return {target for targets in Schedule.objects.values_list("revision__targets", flat=True) for target in targets}


def _sync(transitions: Iterable[signals.Transition]) -> None:
    alike: dict[tuple[str, str, str], list[UUID]] = defaultdict(list)
    for transition in transitions:
        alike[transition.status, transition.evidence_status, transition.error].append(transition.run_id)
    for (state, evidence_status, error), run_ids in alike.items():
        # Both come before the dispatches are marked as ended, so that a crash here is repaired.
        for ids in chunks(filter(may_be_follow_up, run_ids) if evidence_status in ("complete", "partial") else ()):
            follow_ups.make_good(Dispatch.objects.filter(run_id__in=ids))
        if evidence_status in ("partial", "failed") and state != State.CANCELLED:
            follow_ups.follow_up(run_ids)
        # Only ever forward, because word from two processes can arrive in either order.
        earlier = ACTIVE[: ACTIVE.index(state)] if state in ACTIVE else ACTIVE
        changes: dict[str, Any] = {"state": state, "has_run": True, "error": error, "updated_at": timezone.now()}
        if evidence_status == "complete":
            changes["evidence_status"] = evidence_status
        elif evidence_status:
            # After a crash, a follow-up may have made it good already.
            changes["evidence_status"] = Coalesce(NullIf("evidence_status", Value("")), Value(evidence_status))
        for ids in chunks(run_ids):
            Dispatch.objects.filter(~Q(state__in=_STATES.difference(earlier)), run_id__in=ids).update(**changes)


def _still_to_run(occurrence: UUID | OuterRef) -> QuerySet[Dispatch]:
    return Dispatch.objects.filter(occurrence=occurrence, follow_up="", state__in=ACTIVE)  # type: ignore[misc]


def mark_finished(occurrences: QuerySet[Occurrence]) -> None:
    """Marks those of them that have nothing left to run. Follow-ups do not count."""
    active = _still_to_run(OuterRef("id"))
    occurrences.filter(~Exists(active), finished_at=None, submitted_at__isnull=False).update(finished_at=timezone.now())


def catch_up(dispatches: QuerySet[Dispatch]) -> None:
    """Gives each of these dispatches that is still active the state of its run."""
    recorded = dict(dispatches.filter(state__in=ACTIVE).values_list("run_id", "state"))
    actual = states_of(recorded)
    _sync([run for run in actual if recorded.pop(run.run_id) != run.status])
    # A run is committed before its dispatch leaves `reserved`, so these have not just been overtaken.
    _end_as_missing(run_id for run_id, state in recorded.items() if state != State.RESERVED)


def _end_as_missing(run_ids: Iterable[UUID]) -> None:
    for ids in chunks(run_ids):
        Dispatch.objects.filter(run_id__in=ids, state__in=ACTIVE).update(
            state=State.FAILED, has_run=False, error=_RUN_IS_MISSING, updated_at=timezone.now()
        )


def end_those_without_runs() -> None:
    """For when either database has been replaced.

    Those that are only reserved end too: their template may be gone, and their grant's ID may be another target's.
    """
    active = set(Dispatch.objects.filter(state__in=ACTIVE).values_list("run_id", flat=True))
    _end_as_missing(active - {run.run_id for run in states_of(active)})
    mark_finished(Occurrence.objects.all())


def reconcile() -> None:
    """Repairs whatever a crash kept from reaching a dispatch or a grant."""
    active = Dispatch.objects.filter(state__in=ACTIVE)
    # Follow-ups can wait by the ten thousand for days, so each minute has its own share of them checked.
    waiting = Q(state=State.QUEUED, follow_up__gt="")
    # A power of two, so that each keeps its turn when the number of shares changes.
    shares = 2 ** (active.filter(waiting).count() // _WAITING_CHECKED).bit_length()
    minute = int(timezone.now().timestamp() // 60)
    catch_up(active.alias(share=F("id") % shares).filter(~waiting | Q(share=minute % shares)))
    mark_finished(Occurrence.objects.all())
    grants.withdraw_orphans()
