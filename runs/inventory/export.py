"""Assets, changes and problems as CSV or JSON, a piece at a time."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet
from pydantic import BaseModel

from harvestview.lib.spreadsheet import csv_lines
from runs.engine.actions import types_with_fields
from runs.inventory.models import Asset, Change, Problem
from runs.inventory.schemas import AssetReply, ChangeReply, ProblemReply

_OWN_COLUMNS = ("target", "type", "value", "state", "first_seen", "last_seen", "sources", "addresses", "cname", "page")
# These come last, so that the columns of version 1.0.0 stay where they were.
_HOST_COLUMNS = ("liveness", "web.status", "web.title", "web.certificate", "web.certificate_until", "in_zone")


def of_assets(assets: QuerySet[Asset], extension: str) -> Iterator[str]:
    """As CSV it has a column for each field that any of the records has."""
    if extension == "json":
        return _array(map(AssetReply.of, assets.iterator()))
    records = assets.filter(type__in=types_with_fields()).order_by().values_list("details", flat=True)
    fields = sorted({name for details in records.iterator() if details for name in details["fields"]})
    names = (f"fields.{name}" if name in _OWN_COLUMNS + _HOST_COLUMNS else name for name in fields)
    return csv_lines([*_OWN_COLUMNS, *names, *_HOST_COLUMNS], (_row(asset, fields) for asset in assets.iterator()))


def of_changes(changes: QuerySet[Change], extension: str) -> Iterator[str]:
    return of_replies(ChangeReply, map(ChangeReply.model_validate, changes.iterator()), extension)


def of_problems(problems: QuerySet[Problem], extension: str) -> Iterator[str]:
    return of_replies(ProblemReply, map(ProblemReply.of, problems.iterator()), extension)


def of_replies(schema: type[BaseModel], replies: Iterable[BaseModel], extension: str) -> Iterator[str]:
    """As CSV, what is nested is JSON in its cell."""
    if extension == "json":
        return _array(replies)
    return csv_lines(list(schema.model_fields), ([*map(_cell, dict(reply).values())] for reply in replies))


def _row(asset: Asset, fields: list[str]) -> list[Any]:
    dns, details, web = asset.dns or {}, asset.details or {"fields": {}}, asset.web or {}
    certificate = web.get("certificate") or {}
    return [
        *(asset.target, asset.type, asset.value, asset.state, asset.first_seen, asset.last_seen),
        *(", ".join(names) for names in (asset.sources, dns.get("addresses", ()), dns.get("cname", ()))),
        details.get("url"),
        *(_cell(details["fields"].get(name)) for name in fields),
        *(asset.current_liveness, web.get("status"), web.get("title")),
        *(certificate.get("verdict"), certificate.get("not_after", "")[:10]),
        asset.in_zone,
    ]


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else value


def _array(replies: Iterable[BaseModel]) -> Iterator[str]:
    """With an item a line."""
    yield "["
    for index, reply in enumerate(replies):
        yield f"{',' if index else ''}\n{json.dumps(reply.model_dump(mode='json'))}"
    yield "\n]\n"
