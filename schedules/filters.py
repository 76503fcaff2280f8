"""Which schedules, occurrences, dispatches or targets someone wants. A `…Search` is what only a page offers."""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self
from uuid import UUID

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from ninja import FilterLookup
from pydantic import Field, model_validator

from harvestview.lib.fields import Moment, Text
from harvestview.lib.targets import search_forms, to_unicode
from harvestview.lib.web.filters import Filter, choice_field, containing, search_field
from runs.triage import profiles
from runs.triage.filters import OwnerWanted, TagWanted
from schedules.alerts.messages.report import Report
from schedules.models import ACTIVE, Dispatch, Occurrence, State
from schedules.reports import attention, unanswered, weekly
from schedules.reports.coverage import Coverage, midnight

_SCHEDULE_STATES: dict[str, Callable[[], Q]] = {
    "active": lambda: Q(next_run_at__isnull=False),
    "paused": lambda: Q(enabled=False),
    "finished": lambda: Q(enabled=True, next_run_at=None),
    "overdue": lambda: Q(id__in=attention.overdue()),
    "behind": lambda: Q(id__in=attention.behind().values("schedule")),
    "expiring": lambda: Q(id__in=[schedule.id for schedule in attention.expiring()]),
}
_DISPATCH_STATES = {
    "incomplete": ~Q(state__in=ACTIVE) & ~Q(evidence_status="complete"),
    "reserved": Q(state=State.RESERVED),
    "queued": Q(state=State.QUEUED),
    "running": Q(state__in=[State.RUNNING, State.CANCELLING]),
    "complete": Q(evidence_status="complete"),
    "partial": Q(state=State.COMPLETED, evidence_status="partial"),
    "failed": (Q(state=State.FAILED) & ~Q(evidence_status="complete"))
    | Q(state=State.COMPLETED, evidence_status="failed"),
    "cancelled": Q(state=State.CANCELLED) & ~Q(evidence_status="complete"),
    "follow-up": ~Q(follow_up=""),
}
_OUTCOMES = ("running", "complete", "partial", "failed", "cancelled", "skipped", "deferred", "dispatched")
_TRIGGERS = {"due": "Came due", "manual": "By hand"}


class ScheduleFilter(Filter):
    q: Annotated[str | None, FilterLookup("name__icontains")] = Field(None, description="Text that the name holds.")
    enabled: bool | None = None


class ScheduleSearch(Filter):
    q: Annotated[str | None, search_field("Search", "A name or a target")] = None
    state: Annotated[str | None, choice_field("State", [(name, name.capitalize()) for name in _SCHEDULE_STATES])] = None

    def filter_q(self, text: str | None) -> Q:
        return containing(text, "name", "revision__targets")

    def filter_state(self, state: str | None) -> Q:
        return _SCHEDULE_STATES.get(state or "", Q)()


class OccurrenceFilter(Filter):
    outcome: Occurrence.Outcome | None = None
    trigger: Annotated[Occurrence.Trigger | None, choice_field("Trigger", _TRIGGERS.items())] = None


class OccurrenceSearch(OccurrenceFilter):
    """A page shows a dispatched occurrence by what came of its targets, so it is found by that too."""

    outcome: Annotated[str | None, choice_field("Outcome", [(name, name.capitalize()) for name in _OUTCOMES])] = None  # type: ignore[assignment]

    def filter_outcome(self, outcome: str | None) -> Q:
        own = Dispatch.objects.filter(occurrence=OuterRef("id"), follow_up="")
        is_active, was_cancelled = (
            Exists(own.filter(state__in=ACTIVE)),
            Exists(own.filter(_DISPATCH_STATES["cancelled"])),
        )
        ended = Q(~is_active, outcome=Occurrence.Outcome.DISPATCHED)
        complete, failed = (ended & ~Exists(own.exclude(_DISPATCH_STATES[name])) for name in ("complete", "failed"))
        shown: dict[str, Any] = {
            "running": Q(is_active),
            "complete": complete,
            "partial": ended & ~was_cancelled & ~complete & ~failed,
            "failed": failed | Q(outcome=Occurrence.Outcome.FAILED),
            "cancelled": ended & was_cancelled,
        }
        return Q(shown.get(outcome, Q(outcome=outcome))) if outcome else Q()


