"""Which of the watched targets lack a good answer."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce, Greatest

from runs.inventory.models import Target
from schedules.models import Occurrence, Schedule


class Unanswered(NamedTuple):
    target: str
    schedule_id: UUID
    schedule: str
    # When the schedule's latest occurrence that has ended began. None until one has.
    checked_at: datetime | None
    answered_at: datetime | None


def targets() -> list[Unanswered]:
    """The targets of enabled schedules that never had a good answer, or have had none since the latest occurrence.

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
    answers = dict(Target.objects.values_list("name", later))
    found: dict[str, Unanswered] = {}
    for schedule_id, name, listed, checked_at in rows:
        for target in listed:
            answered_at = answers.get(target)
            is_lacking = answered_at is None or (checked_at and answered_at < checked_at)
            if is_lacking and not (target in found and found[target].checked_at):
                found[target] = Unanswered(target, schedule_id, name, checked_at, answered_at)
    return sorted(
        found.values(), key=lambda row: (not row.checked_at, bool(row.answered_at), row.answered_at, row.target)
    )
