"""Records as tables: one for each recipe, with a column for each field."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from runs.models import Finding


class Row(NamedTuple):
    key: str
    values: list[Any]
    url: str


class Table(NamedTuple):
    recipe: str
    columns: list[str]
    rows: list[Row]


def tables(records: Iterable[Finding]) -> list[Table]:
    """`records` are in order of value, which starts with the recipe's name."""
    grouped = groupby(records, key=lambda record: record.value.partition(": ")[0])
    return [_table(recipe, list(group)) for recipe, group in grouped]


def _table(recipe: str, records: list[Finding]) -> Table:
    details = [_mapping(record.details) for record in records]
    fields = [_mapping(detail.get("fields")) for detail in details]
    keys = [record.value.partition(": ")[2] for record in records]
    # The key comes first. The rest keep their order, as far as the database has.
    columns = sorted(
        dict.fromkeys(name for values in fields for name in values),
        key=lambda name: [values.get(name) for values in fields] != keys,
    )
    rows = [
        Row(key, [values.get(name) for name in columns], detail.get("url", ""))
        for key, values, detail in zip(keys, fields, details, strict=True)
    ]
    return Table(recipe, columns, rows)


def _mapping(value: Any) -> dict[str, Any]:
    """An imported record may have details of any shape."""
    return value if isinstance(value, dict) else {}
