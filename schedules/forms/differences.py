"""What a replacement changes, in words."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from zoneinfo import ZoneInfo

from pydantic.fields import FieldInfo

from harvestview.lib.messages import listed
from runs.request import RunOptions
from schedules.models import Revision
from schedules.request import AlertChoice


def differences(old: Revision, new: Revision, most: int = 5) -> list[str]:
    """Of a list that has changed, it names at most `most` entries."""
    sentences = [*target_differences(old.targets, new.targets, most)]
    before, after = _settings(old), _settings(new)
    for what, value in after.items():
        if isinstance(value, list) and isinstance(before[what], list):
            sentences += _list_differences(what, before[what], value)
        elif value != before[what]:
            sentences.append(f"{what}: from {_words(before[what])} to {_words(value)}.")
    return [*sentences, *_recipe_differences(old.run["pages"], new.run["pages"])]


def target_differences(old: Iterable[object], new: Iterable[object], most: int = 5) -> list[str]:
    before, after = set(map(str, old)), set(map(str, new))
    return [
        f"{verb} {listed(sorted(targets), most)}."
        for verb, targets in (("Added", after - before), ("Removed", before - after))
        if targets
    ]


def _list_differences(what: str, old: Iterable[object], new: Iterable[object]) -> list[str]:
    return [f"{what}: {each[0].lower()}{each[1:]}" for each in target_differences(old, new, 100)]


def _settings(revision: Revision) -> dict[str, Any]:
    timing = revision.recurrence
    settings = {
        "Name": f"“{revision.name}”",
        "Timing": f"“{timing.describe()}”",
        "Starting on": f"{timing.start_at.astimezone(ZoneInfo(timing.timezone)):%Y-%m-%d %H:%M %Z}",
        "Overlap policy": revision.overlap_policy,
    }
    # Recipes hold secrets, so they are compared apart.
    options = {name: field for name, field in RunOptions.model_fields.items() if name != "pages"}
    alerts = _labelled(AlertChoice.model_fields, revision.alerts)
    return settings | _labelled(options, revision.run) | {f"Alerts, {what.lower()}": alerts[what] for what in alerts}


def _labelled(fields: Mapping[str, FieldInfo], stored: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name.replace("_", " ").capitalize(): stored.get(name, field.get_default(call_default_factory=True))
        for name, field in fields.items()
    }


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        value = listed(list(map(str, value)))
    return "none" if value in (None, "") else str(value)


def _recipe_differences(old: list[dict[str, Any]], new: list[dict[str, Any]]) -> Iterator[str]:
    before, after = ({recipe["name"]: recipe for recipe in recipes} for recipes in (old, new))
    yield from _list_differences("Recipes", before, after)
    for name in sorted(before.keys() & after.keys()):
        if parts := [part.replace("_", " ") for part, value in after[name].items() if before[name].get(part) != value]:
            yield f"Recipe {name}: changed its {', '.join(sorted(parts))}."
