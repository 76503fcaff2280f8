"""Removes old occurrences with their dispatches, old entries of the delivery log, old runs, and unused secrets."""

import math
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from harvestview.lib import audit, reserve
from harvestview.lib.bulk import delete_in_steps
from harvestview.lib.encryption import holding_secrets
from harvestview.lib.errors import Conflict
from harvestview.lib.messages import counted
from runs.inventory.retention import old_runs, prune_runs
from runs.models.options import keeping_only, secrets_in
from runs.recipes.secrets import remove_from_templates
from schedules.alerts.models import Delivery
from schedules.models import ACTIVE, Dispatch, Occurrence, Revision, Schedule

# No transaction removes more, so that the scheduler never waits long.
_OCCURRENCES_AT_ONCE = 100
_ROWS_AT_ONCE = 2000
# With its last step, about the time after which django-q2 would give the task to a second machine too.
_SECONDS_AT_ONCE = 150


def _old_occurrences(before: datetime) -> QuerySet[Occurrence]:
    """Those that had finished by then, unless a follow-up is still to run or their alerts to be made."""
    owed = Dispatch.objects.filter(Q(state__in=ACTIVE) | Q(follow_up__gt="", reviewed=False), occurrence=OuterRef("id"))
    return Occurrence.objects.filter(~Exists(owed), scheduled_for__lt=before, finished_at__lt=before, reviewed=True)


def _old_deliveries(before: datetime) -> QuerySet[Delivery]:
    """The delivery log up to then. An alert that is still waiting stays."""
    return Delivery.objects.filter(created_at__lt=before, next_attempt_at=None)


def _prune_deliveries(before: datetime) -> Iterator[int]:
    some = _old_deliveries(before).values("id")[:_ROWS_AT_ONCE]
    while count := Delivery.objects.filter(id__in=some).delete()[0]:
        yield count


def _prune_occurrences(before: datetime) -> Iterator[int]:
    """Counts the occurrences of each batch as it is removed. It is safe to stop at any point."""
    oldest = _old_occurrences(before).order_by("scheduled_for").values_list("id", flat=True)
    while ids := list(oldest[:_OCCURRENCES_AT_ONCE]):
        # Noted first, so that the coverage never takes a removed check for one that was not planned.
        Schedule.objects.filter(occurrences__in=ids).exclude(pruned_before__gte=before).update(pruned_before=before)
        delete_in_steps(Dispatch.objects.filter(occurrence__in=ids), _ROWS_AT_ONCE)
        yield Occurrence.objects.filter(id__in=ids).delete()[1].get(Occurrence._meta.label, 0)


def preview(before: datetime) -> str:
    """What `prune` would remove, in words."""
    return _in_words(before, *(old(before).count() for old in (_old_deliveries, _old_occurrences, old_runs)))


def prune(before: datetime, actor: audit.Actor, seconds: float = math.inf) -> str:
    """Says what it removed. What is left after `seconds` stays for another call."""
    reserve.make_room_for_pruning()
    deadline, counts = time.monotonic() + seconds, [0, 0, 0]
    try:
        for kind, steps in enumerate((_prune_deliveries(before), _prune_occurrences(before), prune_runs(before))):
            for count in steps:
                counts[kind] += count
                if time.monotonic() > deadline:
                    return _in_words(before, *counts)
    except Conflict as refusal:
        raise Conflict(f"{refusal} Its runs were kept. Removed {_in_words(before, *counts)}.") from None
    finally:
        if any(counts):
            audit.report(actor, "pruned", kind="history", identifier="", name=_in_words(before, *counts))
    return _in_words(before, *counts)


def _in_words(before: datetime, alerts: int, occurrences: int, runs: int) -> str:
    return (
        f"{counted(runs, 'run')}, {counted(occurrences, 'occurrence')} and {counted(alerts, 'delivered alert')} "
        f"from before {before.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
    )


def remove_unused_secrets() -> None:
    """Of a schedule's recipe headers, only the values in its current revision can be sent again."""
    # Newest first, so that a schedule's current revision comes before the others.
    revisions = holding_secrets(Revision, "run").order_by("-number")
    current: dict[UUID, set[str]] = {}
    for revision_id, schedule_id, current_id in list(revisions.values_list("id", "schedule", "schedule__revision")):
        revision = Revision.objects.filter(id=revision_id)
        options = revision.values_list("run", flat=True).first() or {}
        if revision_id == current_id:
            current[schedule_id] = secrets_in(options)
        elif secrets_in(options) - (kept := current.get(schedule_id, set())):
            revision.update(run=keeping_only(options, kept))
    remove_from_templates(set().union(*current.values()))


def apply_retention() -> None:
    """The periodic task behind HARVESTVIEW_KEEP_DAYS."""
    if settings.KEEP_DAYS:
        # From midnight, so that a target's checkpoint is written once a day, however often this is called.
        midnight = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
        prune(midnight - timedelta(days=settings.KEEP_DAYS), audit.SYSTEM, _SECONDS_AT_ONCE)
