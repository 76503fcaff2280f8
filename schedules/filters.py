"""Which schedules, occurrences, dispatches or targets someone wants. A `…Search` is what only a page offers."""

from collections.abc import Sequence
from typing import Annotated

from django.db.models import Q
from ninja import FilterLookup
from pydantic import Field

from harvestview.lib.targets import search_forms, to_unicode
from harvestview.lib.web.filters import Filter, choice_field, containing, search_field
from schedules.models import ACTIVE, Occurrence, State

_SCHEDULE_STATES = {
    "active": Q(next_run_at__isnull=False),
    "paused": Q(enabled=False),
    "finished": Q(enabled=True, next_run_at=None),
}
_DISPATCH_STATES = {
    "incomplete": ~Q(state__in=ACTIVE) & ~Q(evidence_status="complete"),
    "reserved": Q(state=State.RESERVED),
    "queued": Q(state=State.QUEUED),
    "running": Q(state__in=[State.RUNNING, State.CANCELLING]),
    "complete": Q(state=State.COMPLETED, evidence_status="complete"),
    "partial": Q(state=State.COMPLETED, evidence_status="partial"),
    "failed": Q(state=State.FAILED) | Q(state=State.COMPLETED, evidence_status="failed"),
    "cancelled": Q(state=State.CANCELLED),
    "follow-up": ~Q(follow_up=""),
}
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
        return _SCHEDULE_STATES.get(state or "", Q())


class OccurrenceFilter(Filter):
    outcome: Occurrence.Outcome | None = None
    trigger: Annotated[Occurrence.Trigger | None, choice_field("Trigger", _TRIGGERS.items())] = None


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

    def among(self, targets: Sequence[str]) -> list[str]:
        spellings = search_forms(self.q or "") or [""]
        return [target for target in targets if any(s in target or s in to_unicode(target) for s in spellings)]
