"""What people can do to schedules, through the pages, the API, the admin or a command."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from harvestview.lib import audit
from harvestview.lib.errors import Conflict, NotFound
from harvestview.lib.messages import listed
from runs import authorization
from runs.operations import cancel_runs, scoped_key
from runs.queue import recipe_failures
from runs.queue.health import require_worker
from runs.recipes.secrets import SavedRecipes
from runs.triage import profiles
from schedules.alerts import cursors
from schedules.dispatch import batches, claim, follow_ups, grants, sync
from schedules.models import ACTIVE, Occurrence, Revision, Schedule, State
from schedules.recurrence import Timing
from schedules.request import ScheduleRequest


def get_schedule(schedule_id: UUID, *, with_revision: bool = True) -> Schedule:
    """A revision can be megabytes, so leave it out where it is not needed."""
    schedules = Schedule.objects.select_related("revision") if with_revision else Schedule.objects
    try:
        return schedules.get(id=schedule_id)
    except Schedule.DoesNotExist:
        raise NotFound(f"There is no schedule {schedule_id}.") from None


def get_occurrence(schedule_id: UUID, occurrence_id: UUID) -> Occurrence:
    try:
        return Occurrence.objects.get(id=occurrence_id, schedule=schedule_id)
    except Occurrence.DoesNotExist:
        raise NotFound(f"This schedule has no occurrence {occurrence_id}.") from None


def has_namesake(name: str, own_id: UUID | None) -> bool:
    namesakes = Schedule.objects.filter(name__iexact=" ".join(name.split()))
    return (namesakes.exclude(id=own_id) if own_id else namesakes).exists()


@contextmanager
def _locked(schedule_id: UUID) -> Iterator[Schedule]:
    with Schedule.locked(schedule_id) as schedule:
        if schedule is None:
            raise NotFound(f"There is no schedule {schedule_id}.")
        yield schedule


def create_schedule(request: ScheduleRequest, actor: audit.Actor, *, schedule_id: UUID | None = None) -> Schedule:
    now = timezone.now()
    schedule = Schedule(id=schedule_id or uuid4(), created_at=now, updated_at=now)
    schedule.next_run_at = request.timing.first() if request.enabled else None
    with transaction.atomic(using="schedules"):
        _revise(schedule, request, actor, previous=None)
        schedule.save(force_insert=True)
        cursors.follow(schedule, None, schedule.revision)
    _finish_revision(actor, "created", schedule, request)
    profiles.bring_back(request.targets, actor)
    return schedule


def replace_schedule(
    schedule_id: UUID,
    request: ScheduleRequest,
    actor: audit.Actor,
    *,
    expected_revision: int | None = None,
    expected_changes: int | None = None,
) -> Schedule:
    """Gives the schedule a new revision. With `expected_revision`, only if nobody else has done so since.

    `expected_changes` is what `changes_since_revision` gave when the schedule was read. With it, the request may not
    undo a pause, a resumption or a withdrawal that came later.
    """
    with _locked(schedule_id) as schedule:
        previous, was_enabled = schedule.revision, schedule.enabled
        if expected_revision not in (None, previous.number):
            raise Conflict(
                f"{previous.created_by} has replaced this schedule meanwhile. It is now at revision {previous.number}."
            )
        grants.carry_out(schedule)
        if expected_changes is not None and expected_changes != changes_since_revision(schedule):
            _refuse_to_undo(schedule, request)
        _interrupt(schedule, "replaced", actor)
        _revise(schedule, request, actor, previous)
        cursors.follow(schedule, previous, schedule.revision)
        follow_ups.cancel_left_out(schedule)
        targets = set(request.targets)
        recipe_failures.keep_only(
            schedule.series, {page.name: {*page.targets} or targets for page in request.run.pages}
        )
        schedule.next_run_at = _restart_time(schedule, request.timing) if request.enabled else None
        # What a one-off schedule had deferred lives on only if it is still the time that is due.
        deferred = schedule.occurrences.filter(outcome=Occurrence.Outcome.DEFERRED, finished_at=None)
        for occurrence in deferred:
            if occurrence.scheduled_for != schedule.next_run_at:
                batches.conclude(occurrence, Occurrence.Outcome.SKIPPED, _passed_over("replaced", actor))
        schedule.save()
    _finish_revision(actor, "replaced", schedule, request)
    profiles.bring_back(request.targets, actor)
    if schedule.name != previous.name:
        _report(actor, "renamed", schedule, f"It was named {previous.name}")
    if schedule.enabled != was_enabled:
        _report(actor, "resumed" if schedule.enabled else "paused", schedule)
    return schedule


def changes_since_revision(schedule: Schedule) -> int:
    """Counts pauses, resumptions and withdrawals, which make no revision."""
    return schedule.switches + authorization.newly_withdrawn(schedule.series).count()


def _refuse_to_undo(schedule: Schedule, request: ScheduleRequest) -> None:
    advice = "and this would undo that. Read it again first."
    if schedule.switches and request.enabled != schedule.enabled:
        raise Conflict(f"This schedule has been {'resumed' if schedule.enabled else 'paused'} meanwhile, {advice}")
    withdrawn = authorization.newly_withdrawn(schedule.series)
    by_target = dict(withdrawn.values_list("target", "withdrawn_by"))
    if request.authorization and (again := [each for each in request.authorization.targets if each in by_target]):
        raise Conflict(
            f"{by_target[again[0]]} has withdrawn the authorization for {listed(again, 5)} meanwhile, {advice}"
        )


def _revise(schedule: Schedule, request: ScheduleRequest, actor: audit.Actor, previous: Revision | None) -> None:
    schedule.name, schedule.enabled, schedule.switches = request.name, request.enabled, 0
    change = authorization.GrantChange.plan(schedule.series, request.authorization, actor, schedule.updated_at)
    schedule.pending_grants = change and change.model_dump(mode="json")
    schedule.revision = Revision.objects.create(
        schedule_id=schedule.id,
        number=previous.number + 1 if previous else 1,
        created_at=schedule.updated_at,
        created_by=actor.name,
        name=request.name,
        timing=request.timing.model_dump(mode="json"),
        overlap_policy=request.overlap_policy,
        alerts=request.alerts.model_dump(),
        target_count=len(request.targets),
        run=options_to_store(request, previous),
        targets=request.targets,
    )


def options_to_store(request: ScheduleRequest, previous: Revision | None) -> dict[str, Any]:
    """The request's run options, with each masked header given the value that it has in `previous`."""
    saved = SavedRecipes(previous.run["pages"], previous.targets) if previous else SavedRecipes()
    options = request.run.stored()
    return options | {"pages": saved.unmasked(options["pages"], request.targets)}


