"""The filters of the lists. Their fields are named as in `runs.inventory.filters`, which does the filtering."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict
from django.utils import timezone

from runs.inventory.filters import LONGEST_QUERY, AssetFilter, ChangeFilter
from runs.inventory.state import Kind, State

_ANY = ("", "Any")
_TYPES = ("hostname", "ip", "email", "url", "asn", "breach", "record")


def _target_field() -> forms.CharField:
    return forms.CharField(required=False, max_length=300, widget=forms.SearchInput({"placeholder": "example.com"}))


def _day_field(label: str) -> forms.DateField:
    limits = [MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(2200, 12, 31))]
    return forms.DateField(label=label, required=False, validators=limits, widget=forms.DateInput({"type": "date"}))


class _Filters(forms.Form):
    def offer(self, name: str, choices: Mapping[str, str], otherwise: str = "") -> None:
        """Makes a field a list to choose from. A value in the query string stays, though it is not on offer."""
        asked = self.data.get(name, "")
        extra = [(asked, otherwise or asked)] if asked and asked not in choices else []
        self.fields[name].widget = forms.Select(choices=[_ANY, *choices.items(), *extra])


class AssetFilters(_Filters):
    q = forms.CharField(
        label="Search",
        required=False,
        max_length=LONGEST_QUERY,
        widget=forms.SearchInput({"placeholder": "Any part of a value", "autocomplete": "off"}),
    )
    target = _target_field()
    type = forms.CharField(required=False)
    state = forms.ChoiceField(required=False, choices=[_ANY, *((state.value, state.value) for state in State)])

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.offer("type", {name: name for name in _TYPES})

    def wanted(self) -> AssetFilter | None:
        return AssetFilter(**self.cleaned_data) if self.is_valid() else None


class ChangeFilters(_Filters):
    target = _target_field()
    schedule_id = forms.UUIDField(label="Schedule", required=False)
    kind = forms.ChoiceField(required=False, choices=[_ANY, *((kind.value, kind.value) for kind in Kind)])
    type = forms.CharField(required=False)
    since = _day_field("From")
    until = _day_field("To")
    occurrence_id = forms.UUIDField(required=False, widget=forms.HiddenInput)
    run = forms.UUIDField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict, series_names: Mapping[str, str]) -> None:
        super().__init__(data)
        self.offer("type", {name: name for name in _TYPES})
        self.offer("schedule_id", series_names, otherwise="A deleted schedule")

    def wanted(self) -> ChangeFilter | None:
        if not self.is_valid():
            return None
        given: dict[str, Any] = dict(self.cleaned_data)
        since, until = given.pop("since"), given.pop("until")
        return ChangeFilter(
            run_id=given.pop("run"),
            since=since and _start_of(since),
            until=until and _start_of(until + timedelta(days=1)),
            **given,
        )


def _start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_current_timezone())
