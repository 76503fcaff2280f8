"""Which assets or changes someone wants, in the pages, the API or a command."""

import re
from datetime import UTC, datetime
from typing import Annotated
from uuid import UUID

from django.db.models import QuerySet
from ninja import Schema
from pydantic import AfterValidator, BeforeValidator, Field

from harvestview.lib.fields import Text
from harvestview.lib.web.api import BLANK_IS_NONE, TargetFilter
from runs.inventory import search
from runs.inventory.models import Asset, Change
from runs.inventory.state import Kind, State

LONGEST_QUERY = 300


def _restore_plus(value: object) -> object:
    """A time copied from a reply into a query string arrives with a space for the plus of its offset."""
    return re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", value) if isinstance(value, str) else value


def _in_utc(moment: datetime) -> datetime:
    if not 1900 <= moment.year <= 9000:
        raise ValueError("The year must be from 1900 to 9000")
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)


_Moment = Annotated[datetime, BeforeValidator(_restore_plus), AfterValidator(_in_utc)]


class AssetFilter(Schema):
    target: TargetFilter = ""
    type: Text = ""
    state: Annotated[State | None, BLANK_IS_NONE] = None
    q: Text = Field(default="", max_length=LONGEST_QUERY, description="Any part of a value, in Unicode or punycode.")

    def assets(self) -> QuerySet[Asset]:
        """By target, type and value."""
        given = {"target": self.target, "type": self.type, "state": self.state and self.state.value}
        exact = {name: value for name, value in given.items() if value}
        assets = search.matching(self.q, exact) if self.q.strip() else Asset.objects.filter(**exact)
        return assets.order_by("target", "type", "value")


class ChangeFilter(Schema):
    target: TargetFilter = ""
    kind: Annotated[Kind | None, BLANK_IS_NONE] = None
    type: Text = ""
    since: Annotated[_Moment | None, BLANK_IS_NONE] = Field(
        default=None, description="At or after. UTC if it has no offset."
    )
    until: Annotated[_Moment | None, BLANK_IS_NONE] = Field(default=None, description="Before.")
    run_id: Annotated[UUID | None, BLANK_IS_NONE] = None
    schedule_id: Annotated[UUID | None, BLANK_IS_NONE] = None
    occurrence_id: Annotated[UUID | None, BLANK_IS_NONE] = None

    def changes(self) -> QuerySet[Change]:
        """Newest first, and a run's by type and value."""
        conditions = {
            "target": self.target,
            "kind": self.kind and self.kind.value,
            "type": self.type,
            "at__gte": self.since,
            "at__lt": self.until,
            "run_id": self.run_id,
            "series": self.schedule_id,
            "batch": self.occurrence_id,
        }
        changes = Change.objects.filter(**{name: value for name, value in conditions.items() if value})
        return changes.order_by("-at", "-id")
