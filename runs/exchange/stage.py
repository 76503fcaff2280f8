"""Holds a file's evidence on disk, checked and ready to insert, so that the write lock is taken only to copy it."""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple
from uuid import UUID

from runs.exchange.evidence import Evidence, Finding, Summary

FINDING_COLUMNS = ("run_id", "type", "value", "sources", "actions", "details", "imported_fields")

_encode = json.JSONEncoder(allow_nan=False, ensure_ascii=False).encode


class StagedRun(NamedTuple):
    summary: Summary
    result_count: int


class Stage:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path)
        self._database.executescript(
            f"""
            PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF;
            CREATE TABLE runs (run_id PRIMARY KEY, completed_at, summary, result_count);
            CREATE TABLE findings ({", ".join(FINDING_COLUMNS)}, PRIMARY KEY (run_id, type, value)) WITHOUT ROWID;
            """
        )

    def close(self) -> None:
        self._database.close()

    def add(self, evidence: Evidence) -> None:
        """Raises ValueError for a run or a finding that is there already."""
        summary, culprit = evidence.summary, "The run"
        run_id = summary.run_id.hex

        def rows() -> Iterator[tuple[str | None, ...]]:
            nonlocal culprit
            for finding in evidence.findings:
                culprit = f"The {finding.type} {finding.value[:80]!r}"
                yield run_id, *_columns(finding)
            culprit = "The run"

        try:
            count = self._database.executemany("INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?)", rows()).rowcount
            text = _encode(summary.model_dump(mode="json") | {"artifacts": summary.artifacts})
            row = (run_id, summary.completed_at.timestamp(), text, max(count, 0))
            self._database.execute("INSERT INTO runs VALUES (?, ?, ?, ?)", row)
        except sqlite3.IntegrityError:
            raise ValueError(f"{culprit} is listed twice") from None

    def remove(self, run_id: UUID) -> None:
        for table in ("runs", "findings"):
            self._database.execute(f"DELETE FROM {table} WHERE run_id = ?", (run_id.hex,))

    def run_ids(self) -> list[UUID]:
        """In the order in which the runs ended."""
        return [UUID(run_id) for (run_id,) in self._database.execute("SELECT run_id FROM runs ORDER BY completed_at")]

    def run(self, run_id: UUID) -> StagedRun:
        query = "SELECT summary, result_count FROM runs WHERE run_id = ?"
        summary, count = self._database.execute(query, (run_id.hex,)).fetchone()
        return StagedRun(Summary.model_validate(json.loads(summary)), count)

    def evidence(self, run_id: UUID) -> Evidence:
        rows = self._database.execute("SELECT * FROM findings WHERE run_id = ? ORDER BY type, value", (run_id.hex,))
        return Evidence(self.run(run_id).summary, (_finding(*row[1:]) for row in rows))

    def finding_rows(self) -> Iterator[tuple[Any, ...]]:
        """Those of every run, as both of our databases take them."""
        return self._database.execute("SELECT * FROM findings")


def _columns(finding: Finding) -> tuple[str | None, ...]:
    rest = dict(finding.rest)
    details = _encode(rest.pop("details")) if _has_usable_details(finding) else None
    actions = _encode(finding.actions) if finding.actions else "[]"
    return finding.type, finding.value, _encode(finding.sources), actions, details, _encode(rest) if rest else None


def _has_usable_details(finding: Finding) -> bool:
    """Whether they have the shape that the pages and the inventory count on. Others are kept, but apart."""
    details = finding.rest.get("details")
    if not isinstance(details, dict):
        return False
    return finding.type != "record" or (isinstance(details.get("url"), str) and isinstance(details.get("fields"), dict))


def _finding(kind: str, value: str, sources: str, actions: str, details: str | None, rest: str | None) -> Finding:
    others = json.loads(rest) if rest else {}
    if details:
        others["details"] = json.loads(details)
    return Finding(kind, value, json.loads(sources), json.loads(actions), others)
