from typing import Any, Protocol
from urllib.parse import urlencode

from django import template
from django.urls import reverse

from harvestview.lib.messages import around_difference
from runs.inventory.state import Details

register = template.Library()


class _Valued(Protocol):
    type: str
    value: str


@register.simple_tag
def asset_url(target: str, row: _Valued) -> str:
    if (row.type, row.value) == ("hostname", target):
        return reverse("inventory:target", args=[target])
    return reverse("inventory:asset", query={"target": target, "type": row.type, "value": row.value})


@register.simple_tag
def asset_query(target: str, row: _Valued) -> str:
    return urlencode({"target": target, "type": row.type, "value": row.value})


@register.inclusion_tag("inventory/_side_by_side.html")
def side_by_side(old: Details, new: Details) -> dict[str, Any]:
    """A table of the fields as they were and as they are. Those that differ come first."""
    rows = [(name, old["fields"].get(name), new["fields"].get(name)) for name in {*old["fields"], *new["fields"]}]
    return {"rows": sorted(rows, key=lambda row: (row[1] == row[2], row[0]))}


@register.simple_tag
def where_they_differ(old: object, new: object) -> tuple[str, str]:
    """Two values for a table's cells. Long ones are cut around their first difference."""
    return around_difference("—" if old is None else str(old), "—" if new is None else str(new), 2000)
