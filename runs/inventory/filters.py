"""Which assets, changes or problems someone wants, in the pages, the API or a command."""

from enum import StrEnum
from typing import Annotated
from uuid import UUID

from django import forms
from django.db.models import Q, QuerySet
from ninja import FilterLookup
from pydantic import Field

from harvestview.lib.errors import NotFound
from harvestview.lib.fields import Moment, Text
from harvestview.lib.web.filters import TargetName, choice_field, containing, search_field
from runs.inventory import search
from runs.inventory.checks import Severity
from runs.inventory.liveness import Liveness, matches
from runs.inventory.models import Asset, Change, Problem
from runs.inventory.schemas import CheckName, SeverityName
from runs.inventory.state import Kind, State
from runs.triage import mutes
from runs.triage.filters import OwnerWanted, ProfileFilter, TagWanted
from runs.triage.models import Verdict
from runs.triage.profiles import archived, not_archived
from runs.triage.states import ProblemState, in_state, with_acceptance

_LONGEST_QUERY = 300


_Target = Annotated[TargetName | None, search_field("Target", "example.com")]
_Type = Annotated[Text | None, Field(description="Such as hostname, ip, email or record.")]


class AssetFilter(ProfileFilter):
    q: Annotated[
        Text | None, search_field("Search", "A name, address or CNAME", _LONGEST_QUERY, autocomplete="off")
    ] = Field(default=None, max_length=_LONGEST_QUERY, description="Any part of a value, or of its address or CNAME.")
    target: _Target = None
    type: _Type = None
    state: State | None = None
    liveness: Liveness | None = Field(default=None, description="It leaves out what is gone, unless a state is given.")
    in_zone: Annotated[bool | None, choice_field("Zone", [("true", "In the zone"), ("false", "Not in the zone")])] = (
        Field(default=None, description="true or false: whether the target's zone accounts for the hostname.")
    )
    review: Verdict | None = None
    tag: TagWanted = None
    owner: OwnerWanted = None

    def assets(self) -> QuerySet[Asset]:
        """By target, type and value."""
        return self._matching().filter(Q() if self.target else not_archived()).order_by("target", "type", "value")

    def total(self) -> int | None:
        """Where subtracting the archived ones is quicker than testing each of a million rows for being one."""
        if self.q or self.target or not not_archived():
            return None
        return self._matching().count() - self._matching().filter(archived()).count()

    def _matching(self) -> QuerySet[Asset]:
        exact = self.model_dump(include={"target", "type", "state", "review"}, exclude_none=True)
        assets = search.matching(self.q, exact) if self.q and self.q.strip() else Asset.objects.filter(**exact)
        if self.in_zone is not None:
            assets = assets.filter(in_zone=self.in_zone)
        if self.liveness:
            assets = assets.filter(matches(self.liveness), Q() if self.state else ~Q(state=State.GONE))
        return assets.filter(self.filter_tag(self.tag), self.filter_owner(self.owner))


class ChangeFilter(ProfileFilter):
    target: _Target = None
    schedule_id: Annotated[UUID | None, FilterLookup("series")] = None
    kind: Kind | None = Field(default=None, description="Without it, all but late.")
    type: _Type = None
    since: Annotated[Moment | None, FilterLookup("at__gte")] = Field(
        default=None, description="At or after. UTC if it has no offset."
    )
    until: Annotated[Moment | None, FilterLookup("at__lt")] = Field(default=None, description="Before.")
    occurrence_id: Annotated[UUID | None, FilterLookup("batch")] = None
    run_id: UUID | None = None
    tag: TagWanted = None
    owner: OwnerWanted = None
    muted: Annotated[
        bool | None,
        FilterLookup(None, ignore_none=False),
        forms.ChoiceField(required=False, choices=[("", "Left out"), ("true", "Only muted")]),
    ] = Field(default=None, description="true gives the muted ones, which are otherwise left out.")

    def filter_muted(self, is_wanted: bool | None) -> Q:
        return mutes.muted() if is_wanted else ~mutes.muted()

    def changes(self) -> QuerySet[Change]:
        """Newest first, and a run's by type and value."""
        changes = self.filter(Change.objects.order_by("-at", "-id"))
        if not (self.target or self.run_id or self.occurrence_id):
            changes = changes.filter(not_archived())
        return changes if self.kind else changes.exclude(kind=Kind.LATE)


StateWanted = StrEnum("StateWanted", [*ProblemState.__members__, "ALL"])  # type: ignore[misc]


class ProblemFilter(ProfileFilter):
    q: Annotated[Text | None, search_field("Search", "A name, address or CNAME", _LONGEST_QUERY)] = Field(
        default=None, max_length=_LONGEST_QUERY, description="Any part of the subject or the evidence."
    )
    target: _Target = None
    check: Annotated[CheckName | None, FilterLookup("check_name")] = None
    severity: SeverityName | None = None
    state: Annotated[
        StateWanted | None,
        FilterLookup(None, ignore_none=False),
        forms.ChoiceField(required=False, choices=[(each, each) for each in map(str, StateWanted)]),
    ] = Field(default=None, description="Without it, only the open ones.")
    tag: TagWanted = None
    owner: OwnerWanted = None

    def filter_q(self, text: str | None) -> Q:
        return containing(text and text.strip(), "subject", "evidence")

    def filter_severity(self, name: str | None) -> Q:
        return Q(severity=Severity[name.upper()]) if name else Q()

    def filter_state(self, state: str | None) -> Q:
        return Q() if state == "all" else in_state(state or ProblemState.OPEN)

    def problems(self) -> QuerySet[Problem]:
        """The worst first, and among those the newest."""
        return self.filter(every_problem()).filter(Q() if self.target else not_archived())


def every_problem() -> QuerySet[Problem]:
    return with_acceptance(Problem.objects.order_by("severity", "-opened_at", "subject", "id"))


def find_problem(problem_id: UUID) -> Problem:
    if problem := every_problem().filter(id=problem_id).first():
        return problem
    raise NotFound("There is no such problem.")
