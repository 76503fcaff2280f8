"""Filters by what people have said, for the lists of any app."""

from typing import Annotated

from django.db.models import Q
from pydantic import Field

from harvestview.lib.fields import Text
from harvestview.lib.web.filters import Filter, TargetName, containing, search_field
from runs.triage import profiles

TagWanted = Annotated[
    Text | None,
    search_field("Tag"),
    Field(max_length=1100, description="A tag of the target. Of several with commas between them, one is enough."),
]
OwnerWanted = Annotated[Text | None, search_field("Owner"), Field(description="The target's owner, in full.")]


class ProfileFilter(Filter):
    """A subclass declares `tag: TagWanted` and `owner: OwnerWanted`, where its form is to show them."""

    def filter_tag(self, tags: str | None) -> Q:
        return profiles.tagged(tags) if tags else Q()

    def filter_owner(self, owner: str | None) -> Q:
        return profiles.owned_by(owner) if owner else Q()


class MuteFilter(Filter):
    q: Annotated[Text | None, search_field("Search", "A pattern or a note")] = Field(
        None, description="Any part of the pattern or the note."
    )
    target: Annotated[TargetName | None, search_field("Target", "example.com")] = Field(
        None, description="Those for this target, and those for every target."
    )

    def filter_q(self, text: str | None) -> Q:
        return containing(text, "pattern", "note")

    def filter_target(self, target: str | None) -> Q:
        return Q(target__in=[target, ""])
