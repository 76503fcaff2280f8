import json
from collections.abc import Mapping
from typing import Any

from django import template

from harvestview.lib.messages import listed
from runs.engine import actions
from runs.queue.health import health

register = template.Library()


@register.inclusion_tag("parts/_health.html")
def health_banner(out_of_band: bool = False) -> dict[str, Any]:
    return {"health": health(), "out_of_band": out_of_band}


@register.filter
def actions_in(options: Mapping[str, Any]) -> list[tuple[str, list[tuple[str, Any]]]]:
    """Each action that is switched on, with the title and value of those of its options that say more than that."""
    shown = []
    for action in map(actions.registry().__getitem__, actions.switched_on(options)):
        usual = {**action.defaults, action.switch: True}
        given = {name: options[name] for name in usual if options.get(name, usual[name]) != usual[name]}
        shown.append((action.name, [(action.label(name), _in_words(value)) for name, value in given.items()]))
    return shown


def _in_words(value: Any) -> Any:
    return listed(list(map(str, value))) if isinstance(value, list) else "yes" if value is True else value


@register.filter
def objects(items: object, of_type: str | None = None) -> list[dict[str, Any]]:
    """The objects in a list of a finding's. An imported finding can hold anything in its place."""
    found = items if isinstance(items, list) else []
    return [each for each in found if isinstance(each, dict) and of_type in (None, each.get("type"))]


@register.filter
def from_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