def pause_schedule(schedule_id: UUID, actor: audit.Actor) -> Schedule:
    with _locked(schedule_id) as schedule:
        if not schedule.enabled:
            return schedule
        _interrupt(schedule, "paused", actor)
        schedule.enabled, schedule.next_run_at = False, None
        schedule.switches += 1
        schedule.save()
    _report(actor, "paused", schedule)
    return schedule


def resume_schedule(schedule_id: UUID, actor: audit.Actor) -> Schedule:
    with _locked(schedule_id) as schedule:
        if schedule.enabled:
            return schedule
        schedule.enabled, schedule.updated_at = True, timezone.now()
        schedule.switches += 1
        schedule.next_run_at = _restart_time(schedule, schedule.revision.recurrence)
        schedule.save()
    _report(actor, "resumed", schedule)
    return schedule


def fires_on_resume(schedule: Schedule) -> bool:
    """Whether it is paused, and its one time has passed without its having run."""
    due = None if schedule.enabled else _restart_time(schedule, schedule.revision.recurrence)
    return due is not None and due <= timezone.now()


def _restart_time(schedule: Schedule, timing: Timing) -> datetime | None:
    if timing.frequency == "once" and schedule.last_run_at is None:
        return timing.first()
    return timing.after(timezone.now())


def _interrupt(schedule: Schedule, how: str, actor: audit.Actor) -> None:
    """Accounts for whatever is due or half submitted, and takes the claim from whoever is submitting it."""
    for occurrence in schedule.occurrences.filter(outcome=Occurrence.Outcome.DISPATCHED, submitted_at=None):
        batches.abandon(occurrence, State.FAILED, f"Superseded: {actor.name} {how} the schedule during dispatch.")
    schedule.claim_holder, schedule.claimed_until, schedule.updated_at = "", None, timezone.now()
    if schedule.next_run_at and schedule.next_run_at <= schedule.updated_at:
        (occurrence,) = claim.due_occurrences([schedule])
        if occurrence.outcome == Occurrence.Outcome.DISPATCHED:
            schedule.last_run_at = occurrence.scheduled_for
        elif occurrence.submitted_at is None and schedule.revision.timing["frequency"] != "once":
            batches.conclude(occurrence, Occurrence.Outcome.SKIPPED, _passed_over(how, actor))
        claim.note_missed(schedule, occurrence)


def _passed_over(how: str, actor: audit.Actor) -> str:
    return f"{actor.name} {how} the schedule before this occurrence could be dispatched."


def delete_schedule(schedule_id: UUID, actor: audit.Actor) -> None:
    """Removes the schedule and its history, and withdraws its grants.

    Its runs go on, except those that have not started and are follow-ups or need a grant.
    """
    with _locked(schedule_id) as schedule:
        # Committed first, so that a crash leaves a schedule without grants, and never grants without a schedule.
        authorization.withdraw(authorization.current_grants(schedule.series), actor)
        cursors.follow(schedule, schedule.revision, None)
        follow_ups.cancel_all(schedule)
        recipe_failures.keep_only(schedule.series, {})
        Schedule.objects.filter(id=schedule_id).delete()
    _report(actor, "deleted", schedule)


