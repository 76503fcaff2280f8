from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.http import QueryDict

from harvestview.lib.web.filters import FilterForm, choice_field
from schedules.filters import CoverageFilter
from schedules.reports import history
from schedules.reports.coverage import midnight


def _day_field(label: str) -> forms.DateField:
    latest = MaxValueValidator(date(2199, 12, 31))
    return forms.DateField(label=label, required=False, validators=[latest], widget=forms.DateInput({"type": "date"}))


class CoverageForm(FilterForm[CoverageFilter]):
    """It asks for whole days in the browser's zone, and includes the last."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(CoverageFilter, data)
        self.fields |= {
            "schedule_id": choice_field("Schedule", history.series_names().items()),
            "since": _day_field("From"),
            "until": _day_field("To"),
            "by": forms.ChoiceField(required=False, choices=[("", "Day"), ("week", "Week")]),
        }

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        since, until = given.get("since"), given.get("until")
        return given | {"since": since and midnight(since), "until": until and midnight(until + timedelta(days=1))}
