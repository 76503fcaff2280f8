"""The fields that say what a run does.

Here and in the forms that build on these, Django only reads what was typed. Whether it is enough, and allowed,
is for the request to say, as it does for the API and the commands.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, get_args

from django import forms
from django.http import QueryDict

from runs.engine import actions
from runs.engine.sources import Source, registry
from runs.forms.presets import PRESETS, Preset
from runs.recipes.editor import RecipeEditor
from runs.request import PriorityName, RunOptions
from runs.source_settings import engine_config


class _Names(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return True


class SourceChoice(NamedTuple):
    name: str
    source: Source | None
    is_chosen: bool


class ActionChoice(NamedTuple):
    box: forms.BoundField
    settings: list[forms.BoundField]


def activity_of(stored: Mapping[str, Any]) -> str:
    """The highest class of work in stored options, even if they are no longer valid."""
    known = [name for name in stored["sources"] if name in registry()]
    return max(RunOptions.model_construct(**{**stored, "sources": known}).activities, default="P0")


def _switch(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def _number(label: str, default: str, help_text: str) -> forms.IntegerField:
    widget = forms.NumberInput({"placeholder": default})
    return forms.IntegerField(label=label, help_text=help_text, required=False, widget=widget)


class _Words(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str] | None:
        return super().clean(value).replace(",", " ").split() or None


class _Lines(forms.CharField):
    widget = forms.Textarea({"rows": 3, "placeholder": "One on each line"})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str] | None:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()] or None


def _box(action: actions.Action) -> str:
    """The name of its checkbox. That is its switch, unless the switch is a number, such as a depth."""
    return action.name.replace("-", "_")


def _settings(action: actions.Action) -> list[str]:
    return [name for name in action.defaults if name != _box(action)]


def _action_fields() -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    for action in actions.registry().values():
        for name, default in action.defaults.items():
            declared = action.options.model_fields[name]
            label, help_text = action.label(name), declared.description or ""
            if name == action.switch:
                fields[_box(action)] = _switch(declared.title or name, f"{action.activity}. {help_text}")
                default, help_text = 1, ""
            kind = {bool: forms.BooleanField, list: _Lines}.get(type(default), forms.CharField)
            fields.setdefault(name, kind(label=label, help_text=help_text, required=False, initial=default))
    return fields


def _deadline_hint() -> str:
    lifting = (each for each in actions.registry().values() if each.lifts_deadline)
    titles = (f"\u201c{each.options.model_fields[each.switch].title or each.name}\u201d" for each in lifting)
    return f"If blank, a run with any of these has none: {', '.join(titles)}."


class OptionsForm(forms.Form):
    sources = _Names(required=False, initial=["crtsh"])
    # The recipe editor draws and reads this one. It is here to take the request's errors.
    pages = forms.Field(label="Page recipes", required=False, disabled=True)

    limit = _number("Results per source", "No limit", "With this many, a source asks for no further page.")
    start = _number("Offset", "0", "Where to start, if the provider has an offset.")
    source_workers = _number("Sources at once", "3", "How many are asked at the same time.")
    deadline_seconds = _number("Deadline in seconds", "1800", _deadline_hint())
    priority = forms.ChoiceField(
        required=False, choices=[(name, name.capitalize()) for name in get_args(PriorityName)], initial="normal"
    )
    dns_resolvers = _Words(
        label="DNS resolvers", required=False, help_text="Each as ip or ip:port. If blank, the system's."
    )
    no_deadline = _switch("No deadline")
    no_hosts = _switch("Drop hostname findings")
    proxies = _switch("Use the configured proxies")

    _RARELY_NEEDED = ("limit", "start", "source_workers", "deadline_seconds", "dns_resolvers")

    def __init__(self, data: QueryDict | None = None, *args: Any, **kwargs: Any) -> None:
        # Without JavaScript, a preset's button comes here to have its boxes ticked.
        if data and (preset := PRESETS.get(data.get("preset", ""))):
            data = data.copy()
            data.setlist("sources", list(preset.sources))
            for action in actions.registry().values():
                data[_box(action)] = "on" if action.switch in preset.switches else ""
        super().__init__(data, *args, **kwargs)

    def preset_choices(self) -> list[tuple[str, Preset, bool]]:
        """Each with its name, and whether exactly its boxes are ticked."""
        ticked = {*(self["sources"].value() or []), *(box.name for box in self.action_switches() if box.value())}
        return [(name, preset, ticked == {*preset.sources, *preset.switches}) for name, preset in PRESETS.items()]

    @staticmethod
    def initial_options(stored: Mapping[str, Any]) -> dict[str, Any]:
        initial = {name: value for name, value in stored.items() if name != "pages"}
        for action in actions.registry().values():
            initial[action.switch] = stored.get(action.switch) or 1
            initial[_box(action)] = bool(stored.get(action.switch))
        return initial | {"no_deadline": stored["deadline_seconds"] is None}

    def action_switches(self) -> list[forms.BoundField]:
        return [self[_box(action)] for action in actions.registry().values()]

    def action_choices(self) -> tuple[list[ActionChoice], list[ActionChoice], bool]:
        """Those to show first, the specialised ones, and whether any of the latter is ticked."""
        groups: tuple[list[ActionChoice], list[ActionChoice]] = [], []
        for action in actions.registry().values():
            groups[action.is_specialised].append(ActionChoice(self[_box(action)], [self[n] for n in _settings(action)]))
        return *groups, any(choice.box.value() for choice in groups[1])

    def options(self, editor: RecipeEditor, targets: Sequence[str]) -> dict[str, Any]:
        """The options as a request gives them. What is blank is left to its default, but a blank limit is none."""
        given = {name: self.cleaned_data.get(name) for name in OptionsForm.base_fields}
        for action in actions.registry().values():
            if given.pop(_box(action)):
                given[action.switch] = given.get(action.switch) or True
            else:
                # Its settings are hidden then, and some of them would switch it on.
                given |= dict.fromkeys(action.defaults)
        try:
            given["pages"] = editor.finish(targets)
        except ValueError as error:
            self.add_error("pages", str(error))
            # The request would only go on to miss the recipes.
            given["sources"] = given["sources"] or ["all"]
        unlimited = {"deadline_seconds": None} if given.pop("no_deadline") else {}
        return {"limit": None} | {name: value for name, value in given.items() if value not in (None, "")} | unlimited

    def source_choices(self) -> tuple[list[SourceChoice], list[SourceChoice]]:
        """Those to show first, and those that lack a key. One that is chosen is never tucked away or dropped."""
        chosen = self["sources"].value() or []
        first: list[SourceChoice] = []
        keyless: list[SourceChoice] = []
        config = engine_config()
        for name in dict.fromkeys([*registry(), *chosen]):
            source = registry().get(name)
            is_shown = name in chosen or (source and source.is_ready(config))
            (first if is_shown else keyless).append(SourceChoice(name, source, name in chosen))
        return first, keyless

    def has_hidden_errors(self) -> bool:
        return any(self[name].errors for name in self._RARELY_NEEDED)


OptionsForm.declared_fields.update(_action_fields())