def run_now(schedule_id: UUID, actor: audit.Actor, *, idempotency_key: str = "") -> Occurrence:
    """Dispatches every target, whatever the overlap policy, paused or not. A lasting fault fails the occurrence."""
    key = scoped_key(actor, idempotency_key)
    with _locked(schedule_id) as schedule:
        earlier = key and schedule.occurrences.filter(idempotency_key=key, idempotency_key__gt="").first()
        occurrence = earlier or _reserve_manual(schedule, actor, schedule.revision.targets, idempotency_key=key)
    if not earlier:
        _report(actor, "ran", schedule)
    return _submitted(occurrence)


def retry_occurrence(schedule_id: UUID, occurrence_id: UUID, actor: audit.Actor) -> Occurrence:
    """Makes a new occurrence that asks again, with today's options, for what this one left incomplete."""
    with _locked(schedule_id) as schedule:
        earlier = get_occurrence(schedule_id, occurrence_id)
        if earlier.outcome == Occurrence.Outcome.DEFERRED:
            raise Conflict("This occurrence is deferred, so it will be tried again by itself.")
        if schedule.occurrences.filter(retry_of=earlier.id, finished_at=None).exists():
            raise Conflict("A retry of this occurrence is still running.")
        sync.catch_up(earlier.dispatches.all())
        # Follow-ups that ended under 1.0.0 left the dispatches that they follow as they were.
        follow_ups.make_good(earlier.dispatches.filter(evidence_status="complete"))
        targets, incomplete = left_to_retry(earlier, schedule.revision)
        if not targets:
            what = "The incomplete targets have left the schedule" if incomplete else "No target ended incomplete"
            raise Conflict(f"{what}, so there is nothing to retry.")
        earlier_runs = {target: incomplete[target] for target in targets if target in incomplete}
        is_edited = earlier.revision_id != schedule.revision_id
        occurrence = _reserve_manual(schedule, actor, targets, earlier_runs, is_edited, retry_of=earlier.id)
    _report(actor, "retried", schedule, f"{earlier}: {listed(targets)}")
    return _submitted(occurrence)


def left_to_retry(occurrence: Occurrence, today: Revision) -> tuple[list[str], dict[str, UUID]]:
    """The targets that a retry would ask about, and the run of each target that ended incomplete."""
    ended = occurrence.dispatches.filter(follow_up="").exclude(state__in=ACTIVE)
    incomplete = dict(ended.exclude(evidence_status="complete").values_list("target", "run_id"))
    # A target that has left the schedule is no longer ours to check.
    return [target for target in today.targets if target in incomplete or not occurrence.dispatch_count], incomplete


def _reserve_manual(
    schedule: Schedule,
    actor: audit.Actor,
    targets: Sequence[str],
    earlier_runs: Mapping[str, UUID] | None = None,
    is_edited: bool = False,
    **fields: Any,
) -> Occurrence:
    require_worker()
    moment = timezone.now()
    # The time names the occurrence, so it must be neither taken nor about to be.
    while moment == schedule.next_run_at or schedule.occurrences.filter(scheduled_for=moment).exists():
        moment += timedelta(microseconds=1)
    occurrence = Occurrence(
        schedule=schedule,
        revision=schedule.revision,
        scheduled_for=moment,
        trigger=Occurrence.Trigger.MANUAL,
        requested_by=actor.name,
        **fields,
    )
    batches.reserve(batches.Reservation(occurrence, targets, earlier_runs or {}, is_edited))
    return occurrence


def _submitted(occurrence: Occurrence) -> Occurrence:
    claim.submit_manual(occurrence)
    return get_occurrence(occurrence.schedule_id, occurrence.id)


def cancel_occurrence(schedule_id: UUID, occurrence_id: UUID, actor: audit.Actor) -> Occurrence:
    """Cancels all of the batch that has not ended, follow-ups included."""
    with _locked(schedule_id) as schedule:
        occurrence = get_occurrence(schedule_id, occurrence_id)
        reason = f"{actor.name} cancelled the batch."
        if occurrence.outcome == Occurrence.Outcome.DEFERRED:
            batches.conclude(occurrence, Occurrence.Outcome.SKIPPED, reason)
            count = 1
        else:
            count = batches.abandon(occurrence, State.CANCELLED, reason)
        run_ids = list(occurrence.dispatches.filter(state__in=ACTIVE).values_list("run_id", flat=True))
    if count + cancel_runs(run_ids, reason):
        _report(actor, "cancelled", schedule, str(occurrence))
    return get_occurrence(schedule_id, occurrence_id)


def _report(actor: audit.Actor, action: str, schedule: Schedule, detail: str = "") -> None:
    audit.report(actor, action, kind="schedule", identifier=schedule.id, name=schedule.name, detail=detail)


def _finish_revision(actor: audit.Actor, action: str, schedule: Schedule, request: ScheduleRequest) -> None:
    _report(actor, action, schedule, f"Revision {schedule.revision.number}: {listed(request.targets)}")
    if schedule.pending_grants:
        grants.finish(schedule.id)
        schedule.pending_grants = None
