from datetime import timedelta
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict

from harvestview.lib.web.filters import Filter, FilterForm, choice_field, day_field
from schedules.filters import CoverageFilter
from schedules.reports import history
from schedules.reports.coverage import midnight

_Filter = TypeVar("_Filter", bound=Filter)


class PeriodForm(FilterForm[_Filter]):
    """It asks for whole days in the browser's zone, and includes the last."""

    def __init__(self, schema: type[_Filter], data: QueryDict) -> None:
        super().__init__(schema, data)
        self.fields |= {"since": day_field("From"), "until": day_field("To")}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        since, until = given.get("since"), given.get("until")
        return given | {"since": since and midnight(since), "until": until and midnight(until + timedelta(days=1))}


class CoverageForm(PeriodForm[CoverageFilter]):
    def __init__(self, data: QueryDict) -> None:
        super().__init__(CoverageFilter, data)
        self.fields |= {
            "schedule_id": choice_field("Schedule", history.series_names().items()),
            "by": forms.ChoiceField(required=False, choices=[("", "Day"), ("week", "Week")]),
        }
