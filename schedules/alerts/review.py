"""Decides which alerts a finished occurrence calls for. Each is reviewed once, in the transaction that adds them."""

from collections import Counter
from datetime import timedelta
from functools import partial
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from harvestview.lib.bulk import chunks
from harvestview.lib.steps import run_steps
from runs.inventory.models import Change
from runs.inventory.projection import batch_is_projected, not_yet_projected
from runs.models import Run
from schedules.alerts import failures, outbox
from schedules.alerts.models import Channel, Failure, FollowUpDigest
from schedules.models import ACTIVE, Dispatch, Occurrence, Schedule

_MOST_CHANGES = 1000
_FOLLOW_UPS_EVERY = timedelta(days=1)
# A deferral this long is no longer a restart or a passing fault.
_OVERDUE_AFTER = timedelta(minutes=10)
_CHANGE_FIELDS = ("kind", "target", "type", "value", "reason", "run_id", "at", "old", "new")


def review() -> None:
    """The cluster calls it periodically. It is safe on several machines at once."""
    ready = list(_ready().values_list("id", "schedule", "finished_at", "schedule__revision__alerts"))
    _pass_over([id for id, _, finished_at, choice in ready if finished_at and not choice["channels"]])
    rested = ~Q(schedule__follow_up_digest__made_at__gt=timezone.now() - _FOLLOW_UPS_EVERY)
    with_follow_ups = _ended_follow_ups().filter(rested).values_list("schedule", flat=True).distinct()

    steps = [partial(_review_occurrence, schedule, id) for id, schedule, _, choice in ready if choice["channels"]]
    steps += [partial(_review_follow_ups, schedule) for schedule in with_follow_ups]
    run_steps((f"reviewing the schedule {step.args[0]}", step) for step in steps)


def _ready() -> QuerySet[Occurrence]:
    """Those that have finished, and once, those that have been deferred for long."""
    noted = Failure.objects.filter(
        schedule=OuterRef("schedule"), producer=failures.NOT_DISPATCHED, last_seen__gte=OuterRef("scheduled_for")
    )
    overdue = Q(~Exists(noted), outcome=Occurrence.Outcome.DEFERRED, created_at__lt=timezone.now() - _OVERDUE_AFTER)
    return Occurrence.objects.filter(Q(finished_at__isnull=False) | overdue, reviewed=False).order_by("scheduled_for")


def _pass_over(occurrence_ids: list[UUID]) -> None:
    """For schedules without a channel. Their failures are not followed, so an old one would hide the next."""
    for ids in chunks(occurrence_ids):
        occurrences = Occurrence.objects.filter(id__in=ids)
        Failure.objects.filter(schedule__in=occurrences.values("schedule")).delete()
        occurrences.update(reviewed=True)


def _review_occurrence(schedule_id: UUID, occurrence_id: UUID) -> None:
    with Schedule.locked(schedule_id) as schedule:
        occurrence = Occurrence.objects.filter(id=occurrence_id, reviewed=False).first()
        if not (schedule and occurrence and batch_is_projected(occurrence.batch)):
            return
        if not occurrence.finished_at and occurrence.outcome != Occurrence.Outcome.DEFERRED:
            return  # It has been dispatched since it was listed, and will be reviewed once it ends.
        path = reverse("schedules:occurrence", args=[schedule.id, occurrence.id])
        about = {"id": occurrence.batch, "scheduled_for": occurrence.scheduled_for.isoformat()}
        dispatches = occurrence.dispatches.filter(follow_up="")
        run_ids = list(dispatches.values_list("run_id", flat=True))
        if digest := _digest(schedule, run_ids):
            incomplete = dispatches.exclude(evidence_status="complete").count()
            _announce(schedule, "digest", path, occurrence=about, incomplete_targets=incomplete, **digest)
        for kind, content in (*failures.of_occurrence(occurrence), *failures.of_sources(occurrence, run_ids)):
            _announce(schedule, kind, path, occurrence=about, **content)
        Occurrence.objects.filter(id=occurrence.id).update(reviewed=bool(occurrence.finished_at))


def _ended_follow_ups() -> QuerySet[Dispatch]:
    return Dispatch.objects.filter(reviewed=False, follow_up__gt="").exclude(state__in=ACTIVE)


def _review_follow_ups(schedule_id: UUID) -> None:
    with Schedule.locked(schedule_id) as schedule:
        now = timezone.now()
        recent = FollowUpDigest.objects.filter(schedule=schedule_id, made_at__gt=now - _FOLLOW_UPS_EVERY)
        last_runs = list(_ended_follow_ups().filter(schedule=schedule_id).values_list("run_id", flat=True))
        if not schedule or recent.exists() or not_yet_projected(run_ids := _with_earlier_tries(last_runs)):
            return
        if digest := _digest(schedule, run_ids):
            path = f"{reverse('inventory:changes')}?schedule_id={schedule.series}"
            _announce(schedule, "follow-up-digest", path, **digest)
            FollowUpDigest.objects.update_or_create(schedule=schedule, defaults={"made_at": now})
        for ids in chunks(last_runs):
            Dispatch.objects.filter(run_id__in=ids).update(reviewed=True)


def _with_earlier_tries(run_ids: list[UUID]) -> list[UUID]:
    """A follow-up that is turned away again goes on with a new run, and the one before may have found something."""
    earlier: list[UUID] = []
    for ids in chunks(run_ids):
        parents = {parent for parent in Run.objects.filter(id__in=ids).values_list("retry_of", flat=True) if parent}
        earlier += parents.difference(Dispatch.objects.filter(run_id__in=parents).values_list("run_id", flat=True))
    return run_ids + (_with_earlier_tries(earlier) if earlier else [])


def _digest(schedule: Schedule, run_ids: list[UUID]) -> dict[str, Any]:
    """The changes of these runs that the schedule wants to hear of, or nothing if there are none."""
    choice = schedule.revision.alerts
    wanted = Change.objects.filter(type__in=choice["types"], sampled__in={False, choice["sampled"]})
    counts, listed = Counter[str](), list[dict[str, Any]]()
    for ids in chunks(run_ids):
        counts.update(dict(wanted.filter(run_id__in=ids).values_list("kind").annotate(Count("id"))))
        changes = wanted.filter(run_id__in=ids).order_by("target", "kind", "type", "value").values(*_CHANGE_FIELDS)
        listed += [change | {"at": change["at"].isoformat()} for change in changes[: _MOST_CHANGES - len(listed)]]
    return {"counts": counts, "changes": listed} if counts else {}


def _announce(schedule: Schedule, kind: str, path: str, **content: Any) -> None:
    url = f"{settings.BASE_URL}{path}" if settings.BASE_URL else None
    alert = outbox.new_alert(kind, schedule={"id": schedule.series, "name": schedule.name}, url=url, **content)
    outbox.add(alert, Channel.objects.filter(name__in=schedule.revision.alerts["channels"]))