class DispatchSearch(Filter):
    target: Annotated[str | None, search_field("Target", "Any part of a name")] = None
    state: Annotated[str | None, choice_field("State", [(name, name.capitalize()) for name in _DISPATCH_STATES])] = None

    def filter_target(self, text: str | None) -> Q:
        return containing(text, "target")

    def filter_state(self, state: str | None) -> Q:
        return _DISPATCH_STATES.get(state or "", Q())


class TargetSearch(Filter):
    q: Annotated[str | None, search_field("Search", "Any part of a name")] = None

    def filter_q(self, text: str | None) -> Q:
        return containing(text, "target")

    def among(self, targets: Iterable[str]) -> list[str]:
        spellings = search_forms(self.q or "") or [""]
        return [target for target in targets if any(s in target or s in to_unicode(target) for s in spellings)]


class _PeriodFilter(Filter):
    """A subclass declares `since` and `until`, where its form is to show them."""

    days: ClassVar[int]
    if TYPE_CHECKING:
        since: datetime | None
        until: datetime | None

    @model_validator(mode="after")
    def _check_period(self) -> Self:
        if any(moment and moment.year not in range(1970, 2201) for moment in (self.since, self.until)):
            raise ValueError("The period must lie in the years 1970 to 2200")
        since, until = self.period()
        if since >= until:
            raise ValueError("The period must begin before it ends")
        return self

    def period(self) -> tuple[datetime, datetime]:
        until = self.until or midnight(timezone.localdate() + timedelta(days=1))
        return self.since or timezone.localtime(until) - timedelta(days=self.days), until


class ReportFilter(_PeriodFilter):
    days = 7

    since: Moment | None = Field(
        None, description="At or after. UTC if it has no offset. Default: 7 days before until."
    )
    until: Moment | None = Field(None, description="Before. Default: the end of today.")
    tag: TagWanted = None
    owner: OwnerWanted = None

    def report(self) -> Report:
        return weekly.report(*self.period(), self.tag, self.owner)


class CoverageFilter(_PeriodFilter):
    days = 30

    q: Annotated[str | None, search_field("Target", "Any part of a name")] = Field(
        None, description="Any part of a target's name."
    )
    tag: TagWanted = None
    owner: OwnerWanted = None
    schedule_id: UUID | None = None
    since: Moment | None = Field(
        None, description="At or after. UTC if it has no offset. Default: 30 days before until."
    )
    until: Moment | None = Field(None, description="Before. Default: the end of today.")
    gaps: Annotated[bool | None, choice_field("Show", [("true", "Only targets with a gap")])] = Field(
        None, description="Only the targets that have a check which is partial, unanswered or not run."
    )

    def narrow(self, targets: set[str]) -> Iterable[str]:
        """Every filter that chooses targets by name goes here."""
        targets = profiles.among(targets, self.tag, self.owner)
        return TargetSearch(q=self.q).among(targets) if self.q else targets

    def coverage(self) -> Coverage:
        return Coverage(*self.period(), self.schedule_id, self.narrow)

    def targets_of(self, coverage: Coverage) -> list[str]:
        return coverage.targets_with_gaps() if self.gaps else coverage.targets


class UnansweredFilter(Filter):
    q: Annotated[Text | None, search_field("Search", "A target or a schedule")] = Field(
        None, description="Any part of the name of a target or of its schedule."
    )
    tag: TagWanted = None
    owner: OwnerWanted = None

    def rows(self) -> list[unanswered.Unanswered]:
        text, rows = (self.q or "").strip().casefold(), unanswered.targets()
        wanted = profiles.among((row.target for row in rows), self.tag, self.owner)
        return [
            row
            for row in rows
            if row.target in wanted and text in f"{row.target} {to_unicode(row.target)} {row.schedule or ''}".casefold()
        ]
