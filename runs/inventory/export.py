"""Assets as CSV or JSON, a piece at a time."""

import json
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from harvestview.lib.spreadsheet import csv_lines
from runs.engine.actions import types_with_fields
from runs.inventory.models import Asset
from runs.inventory.schemas import AssetReply

_OWN_COLUMNS = ("target", "type", "value", "state", "first_seen", "last_seen", "sources", "addresses", "cname", "page")


def as_csv(assets: QuerySet[Asset]) -> Iterator[str]:
    """With a column for each field that any of the records has."""
    records = assets.filter(type__in=types_with_fields()).order_by().values_list("details", flat=True)
    fields = sorted({name for details in records.iterator() if details for name in details["fields"]})
    header = [*_OWN_COLUMNS, *(f"fields.{name}" if name in _OWN_COLUMNS else name for name in fields)]
    return csv_lines(header, (_row(asset, fields) for asset in assets.iterator()))


def _row(asset: Asset, fields: list[str]) -> list[Any]:
    dns, details = asset.dns or {}, asset.details or {"fields": {}}
    return [
        *(asset.target, asset.type, asset.value, asset.state, asset.first_seen, asset.last_seen),
        *(", ".join(names) for names in (asset.sources, dns.get("addresses", ()), dns.get("cname", ()))),
        details.get("url"),
        *(_cell(details["fields"].get(name)) for name in fields),
    ]


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


def as_json(assets: QuerySet[Asset]) -> Iterator[str]:
    """One array, with an asset a line."""
    yield "["
    for index, asset in enumerate(assets.iterator()):
        yield f"{',' if index else ''}\n{json.dumps(AssetReply.of(asset).model_dump(mode='json'))}"
    yield "\n]\n"
