"""The search forms above lists of schedules, occurrences, dispatches and targets."""

from collections.abc import Sequence

from django import forms
from django.db.models import Q, QuerySet

from harvestview.lib.targets import search_forms, to_unicode
from runs.forms.filters import choice_field, containing, search_field
from runs.models import Grant
from schedules.models import ACTIVE, Dispatch, Occurrence, Schedule, State


class ScheduleFilters(forms.Form):
    _STATES = {
        "active": Q(next_run_at__isnull=False),
        "paused": Q(enabled=False),
        "finished": Q(enabled=True, next_run_at=None),
    }

    q = search_field("Search", "A name or a target")
    state = choice_field("State", [(state, state.capitalize()) for state in _STATES])

    def apply(self, schedules: QuerySet[Schedule]) -> QuerySet[Schedule]:
        if not self.is_valid():
            return schedules.none()
        given = self.cleaned_data
        return schedules.filter(
            containing(given["q"], "name", "revision__targets"), self._STATES.get(given["state"], Q())
        )


class OccurrenceFilters(forms.Form):
    outcome = choice_field("Outcome", Occurrence.Outcome.choices)
    trigger = choice_field("Trigger", [("due", "Came due"), ("manual", "By hand")])

    def apply(self, occurrences: QuerySet[Occurrence]) -> QuerySet[Occurrence]:
        if not self.is_valid():
            return occurrences.none()
        return occurrences.filter(**{name: value for name, value in self.cleaned_data.items() if value})


class DispatchFilters(forms.Form):
    _STATES = {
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

    target = search_field("Target", "Any part of a name")
    state = choice_field("State", [(state, state.capitalize()) for state in _STATES])

    def apply(self, dispatches: QuerySet[Dispatch]) -> QuerySet[Dispatch]:
        if not self.is_valid():
            return dispatches.none()
        given = self.cleaned_data
        return dispatches.filter(containing(given["target"], "target"), self._STATES.get(given["state"], Q()))


class TargetFilters(forms.Form):
    q = search_field("Search", "Any part of a name")

    def of_targets(self, targets: Sequence[str]) -> list[str]:
        if not self.is_valid():
            return []
        spellings = search_forms(self.cleaned_data["q"]) or [""]
        return [target for target in targets if any(s in target or s in to_unicode(target) for s in spellings)]

    def of_grants(self, grants: QuerySet[Grant]) -> QuerySet[Grant]:
        return grants.filter(containing(self.cleaned_data["q"], "target")) if self.is_valid() else grants.none()
