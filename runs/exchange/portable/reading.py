"""Takes evidence from the format's tables. They must be tables that we made: see `untrusted`."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from runs.engine.execution import MAX_FINDINGS
from runs.exchange.evidence import (
    LONGEST_JSON,
    MAX_EXECUTIONS,
    Evidence,
    Summary,
    checked_findings,
    read_json,
    too_many_findings,
)
from runs.exchange.portable.schema import Artifact, Attribution
from runs.exchange.theharvester import PREFIX_SCOPE

_MOST_ATTACHED = 50_000

_EXECUTIONS = """
    SELECT position, producer_kind AS kind, name, status, duration_ms, result_count, error_type, stop_reason
    FROM executions WHERE run_id = ? ORDER BY position"""
_RESULTS = """
    SELECT position, kind, value, details_json, execution_position
    FROM results LEFT JOIN result_origins AS origin ON origin.run_id = results.run_id AND result_position = position
    WHERE results.run_id = ? ORDER BY position"""
_ATTRIBUTIONS = """
    SELECT asn_result_position, producer_kind, name AS producer, organization_label, collected_at, kind, value
    FROM asn_attributions AS own
    JOIN results ON results.run_id = own.run_id AND results.position = subject_result_position
    JOIN executions ON executions.run_id = own.run_id AND executions.position = execution_position
    WHERE own.run_id = ? ORDER BY own.position"""
_ARTIFACTS = """
    SELECT own.*, name AS action, results.kind AS subject_kind, value
    FROM artifacts AS own
    JOIN results ON results.run_id = own.run_id AND results.position = result_position
    JOIN executions ON executions.run_id = own.run_id AND executions.position = execution_position
    WHERE own.run_id = ? ORDER BY own.position"""


def run_ids(database: sqlite3.Connection) -> Iterator[str]:
    return (run_id for (run_id,) in database.execute("SELECT run_id FROM runs"))


def read_run(database: sqlite3.Connection, run_id: str) -> Evidence:
    """Raises ValueError, now or as the findings are taken, if the rows do not make sense."""
    (run,) = _rows(database, "SELECT * FROM runs WHERE run_id = ?", run_id, 1, "runs")
    if database.execute("SELECT count(*) FROM results WHERE run_id = ?", (run_id,)).fetchone()[0] > MAX_FINDINGS:
        raise too_many_findings()
    executions = _rows(database, _EXECUTIONS, run_id, MAX_EXECUTIONS, "executions")
    artifacts = [
        Artifact.model_validate(row | {"subject": {"kind": row["subject_kind"], "value": row["value"]}, "file": row})
        for row in _rows(database, _ARTIFACTS, run_id, _MOST_ATTACHED, "artifacts")
    ]
    if not executions:
        run["evidence_status"] = run["evidence_status"] or "complete"
    summary = Summary.model_validate(
        run | {"executions": executions, "artifacts": [artifact.model_dump(mode="json") for artifact in artifacts]}
    )
    return Evidence(summary, checked_findings(summary, _findings(database, run_id, executions)))


def _findings(database: sqlite3.Connection, run_id: str, executions: list[dict[str, Any]]) -> Iterator[object]:
    producers = {row["position"]: (f"{row['kind']}s", row["name"]) for row in executions}
    attributions = _attributions(database, run_id)
    origin_counts: Counter[int] = Counter()
    for (position, kind, value, details), rows in groupby(database.execute(_RESULTS, (run_id,)), lambda row: row[:4]):
        finding = {"type": kind, "value": value, "sources": [], "actions": []}
        for *_, execution in rows:
            if execution is not None:
                column, name = producers[execution]
                finding[column].append(name)
                origin_counts[execution] += 1
        if details is not None:
            held = read_json(details)
            finding["observations" if isinstance(held, list) and kind != "asn" else "details"] = held
        if kind == "prefix":
            finding["scope"] = PREFIX_SCOPE
        if position in attributions:
            finding["observations"] = attributions[position]
        yield finding
    for row in executions:
        if row["result_count"] != (count := origin_counts[row["position"]]):
            raise ValueError(f"{row['name']!r} has a result_count of {row['result_count']}, but {count} origin rows")


def _attributions(database: sqlite3.Connection, run_id: str) -> dict[int, list[dict[str, Any]]]:
    by_asn = defaultdict(list)
    for row in _rows(database, _ATTRIBUTIONS, run_id, _MOST_ATTACHED, "ASN attributions"):
        more = {"type": "organization-attribution", "subject": {"type": row["kind"], "value": row["value"]}}
        by_asn[row["asn_result_position"]].append(Attribution.model_validate(row | more).model_dump(mode="json"))
    return by_asn


def _rows(database: sqlite3.Connection, query: str, run_id: str, limit: int, what: str) -> list[dict[str, Any]]:
    cursor = database.execute(query, (run_id,))
    names = [column[0] for column in cursor.description]
    rows, size = [], 0
    for row in cursor:
        rows.append(dict(zip(names, row, strict=True)))
        size += sum(len(cell) for cell in row if isinstance(cell, str))
        if len(rows) > limit or size > 2 * LONGEST_JSON:
            raise ValueError(f"Its {what} pass the limit of {limit:,} rows or {2 * LONGEST_JSON >> 20} MiB")
    return rows
