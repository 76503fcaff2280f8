"""The schedule form, put together from its parts."""

from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.http import HttpRequest

from runs.engine.actions import finding_types
from runs.forms.options import OptionsForm
from runs.forms.presets import PRESETS
from runs.inventory.checks import Severity
from runs.recipes.editor import RecipeEditor
from schedules.alerts.models import Channel
from schedules.forms.differences import target_differences
from schedules.forms.targets import TargetsForm
from schedules.forms.timing import TimingForm
from schedules.models import Schedule
from schedules.request import AlertChoice, ScheduleRequest


class ScheduleForm(OptionsForm, TimingForm, TargetsForm):
    name = forms.CharField(required=False, widget=forms.TextInput({"placeholder": "Weekly check of our domains"}))
    overlap_policy = forms.ChoiceField(
        label="If the previous batch is still going",
        choices=[("skip", "Skip the occurrence"), ("queue", "Queue behind it")],
        initial="skip",
        widget=forms.RadioSelect,
    )
    paused = forms.BooleanField(label="Create it paused", required=False)
    run_now = forms.BooleanField(label="Run the first check now", required=False, initial=True)
    # Tells a form that is sent twice from two forms that were filled in alike.
    form_id = forms.UUIDField(required=False, initial=uuid4, widget=forms.HiddenInput)
    channels = forms.MultipleChoiceField(label="Send to", required=False, widget=forms.CheckboxSelectMultiple)
    types = forms.MultipleChoiceField(
        label="About changes in",
        required=False,
        choices=[(name, each.label) for name, each in finding_types().items() if each.is_asset],
        widget=forms.CheckboxSelectMultiple,
    )
    sampled = forms.BooleanField(label="Also what only a random sampler saw", required=False)
    min_severity = forms.TypedChoiceField(
        label="About problems that are",
        required=False,
        empty_value=AlertChoice().min_severity,
        choices=[(name, f"{name} or worse" if index else name) for index, name in enumerate(Severity.labels)],
    )

    field_order = ["name", "targets"]

    def __init__(self, request: HttpRequest, schedule: Schedule | None) -> None:
        data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        names = list(Channel.objects.values_list("name", flat=True))
        super().__init__(data, files, initial=self._saved(schedule) if schedule else self._suggested(names))
        self._schedule = schedule
        self.fields["channels"].choices = [(name, name) for name in names]  # type: ignore[attr-defined]
        if not (schedule or data):
            self.fields["timezone"].widget.attrs["data-browser-zone"] = True

    def _suggested(self, channels: list[str]) -> dict[str, Any]:
        preset = PRESETS["recommended"]
        return {
            **AlertChoice().model_dump(),
            # Among several, a guess could tell the wrong people.
            "channels": channels if len(channels) == 1 else [],
            **self.initial_timing(None),
            "sources": list(preset.sources),
            **dict.fromkeys(preset.switches, True),
        }

    def _saved(self, schedule: Schedule) -> dict[str, Any]:
        revision = schedule.revision
        return {
            "name": revision.name,
            "targets": "\n".join(revision.targets),
            "overlap_policy": revision.overlap_policy,
            **revision.alerts,
            **self.initial_timing(revision.recurrence),
            **self.initial_options(revision.run),
        }

    def schedule_id(self, wanted: ScheduleRequest) -> UUID:
        """The same for a second click, and another if someone goes back and changes the form."""
        return uuid5(self.cleaned_data["form_id"] or uuid4(), wanted.model_dump_json())

    def target_changes(self) -> list[str]:
        """In a list of thousands, a slip of the keyboard would otherwise go unseen."""
        return target_differences(self._schedule.revision.targets, self.taken) if self._schedule else []

    def body(self, editor: RecipeEditor) -> dict[str, Any]:
        """What was typed, as a request gives it, without the authorization."""
        self.full_clean()
        self.check_list()
        given = self.cleaned_data
        return {
            "name": given.get("name", ""),
            "targets": self.taken,
            "run": self.options(editor, self.taken),
            "timing": self.timing(),
            # Editing must not undo a pause, which someone else may have made while the form was open.
            "enabled": self._schedule.enabled if self._schedule else not given["paused"],
            "overlap_policy": given.get("overlap_policy"),
            "alerts": {name: given[name] for name in AlertChoice.model_fields if name in given},
        }
