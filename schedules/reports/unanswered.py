"""Which targets lack a good answer."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Q, Subquery, TextField
from django.db.models.functions import Cast, Coalesce, Greatest

from runs.inventory.models import Target
from runs.models import Run
from runs.triage.profiles import not_archived
from schedules.models import Occurrence, Schedule


class Unanswered(NamedTuple):
    target: str
    # None for a target that is in no enabled schedule.
    schedule_id: UUID | None
    schedule: str | None
    # When the schedule's latest occurrence that has ended began, or else the latest run. None until one has ended.
    checked_at: datetime | None
    answered_at: datetime | None


def targets() -> list[Unanswered]:
    """The targets of enabled schedules that never had a good answer, or have had none since the latest occurrence.

    Any other target is among them if its latest run gave none, until it is archived.
    A run gave a good answer if a source answered in it, or if it left nothing unanswered. The second covers runs
    without sources. Each target is listed once, and those that have gone without for longest come first.
    """
    ended = Occurrence.objects.filter(
        Q(outcome=Occurrence.Outcome.FAILED) | Q(outcome=Occurrence.Outcome.DISPATCHED, finished_at__isnull=False),
        schedule=OuterRef("id"),
        retry_of=None,
    )
    latest = Subquery(ended.order_by("-scheduled_for").values("created_at")[:1])
    schedules = Schedule.objects.filter(enabled=True).annotate(checked_at=latest).order_by("created_at")
    rows = list(schedules.values_list("id", "name", "revision__targets", "checked_at"))
    # On SQLite the greater of a time and null is null.
    later = Coalesce(Greatest("answered_at", "complete_at"), "answered_at", "complete_at")
    # As text, since Django takes several times as long to convert each time. Both databases give them in UTC.
    texts = Target.objects.values_list("name", Cast(later, TextField()))
    answers = {name: datetime.fromisoformat(text).replace(tzinfo=UTC) for name, text in texts if text}
    found: dict[str, Unanswered] = {}
    for schedule_id, name, listed, checked_at in rows:
        for target in listed:
            answered_at = answers.get(target)
            is_lacking = answered_at is None or (checked_at and answered_at < checked_at)
            if is_lacking and not (target in found and found[target].checked_at):
                found[target] = Unanswered(target, schedule_id, name, checked_at, answered_at)
    scheduled = {target for _, _, listed, _ in rows for target in listed}
    for target, checked_at in _failed_last():
        if target not in scheduled:
            found[target] = Unanswered(target, None, None, checked_at, answers.get(target))
    return sorted(
        found.values(), key=lambda row: (not row.checked_at, bool(row.answered_at), row.answered_at, row.target)
    )


def _failed_last() -> Iterable[tuple[str, datetime]]:
    """The targets whose latest run gave no good answer, each with its time. Pruning that run takes it off the list."""
    no_source = Q(memory__unanswered_runs__gt=0) | Q(memory__deferred__0__isnull=False)
    incomplete = Target.objects.filter(not_archived("name"), memory__lacking__0__isnull=False)
    failed = incomplete.filter(no_source | Q(answered_at=None, complete_at=None))
    runs = Run.objects.filter(target=OuterRef("name"), origin=Run.Origin.LOCAL, completed_at__isnull=False)
    failed = failed.annotate(checked_at=Subquery(runs.order_by("-created_at").values("created_at")[:1]))
    return failed.filter(checked_at__isnull=False).values_list("name", "checked_at")
