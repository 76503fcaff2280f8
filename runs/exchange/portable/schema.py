"""The format's tables, and the JSON forms of what two of them hold."""

import sqlite3
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from runs.exchange.evidence import Moment

VERSION = 8
MAGIC = b"SQLite format 3\x00"


def _refers(column: str, table: str) -> str:
    return f"FOREIGN KEY (run_id, {column}) REFERENCES {table} (run_id, position) ON DELETE CASCADE"


_OF_A_RUN = "PRIMARY KEY (run_id, position), FOREIGN KEY (run_id) REFERENCES runs (run_id) ON DELETE CASCADE"

# Each comes after those that it refers to.
TABLES = {
    "runs": """
        run_id TEXT NOT NULL, target TEXT NOT NULL, started_at TEXT NOT NULL, completed_at TEXT NOT NULL,
        evidence_status TEXT, PRIMARY KEY (run_id)""",
    "results": f"""
        run_id TEXT NOT NULL, position INTEGER NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL, details_json TEXT,
        {_OF_A_RUN}, UNIQUE (run_id, kind, value)""",
    "executions": f"""
        run_id TEXT NOT NULL, position INTEGER NOT NULL, producer_kind TEXT NOT NULL, name TEXT NOT NULL,
        status TEXT NOT NULL, duration_ms FLOAT NOT NULL, result_count INTEGER NOT NULL, error_type TEXT,
        stop_reason TEXT, {_OF_A_RUN}, UNIQUE (run_id, producer_kind, name)""",
    "result_origins": f"""
        run_id TEXT NOT NULL, result_position INTEGER NOT NULL, execution_position INTEGER NOT NULL,
        PRIMARY KEY (run_id, result_position, execution_position),
        {_refers("result_position", "results")}, {_refers("execution_position", "executions")}""",
    "asn_attributions": f"""
        run_id TEXT NOT NULL, position INTEGER NOT NULL, asn_result_position INTEGER NOT NULL,
        subject_result_position INTEGER NOT NULL, execution_position INTEGER NOT NULL,
        organization_label TEXT NOT NULL, collected_at TEXT NOT NULL, PRIMARY KEY (run_id, position),
        {_refers("asn_result_position", "results")}, {_refers("subject_result_position", "results")},
        {_refers("execution_position", "executions")}""",
    "artifacts": f"""
        run_id TEXT NOT NULL, position INTEGER NOT NULL, result_position INTEGER NOT NULL,
        execution_position INTEGER NOT NULL, kind TEXT NOT NULL, path TEXT NOT NULL, media_type TEXT NOT NULL,
        size_bytes INTEGER NOT NULL, sha256 TEXT NOT NULL, created_at TEXT NOT NULL, PRIMARY KEY (run_id, position),
        {_refers("result_position", "results")}, {_refers("execution_position", "executions")},
        CHECK (size_bytes >= 0), CHECK (length(sha256) = 64 AND sha256 NOT GLOB '*[^0-9a-f]*')""",
}


def create(path: Path | None = None) -> sqlite3.Connection:
    """A new, empty file of the format. Without `path` it is nameless, and gone once closed."""
    database = sqlite3.connect(path.as_uri() if path else "", uri=True)
    database.executescript(f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA user_version={VERSION}")
    for name, definition in TABLES.items():
        database.execute(f"CREATE TABLE {name} ({definition})")
    return database


class _Finding(BaseModel):
    type: str
    value: str


class Attribution(BaseModel):
    """One of an `asn` finding's `observations`."""

    type: Literal["organization-attribution"]
    producer_kind: str
    producer: str
    organization_label: str
    subject: _Finding
    collected_at: Moment


class _Subject(BaseModel):
    kind: str
    value: str


class _File(BaseModel):
    path: str
    media_type: str
    size_bytes: int = Field(ge=0, lt=2**63)
    sha256: str = Field(pattern="^[0-9a-f]{64}$")


class Artifact(BaseModel):
    action: str
    kind: str
    subject: _Subject
    file: _File
    created_at: Moment
