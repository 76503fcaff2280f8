"""The search forms above a list of runs and above a run's evidence."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from harvestview.lib.targets import search_forms
from runs.models import EvidenceStatus, Finding, Resolution, Run, Status


def search_field(label: str, placeholder: str = "") -> forms.CharField:
    widget = forms.SearchInput({"placeholder": placeholder})
    return forms.CharField(label=label, required=False, max_length=300, widget=widget)


def choice_field(label: str, choices: Iterable[tuple[str, str]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", "Any"), *choices])


def containing(text: str, *columns: str) -> Q:
    """Finds an international name by either of its spellings. Without text it finds everything."""
    found = Q()
    for spelling in filter(None, {text, *search_forms(text)}):
        for column in columns:
            found |= Q(**{f"{column}__icontains": spelling})
    return found


class RunFilters(forms.Form):
    _KINDS = {
        "batch": Q(batch__gt=""),
        "single": Q(batch="", trial=False, origin=Run.Origin.LOCAL),
        "trial": Q(trial=True),
        "imported": Q(origin=Run.Origin.IMPORTED),
    }

    target = search_field("Target", "Any part of a name")
    status = choice_field("Status", Status.choices)
    evidence_status = choice_field("Evidence", EvidenceStatus.choices)
    kind = choice_field(
        "Kind", [("batch", "Scheduled"), ("single", "Single"), ("trial", "Recipe trial"), ("imported", "Imported")]
    )

    def apply(self, runs: QuerySet[Run]) -> QuerySet[Run]:
        if not self.is_valid():
            return runs.none()
        given = self.cleaned_data
        exact = {name: given[name] for name in ("status", "evidence_status") if given[name]}
        return runs.filter(containing(given["target"], "target"), self._KINDS.get(given["kind"], Q()), **exact)


class RecordFilters(forms.Form):
    q = search_field("Search")

    def apply(self, records: QuerySet[Finding]) -> QuerySet[Finding]:
        if not self.is_valid():
            return records.none()
        return records.filter(containing(self.cleaned_data["q"], "value", "details__fields"))


class FindingFilters(forms.Form):
    q = search_field("Search")

    def __init__(self, data: Any, counts: dict[str, int]) -> None:
        super().__init__(data)
        self.fields["type"] = choice_field("Type", [(type, f"{type} ({count:,})") for type, count in counts.items()])

    def apply(self, findings: QuerySet[Finding]) -> QuerySet[Finding]:
        if not self.is_valid():
            return findings.none()
        if type := self.cleaned_data["type"]:
            findings = findings.filter(type=type)
        return findings.filter(containing(self.cleaned_data["q"], "value"))


class ResolutionFilters(forms.Form):
    q = search_field("Search", "A name or an address")
    answer = choice_field(
        "Answer",
        [
            ("resolved", "Resolved"),
            ("wildcard", "Wildcard match"),
            ("dangling", "Dangling CNAME"),
            ("nxdomain", "No such name"),
            ("no-data", "No address"),
            ("error", "No answer"),
        ],
    )

    def apply(self, resolutions: QuerySet[Resolution]) -> QuerySet[Resolution]:
        if not self.is_valid():
            return resolutions.none()
        if answer := self.cleaned_data["answer"]:
            resolutions = resolutions.filter(
                **{"status": answer} if answer in Resolution.Status.values else {answer: True}
            )
        return resolutions.filter(containing(self.cleaned_data["q"], "name", "a", "aaaa", "cname"))
