"""Which runs or evidence someone wants. `q` finds any part of a name, and `target` a whole one."""

from typing import Annotated

from django.db.models import Q
from ninja import FilterLookup
from pydantic import Field

from harvestview.lib.web.filters import Filter, TargetName, choice_field, containing, search_field
from runs.models import EvidenceStatus, Resolution, Run, Status

_KINDS = {
    "batch": Q(batch__gt=""),
    "single": Q(batch="", trial=False, origin=Run.Origin.LOCAL),
    "trial": Q(trial=True),
    "imported": Q(origin=Run.Origin.IMPORTED),
}
_KIND_LABELS = {"batch": "Scheduled", "single": "Single", "trial": "Recipe trial", "imported": "Imported"}
_SEARCHED_DETAILS = ("title", "server", "dns__0__cname_chain", "organization", "asn", "services")
_ANSWERS = {
    "resolved": "Resolved",
    "wildcard": "Wildcard match",
    "dangling": "Dangling CNAME",
    "nxdomain": "No such name",
    "no-data": "No address",
    "error": "No answer",
}


class RunFilter(Filter):
    target: TargetName | None = None
    status: Status | None = None
    evidence_status: EvidenceStatus | None = None
    origin: Run.Origin | None = None


class RunSearch(Filter):
    q: Annotated[str | None, search_field("Search", "Any part of a target")] = None
    target: Annotated[TargetName | None, search_field("Target", "A whole name")] = None
    status: Status | None = None
    evidence_status: Annotated[str | None, choice_field("Evidence", EvidenceStatus.choices)] = None
    kind: Annotated[str | None, choice_field("Kind", _KIND_LABELS.items())] = None

    def filter_q(self, text: str | None) -> Q:
        return containing(text, "target")

    def filter_kind(self, kind: str | None) -> Q:
        return _KINDS.get(kind or "", Q())


class FindingFilter(Filter):
    type: str | None = None
    q: Annotated[str | None, FilterLookup("value__icontains")] = Field(None, description="Text that the value holds.")


class FindingSearch(Filter):
    q: Annotated[str | None, search_field("Search")] = None
    type: str | None = None

    def filter_q(self, text: str | None) -> Q:
        return containing(text, "value")


class RecordSearch(Filter):
    q: Annotated[str | None, search_field("Search")] = None

    def filter_q(self, text: str | None) -> Q:
        return containing(text, "value", "details__fields")


class CheckSearch(Filter):
    q: Annotated[str | None, search_field("Search")] = None

    def filter_q(self, text: str | None) -> Q:
        return containing(text, "value", *(f"details__{key}" for key in _SEARCHED_DETAILS))


class ResolutionSearch(Filter):
    q: Annotated[str | None, search_field("Search", "A name or an address")] = None
    answer: Annotated[str | None, choice_field("Answer", _ANSWERS.items())] = None

    def filter_q(self, text: str | None) -> Q:
        return containing(text, "name", "a", "aaaa", "cname")

    def filter_answer(self, answer: str | None) -> Q:
        return Q(status=answer) if answer in (None, *Resolution.Status.values) else Q((answer, True))
