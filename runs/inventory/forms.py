"""The forms that accept problems and add mutes, and those above the lists of assets and changes."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from harvestview.lib.web.filters import FilterForm, day_field
from runs.engine.actions import finding_types
from runs.inventory.filters import AssetFilter, ChangeFilter
from runs.inventory.state import Kind
from runs.triage.mutes import LONGEST_PATTERN, MuteRequest
from runs.triage.operations import LONGEST_NOTE, AcceptRequest

_KINDS = [("", "Any but late"), *((kind.value, kind.value) for kind in Kind)]


def _offer(form: forms.Form, name: str, choices: Mapping[str, str], otherwise: str = "") -> None:
    """Makes a field a list to choose from. A value in the query string stays, though it is not on offer."""
    asked = form.data.get(name, "")
    extra = [(asked, otherwise or asked)] if asked and asked not in choices else []
    form.fields[name].widget = forms.Select(choices=[("", "Any"), *choices.items(), *extra])


class AssetFilters(FilterForm[AssetFilter]):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(AssetFilter, data)
        _offer(self, "type", {name: name for name, each in finding_types().items() if each.is_asset})


class ChangeFilters(FilterForm[ChangeFilter]):
    """It asks for whole days in the browser's zone, and links to it say `run` for `run_id`."""

    def __init__(self, data: QueryDict, series_names: Mapping[str, str]) -> None:
        super().__init__(ChangeFilter, data)
        del self.fields["run_id"]
        self.fields |= {
            name: forms.UUIDField(required=False, widget=forms.HiddenInput) for name in ("occurrence_id", "run")
        }
        self.fields |= {"since": day_field("From"), "until": day_field("To")}
        self.fields["schedule_id"] = forms.UUIDField(label="Schedule", required=False)
        _offer(self, "type", {name: name for name, each in finding_types().items() if each.is_asset})
        self.fields["kind"] = forms.ChoiceField(required=False, choices=_KINDS)
        _offer(self, "schedule_id", series_names, otherwise="A deleted schedule")

    def clean(self) -> dict[str, Any]:
        since, until, run = map(self.cleaned_data.get, ("since", "until", "run"))
        span = {"since": since and _start_of(since), "until": until and _start_of(until + timedelta(days=1))}
        return self.cleaned_data | span | {"run_id": run}


class AcceptForm(forms.Form):
    note = forms.CharField(label="Why it needs no fixing", max_length=LONGEST_NOTE)
    until = day_field("Open it again on", "Optional.")

    def terms(self) -> AcceptRequest:
        until = self.cleaned_data["until"]
        return AcceptRequest(note=self.cleaned_data["note"], until=until and _start_of(until))


class MuteForm(forms.Form):
    pattern = forms.CharField(
        max_length=LONGEST_PATTERN,
        widget=forms.TextInput({"class": "mono", "spellcheck": "false"}),
        help_text="It must match a whole name. * stands for any text, dots included, and ? for one character.",
    )
    target = forms.CharField(required=False, help_text="Leave it empty for every target.")
    note = forms.CharField(required=False, max_length=LONGEST_NOTE)
    until = day_field("End it on", "Optional.")

    def request(self) -> MuteRequest:
        until = self.cleaned_data["until"]
        return MuteRequest.model_validate(self.cleaned_data | {"until": until and _start_of(until)})


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())
