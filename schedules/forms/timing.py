"""The fields that say when a schedule is due."""

import calendar
import datetime as dt
from typing import Any, get_args
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from schedules.recurrence import Frequency, Timing, timezone_names

_USUAL_TIME = dt.time(9)
_START = ("start_date", "start_time", "timezone")


def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(timezone_names())]


class _LongSelect(forms.Select):
    template_name = "forms/_long_select.html"


class TimingForm(forms.Form):
    frequency = forms.ChoiceField(label="Repeats", choices=[(name, name.capitalize()) for name in get_args(Frequency)])
    interval = forms.IntegerField(label="Every", required=False, initial=1)
    cron = forms.CharField(
        label="Cron expression",
        required=False,
        help_text="Minute, hour, day, month, weekday.",
        widget=forms.TextInput({"placeholder": "0 9 * * MON", "class": "mono"}),
    )
    weekdays = forms.TypedMultipleChoiceField(
        label="On",
        required=False,
        coerce=int,
        choices=list(enumerate(calendar.day_abbr, 1)),
        help_text="With none ticked, on the weekday of the start.",
        widget=forms.CheckboxSelectMultiple,
    )
    start_date = forms.DateField(label="Starting on", widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    start_time = forms.TimeField(label="At", widget=forms.TimeInput({"type": "time"}, format="%H:%M"))
    timezone = forms.ChoiceField(label="Time zone", choices=_zones, widget=_LongSelect)

    @staticmethod
    def initial_timing(stored: Timing | None) -> dict[str, Any]:
        if stored is None:
            now = timezone.localtime()
            day = now.date() + dt.timedelta(days=now.time() >= _USUAL_TIME)
            zone = timezone.get_current_timezone_name()
            return {"frequency": "weekly", "start_date": day, "start_time": _USUAL_TIME, "timezone": zone}
        start = stored.start_at.astimezone(ZoneInfo(stored.timezone))
        clock = dt.time(start.hour, start.minute)
        return stored.model_dump() | {"start_date": start.date(), "start_time": clock}

    def timing(self) -> dict[str, Any]:
        """The timing as a request gives it, without the fields that do not apply to its frequency."""
        given = self.cleaned_data
        frequency = given.get("frequency")
        timing = {
            "frequency": frequency,
            "timezone": given.get("timezone"),
            "start_at": self._start(),
            "interval": None if frequency in ("once", "cron") else given.get("interval"),
            "weekdays": given.get("weekdays") if frequency == "weekly" else None,
            "cron": given.get("cron") if frequency == "cron" else None,
        }
        return {name: value for name, value in timing.items() if value is not None}

    def timing_names(self) -> dict[str, str]:
        """For `add_errors`: which field answers for the request's `start_at`."""
        return {"start_at": next((name for name in _START if name in self.errors), "start_date")}

    def _start(self) -> dt.datetime | None:
        day, clock, zone = typed = [self.cleaned_data.get(name) for name in _START]
        if day is None or clock is None or zone is None:
            return None
        if typed == [self.initial.get(name) for name in _START] and "start_at" in self.initial:
            # The fields cannot show its seconds, or which of two 02:30s it is.
            stored: dt.datetime = self.initial["start_at"]
            return stored
        start = dt.datetime.combine(day, clock, ZoneInfo(zone))
        if (start.utcoffset() or dt.timedelta()) < (start.replace(fold=1).utcoffset() or dt.timedelta()):
            # Moving it past the gap would move every later occurrence too.
            self.add_error("start_date", f"The clocks skip {clock:%H:%M} on this day. Start on another.")
        return start


def first_times(timing: Timing, *, is_new: bool, has_fired: bool) -> list[dt.datetime]:
    """The next five times at which a schedule would be due if it were saved now. The first may be past."""
    now = timezone.now()
    if is_new or (timing.frequency == "once" and not has_fired):
        return [timing.first(), *timing.upcoming(max(timing.first(), now), 4)]
    return timing.upcoming(now, 5)
