"""Removes old occurrences with their dispatches, old entries of the delivery log, and old runs after them."""

import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import chain

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from runs.inventory.retention import prune_runs
from schedules.alerts.models import Delivery
from schedules.models import ACTIVE, Dispatch, Occurrence

# No transaction removes more, so that the scheduler never waits long.
_OCCURRENCES_AT_ONCE = 100
_ROWS_AT_ONCE = 2000
_SECONDS_A_TURN = 45


def old_occurrences(before: datetime) -> QuerySet[Occurrence]:
    """Those that had finished by then, unless a follow-up is still to run or their alerts to be made."""
    owed = Dispatch.objects.filter(Q(state__in=ACTIVE) | Q(follow_up__gt="", reviewed=False), occurrence=OuterRef("id"))
    return Occurrence.objects.filter(~Exists(owed), scheduled_for__lt=before, finished_at__lt=before, reviewed=True)


def old_deliveries(before: datetime) -> QuerySet[Delivery]:
    """The delivery log up to then. An alert that is still waiting stays."""
    return Delivery.objects.filter(created_at__lt=before, next_attempt_at=None)


def prune_deliveries(before: datetime) -> Iterator[int]:
    some = old_deliveries(before).values("id")[:_ROWS_AT_ONCE]
    while count := Delivery.objects.filter(id__in=some).delete()[0]:
        yield count


def prune_occurrences(before: datetime) -> Iterator[int]:
    """Counts the occurrences of each batch as it is removed. It is safe to stop at any point."""
    oldest = old_occurrences(before).order_by("scheduled_for").values_list("id", flat=True)
    while ids := list(oldest[:_OCCURRENCES_AT_ONCE]):
        some = Dispatch.objects.filter(occurrence__in=ids).values("id")[:_ROWS_AT_ONCE]
        while Dispatch.objects.filter(id__in=some).delete()[0]:
            pass
        yield Occurrence.objects.filter(id__in=ids).delete()[1].get(Occurrence._meta.label, 0)


def apply_retention() -> None:
    """The periodic task behind HARVESTVIEW_KEEP_DAYS. A long backlog is left for its next turn to go on with."""
    if not settings.KEEP_DAYS:
        return
    # From midnight, so that a target's checkpoint is written once a day, however often this is called.
    before = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=settings.KEEP_DAYS)
    deadline = time.monotonic() + _SECONDS_A_TURN
    for _ in chain(prune_deliveries(before), prune_occurrences(before), prune_runs(before)):
        if time.monotonic() > deadline:
            return
