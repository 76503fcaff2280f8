"""The schedule form, put together from its parts."""

from typing import Any

from django import forms
from django.http import HttpRequest

from runs.engine.actions import finding_types
from runs.forms.options import OptionsForm
from runs.recipes.editor import RecipeEditor
from schedules.alerts.models import Channel
from schedules.forms.differences import target_differences
from schedules.forms.targets import TargetsForm
from schedules.forms.timing import TimingForm
from schedules.models import Schedule
from schedules.request import AlertChoice


class ScheduleForm(OptionsForm, TimingForm, TargetsForm):
    name = forms.CharField(required=False, widget=forms.TextInput({"placeholder": "Weekly check of our domains"}))
    overlap_policy = forms.ChoiceField(
        label="If the previous batch is still going",
        choices=[("skip", "Skip the occurrence"), ("queue", "Queue behind it")],
        initial="skip",
        widget=forms.RadioSelect,
    )
    paused = forms.BooleanField(label="Create it paused", required=False)
    channels = forms.MultipleChoiceField(label="Send to", required=False, widget=forms.CheckboxSelectMultiple)
    types = forms.MultipleChoiceField(
        label="About changes in",
        required=False,
        choices=[(name, each.label) for name, each in finding_types().items()],
        widget=forms.CheckboxSelectMultiple,
    )
    sampled = forms.BooleanField(label="Also what only a random sampler saw", required=False)

    field_order = ["name", "targets"]

    def __init__(self, request: HttpRequest, schedule: Schedule | None) -> None:
        data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        super().__init__(data, files, initial=self._initial(schedule))
        self._schedule = schedule
        names = Channel.objects.values_list("name", flat=True)
        self.fields["channels"].choices = [(name, name) for name in names]  # type: ignore[attr-defined]
        if not (schedule or data):
            self.fields["timezone"].widget.attrs["data-browser-zone"] = True

    def _initial(self, schedule: Schedule | None) -> dict[str, Any]:
        if schedule is None:
            return AlertChoice().model_dump() | self.initial_timing(None)
        revision = schedule.revision
        return {
            "name": revision.name,
            "targets": "\n".join(revision.targets),
            "overlap_policy": revision.overlap_policy,
            **revision.alerts,
            **self.initial_timing(revision.recurrence),
            **self.initial_options(revision.run),
        }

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
