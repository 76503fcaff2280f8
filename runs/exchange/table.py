"""A run's findings as rows, with a column for each field of its records."""

import json
from collections.abc import Iterator
from typing import Any

from harvestview.lib.spreadsheet import csv_lines
from runs.exchange.evidence import Finding
from runs.exchange.stored import StoredFindings, findings_of
from runs.models import Run

_OWN_COLUMNS = ("type", "value", "sources", "actions", "target", "page", "details")
# Fields beyond these go in `details`.
_MOST_FIELDS = 1000


def lines(run: Run) -> Iterator[str]:
    fields = _field_names(run)
    headings = [f"fields.{name}" if name in _OWN_COLUMNS else name for name in fields]
    header = [*_OWN_COLUMNS[:5], *(["page", *headings] if fields else []), "details"]
    return csv_lines(header, (_row(run, finding, fields) for finding in findings_of(run)))


def _field_names(run: Run) -> list[str]:
    names: set[str] = set()
    for record in StoredFindings(run.findings.filter(type="record", details__isnull=False)):
        names.update(record.rest["details"]["fields"])
        if len(names) >= _MOST_FIELDS:
            break
    return sorted(names)[:_MOST_FIELDS]


def _row(run: Run, finding: Finding, fields: list[str]) -> list[object]:
    rest = finding.rest
    cells: list[object] = [None] * (len(fields) + 1) if fields else []
    match finding.type, rest:
        case "record", {"details": {"url": str(url), "fields": dict(values), **more}} if fields:
            values = dict(values)
            cells = [url, *(_cell(values.pop(name, None)) for name in fields)]
            others = more | ({"fields": values} if values else {})
            rest = {key: value for key, value in (rest | {"details": others}).items() if value}
    producers = ", ".join(finding.sources), ", ".join(finding.actions)
    return [finding.type, finding.value, *producers, run.target, *cells, _cell(rest or None)]


def _cell(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False, sort_keys=True) if isinstance(value, dict | list) else value
