"""The schedules that need attention, for the overview and for the list to which it leads."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from runs.models import Grant
from schedules.models import ACTIVE, Dispatch, Occurrence, Schedule, State
from schedules.reports import history

_LATE = timedelta(minutes=1)
_EXPIRING = timedelta(days=14)


def overdue() -> QuerySet[Schedule]:
    return Schedule.objects.filter(next_run_at__lt=timezone.now() - _LATE)


def expiring() -> dict[Schedule, datetime]:
    """Active schedules whose authorization has expired or soon will, and when, earliest first."""
    ending = Grant.objects.filter(series__gt="", withdrawn_at=None, expires_at__lt=timezone.now() + _EXPIRING)
    ends = dict(ending.values_list("series").annotate(Min("expires_at")))
    active = Schedule.objects.filter(enabled=True, next_run_at__isnull=False) if ends else []
    return dict(sorted(((row, ends[row.series]) for row in active if row.series in ends), key=lambda pair: pair[1]))


def _last_attempts() -> QuerySet[Occurrence]:
    """Each active schedule's latest occurrence or its last retry, so that an item goes once it is made good."""
    latest = history.latest(Schedule.objects.filter(enabled=True))
    later = Occurrence.objects.filter(schedule=OuterRef("schedule"), scheduled_for__gt=OuterRef("scheduled_for"))
    retries = history.retries(list(latest.filter(Exists(later.filter(retry_of=OuterRef("id"))))))
    last_retries = Occurrence.objects.filter(id__in=[chain[-1].id for chain in retries.values()])
    # A union, because with OR the database would read every occurrence.
    return Occurrence.objects.filter(
        id__in=latest.exclude(id__in=retries).values("id").union(last_retries.values("id"))
    )


def behind() -> QuerySet[Any]:
    """The last attempts that fell short or were late, with `has_failures`, `has_gaps` and `delay`."""
    own = Dispatch.objects.filter(occurrence=OuterRef("id"), follow_up="").exclude(evidence_status="complete")
    # A target needs nobody while a follow-up is still to ask again.
    follow_ups = Dispatch.objects.filter(
        schedule=OuterRef("schedule"), scheduled_for=OuterRef("scheduled_for"), target=OuterRef("target")
    ).filter(follow_up__gt="", state__in=ACTIVE)
    incomplete = own.filter(~Exists(follow_ups), state=State.COMPLETED, evidence_status__in=["partial", "failed"])
    return (
        _last_attempts()
        .annotate(has_failures=Exists(own.filter(state=State.FAILED)), has_gaps=Exists(incomplete))
        # One whose start lay in the past was due when it was saved.
        .annotate(delay=F("submitted_at") - Greatest("scheduled_for", "revision__created_at"))
        .filter(
            Q(outcome__in=[Occurrence.Outcome.SKIPPED, Occurrence.Outcome.FAILED])
            | Q(has_failures=True)
            | Q(has_gaps=True)
            # A retry that is going, or was cancelled, has not yet made anything good.
            | Q(Exists(own.exclude(state=State.COMPLETED)), retry_of__isnull=False)
            | Q(delay__gt=_LATE, created_at__gt=timezone.now() - timedelta(days=1))
        )
    )
