from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict

from harvestview.lib.web.filters import FilterForm, choice_field, day_field
from schedules.filters import CoverageFilter
from schedules.reports import history
from schedules.reports.coverage import midnight


class CoverageForm(FilterForm[CoverageFilter]):
    """It asks for whole days in the browser's zone, and includes the last."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(CoverageFilter, data)
        self.fields |= {
            "schedule_id": choice_field("Schedule", history.series_names().items()),
            "since": day_field("From"),
            "until": day_field("To"),
            "by": forms.ChoiceField(required=False, choices=[("", "Day"), ("week", "Week")]),
        }

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        since, until = given.get("since"), given.get("until")
        return given | {"since": since and midnight(since), "until": until and midnight(until + timedelta(days=1))}
