"""Which assets or changes someone wants, in the pages, the API or a command."""

from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from ninja import FilterLookup
from pydantic import Field

from harvestview.lib.fields import Moment, Text
from harvestview.lib.web.filters import Filter, TargetName, search_field
from runs.inventory import search
from runs.inventory.models import Asset, Change
from runs.inventory.state import Kind, State

_LONGEST_QUERY = 300


_Target = Annotated[TargetName | None, search_field("Target", "example.com")]
_Type = Annotated[Text | None, Field(description="Such as hostname, ip, email or record.")]


class AssetFilter(Filter):
    q: Annotated[Text | None, search_field("Search", "Any part of a value", _LONGEST_QUERY, autocomplete="off")] = (
        Field(default=None, max_length=_LONGEST_QUERY, description="Any part of a value, in Unicode or punycode.")
    )
    target: _Target = None
    type: _Type = None
    state: State | None = None

    def assets(self) -> QuerySet[Asset]:
        """By target, type and value."""
        exact = self.model_dump(exclude={"q"}, exclude_none=True)
        assets = search.matching(self.q, exact) if self.q and self.q.strip() else Asset.objects.filter(**exact)
        return assets.order_by("target", "type", "value")


class ChangeFilter(Filter):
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

    def changes(self) -> QuerySet[Change]:
        """Newest first, and a run's by type and value."""
        changes = self.filter(Change.objects.order_by("-at", "-id"))
        return changes if self.kind else changes.exclude(kind=Kind.LATE)
