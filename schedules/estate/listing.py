"""The list of targets. They lie in two databases, so names are chosen and sorted in memory, and only a page is read."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any
from uuid import UUID

from django import forms
from django.db.models import Count, Q, QuerySet
from pydantic import Field

from harvestview.lib.bulk import chunks
from harvestview.lib.errors import NotFound
from harvestview.lib.fields import Text
from harvestview.lib.messages import listed
from harvestview.lib.search import stored_spelling
from harvestview.lib.spreadsheet import csv_lines
from harvestview.lib.web.api import Reply, Time
from harvestview.lib.web.filters import Filter, containing, search_field
from runs.inventory import export, liveness
from runs.inventory.models import Asset, Problem, Target
from runs.triage import profiles
from runs.triage.filters import OwnerWanted, TagWanted
from runs.triage.models import Profile, Tag, Verdict
from runs.triage.states import ProblemState, in_state
from schedules.filters import TargetSearch
from schedules.models import Schedule


class ListedIn(Reply):
    schedule_id: UUID
    name: str
    enabled: bool


class TargetReply(Reply):
    target: str
    owner: str | None
    tags: list[str]
    note: str | None
    archived: bool
    schedules: list[ListedIn]
    live: int = Field(description="Hostnames that are live.")
    assets: int = Field(description="Of every type and state.")
    open_problems: int
    unreviewed: int
    last_complete_at: Time | None = Field(description="The end of the last run that left nothing unanswered.")

    def flat(self) -> dict[str, object]:
        return dict(self) | {"tags": ", ".join(self.tags), "schedules": ", ".join(each.name for each in self.schedules)}


def _per_target(rows: QuerySet[Any]) -> QuerySet[Any]:
    return rows.values_list("target").annotate(count=Count("*"))  # type: ignore[no-any-return]


def _inventory(column: Any, names: list[str] | None) -> QuerySet[Any]:
    return Target.objects.filter(_of(names, "name")).values_list("name", column)


def _of(names: list[str] | None, column: str = "target") -> Q:
    return Q() if names is None else Q(**{f"{column}__in": names})


# Each gives pairs of a target and its figure, for these targets or for all.
_FIGURES: dict[str, Callable[[list[str] | None], QuerySet[Any]]] = {
    "live": lambda names: _inventory(liveness.counts()["live"], names),
    "assets": lambda names: _per_target(Asset.objects.filter(_of(names))),
    "open_problems": lambda names: _per_target(Problem.objects.filter(_of(names), in_state(ProblemState.OPEN))),
    "unreviewed": lambda names: _per_target(Asset.objects.filter(_of(names), review=Verdict.UNREVIEWED)),
    "last_complete_at": lambda names: _inventory("complete_at", names),
}
SORTABLE = ("target", "owner", "live", "open_problems", "unreviewed", "last_complete_at")
Order = StrEnum("Order", {sign + name: sign + name for name in SORTABLE for sign in ("", "-")})  # type: ignore[misc]


class Estate:
    """Every target that a schedule lists, a run has checked or someone has described."""

    @cached_property
    def schedules(self) -> dict[str, list[ListedIn]]:
        """For each target that is on any."""
        found = defaultdict[str, list[ListedIn]](list)
        rows = Schedule.objects.order_by("name", "id").values_list("id", "name", "enabled", "revision__targets")
        for id, name, enabled, targets in rows:
            schedule = ListedIn(schedule_id=id, name=name, enabled=enabled)
            for target in targets:
                found[target].append(schedule)
        return dict(found)

    @cached_property
    def names(self) -> set[str]:
        checked, described = Target.objects.values_list("name"), Profile.objects.values_list("target")
        return {*self.schedules, *(name for (name,) in checked.union(described, all=True))}

    def find(self, names: Sequence[str]) -> list[str]:
        """As they are stored."""
        spelled = list(dict.fromkeys(map(stored_spelling, names)))
        if unknown := [name for name in spelled if name not in self.names]:
            raise NotFound(f"There is no target {listed(unknown, 5)}.")
        return spelled

    def rows(self, names: Sequence[str]) -> Iterator[TargetReply]:
        blank = profiles.ProfileRequest().model_dump()
        for some in chunks(names):
            described, figures = profiles.read(some), {name: dict(read(some)) for name, read in _FIGURES.items()}
            for target in some:
                row = {name: None if value == "" else value for name, value in described.get(target, blank).items()}
                row |= {name: of.get(target, None if name.endswith("_at") else 0) for name, of in figures.items()}
                yield TargetReply(target=target, schedules=self.schedules.get(target, []), **row)

    def row(self, name: str) -> TargetReply:
        return next(self.rows(self.find([name])))

    def file(self, names: Sequence[str], extension: str) -> Iterator[str]:
        """As CSV, its owners, tags and notes can be imported again."""
        if extension == "json":
            return export.of_replies(TargetReply, self.rows(names), extension)
        return csv_lines(list(TargetReply.model_fields), (list(row.flat().values()) for row in self.rows(names)))


class TargetFilter(Filter):
    q: Annotated[Text | None, search_field("Search", "A name, owner, tag or note")] = Field(
        None, max_length=300, description="Any part of a name, owner, tag or note."
    )
    tag: TagWanted = None
    owner: OwnerWanted = None
    schedule_id: UUID | None = None
    scheduled: Annotated[
        bool | None,
        forms.ChoiceField(required=False, choices=[("", "Any"), ("true", "On a schedule"), ("false", "On none")]),
    ] = Field(None, description="true or false: whether any schedule lists it.")
    archived: Annotated[
        bool | None, forms.ChoiceField(label="Show", required=False, choices=[("", "In use"), ("true", "Archived")])
    ] = Field(None, description="true gives the archived ones, which are otherwise left out.")
    sort: Annotated[Order | None, forms.CharField(required=False, widget=forms.HiddenInput)] = Field(
        None, description="A minus puts the greatest first. Default: target."
    )

    def names(self, estate: Estate) -> list[str]:
        archived = set(Profile.objects.filter(archived=True).values_list("target", flat=True))
        names = profiles.among(archived if self.archived else estate.names - archived, self.tag, self.owner)
        if self.scheduled is not None:
            names = {name for name in names if (name in estate.schedules) == self.scheduled}
        if self.schedule_id:
            on = estate.schedules
            names = {name for name in names if any(each.schedule_id == self.schedule_id for each in on.get(name, ()))}
        if text := (self.q or "").strip():
            tagged = Q(target__in=Tag.objects.filter(name__contains=text.lower()).values("target"))
            is_said = containing(text, "owner", "note") | tagged
            if not text.isascii():  # See `owned_by`.
                is_said |= Q(owner__iregex=re.escape(text)) | Q(note__iregex=re.escape(text))
            said = Profile.objects.filter(is_said).values_list("target", flat=True)
            names &= {*TargetSearch(q=text).among(names), *said}
        return self._sorted(sorted(names))

    def _sorted(self, names: list[str]) -> list[str]:
        order = str(self.sort or "target")
        column, is_reversed = order.removeprefix("-"), order.startswith("-")
        if column == "target":
            return names[::-1] if is_reversed else names
        if column == "owner":
            values = {name: owner.casefold() for name, owner in Profile.objects.values_list("target", "owner")}
        else:
            values = dict(_FIGURES[column](None))
        # A target that has never had a complete check has gone without for longest.
        lacking = [name for name in names if not values.get(name)]
        having = sorted((name for name in names if values.get(name)), key=values.__getitem__, reverse=is_reversed)
        return having + lacking if is_reversed or column == "owner" else lacking + having
