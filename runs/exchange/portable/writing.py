"""Puts evidence in the format's tables."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from harvestview.lib.bulk import chunks
from runs.engine.actions import portable_types
from runs.exchange.evidence import Evidence, Finding
from runs.exchange.portable.schema import Artifact, Attribution
from runs.exchange.theharvester import with_known_keys

_Model = TypeVar("_Model", bound=BaseModel)


def write_run(database: sqlite3.Connection, evidence: Evidence) -> int:
    """Adds one run, whose findings come by type and then value. Gives the number that the format cannot hold."""
    summary = evidence.summary
    run_id = str(summary.run_id)
    producers = {execution.producer: position for position, execution in enumerate(summary.executions)}
    origin_counts: Counter[int] = Counter()
    attributions: list[tuple[int, Attribution]] = []
    left_out, portable = 0, portable_types()

    def insert(table: str, rows: Sequence[tuple[Any, ...]]) -> None:
        if rows:
            marks = ", ?" * len(rows[0])
            database.executemany(f"INSERT INTO {table} VALUES (?{marks})", [(run_id, *row) for row in rows])

    def carried() -> Iterator[Finding]:
        nonlocal left_out
        for finding in evidence.findings:
            if finding.type in portable:
                yield with_known_keys(finding)
            else:
                left_out += 1

    def position_of(kind: str, value: str) -> int | None:
        query = "SELECT position FROM results WHERE run_id = ? AND kind = ? AND value = ?"
        return next((position for (position,) in database.execute(query, (run_id, kind, value))), None)

    status = None if summary.executions else summary.evidence_status
    insert("runs", [(summary.target, summary.started_at.isoformat(), summary.completed_at.isoformat(), status)])
    for some in chunks(enumerate(carried())):
        insert("results", [(position, found.type, found.value, _details_json(found)) for position, found in some])
        origins = [(position, producers[producer]) for position, found in some for producer in found.producers]
        insert("result_origins", origins)
        origin_counts.update(execution for _, execution in origins)
        for position, finding in some:
            if finding.type == "asn":
                attributions += [(position, each) for each in _fitting(Attribution, finding.rest.get("observations"))]
    insert(
        "executions",
        [
            (at, *each.producer, each.status, each.duration_ms, origin_counts[at], each.error_type, each.stop_reason)
            for at, each in enumerate(summary.executions)
        ],
    )

    attribution_rows = [
        (
            asn,
            position_of(each.subject.type, each.subject.value),
            producers.get((each.producer_kind, each.producer)),
            each.organization_label,
            each.collected_at.isoformat(),
        )
        for asn, each in sorted(attributions, key=_required_order)
    ]
    artifact_rows = [
        (
            position_of(each.subject.kind, each.subject.value),
            producers.get(("action", each.action)),
            each.kind,
            *each.file.model_dump().values(),
            each.created_at.isoformat(),
        )
        for each in _fitting(Artifact, summary.artifacts)
    ]
    for table, rows in (("asn_attributions", attribution_rows), ("artifacts", artifact_rows)):
        # JSONL can name a finding or an execution that the run lacks. A table cannot.
        insert(table, [(position, *row) for position, row in enumerate(row for row in rows if None not in row)])
    return left_out


def _required_order(attribution: tuple[int, Attribution]) -> tuple[Any, ...]:
    asn, each = attribution
    subject = each.subject.type, each.subject.value
    return asn, each.producer_kind, each.producer, each.organization_label, subject, each.collected_at


def _details_json(finding: Finding) -> str | None:
    """The one column holds the `details` or else the `observations`, which for an ASN have a table."""
    held = finding.rest.get("details", None if finding.type == "asn" else finding.rest.get("observations"))
    return None if held is None else json.dumps(held, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def _fitting(model: type[_Model], items: object) -> Iterator[_Model]:
    for item in items if isinstance(items, list) else ():
        with suppress(ValidationError):
            yield model.model_validate(item)
