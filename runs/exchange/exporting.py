"""Giving finished evidence out."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import BinaryIO, Literal, NamedTuple, get_args

from django.db.models import QuerySet

from harvestview.lib.errors import Conflict
from harvestview.lib.scratch import scratch_folder
from runs.exchange import jsonl, table
from runs.exchange.portable import schema, writing
from runs.exchange.stored import evidence_of, findings_of, for_theharvester, with_executions
from runs.exchange.theharvester import left_out
from runs.models import Finding, Run

# `theharvester` is JSONL without what theHarvester's importer refuses: the types and keys that it does not know.
Format = Literal["jsonl", "theharvester", "csv", "json"]
FORMATS: tuple[Format, ...] = get_args(Format)

_CONTENT_TYPES = {"jsonl": "application/x-ndjson", "csv": "text/csv; charset=utf-8", "json": "application/json"}
_PIECE = 64 * 1024


class RunExport(NamedTuple):
    filename: str
    content_type: str
    content: Iterator[bytes]


class DatabaseExport(NamedTuple):
    # Open, and already without a name on disk: close it when done.
    file: BinaryIO
    runs: int
    records_left_out: int


def export_run(run: Run, format: Format = "jsonl") -> RunExport:
    """Refuses at once if there is nothing to export. The findings are read as `content` is."""
    if not run.is_finished:
        raise Conflict(f"This run is still {run.status}. Its evidence can be exported once it has ended.")
    if not run.evidence_status:
        raise Conflict("This run ended before it started, so it has no evidence to export.")
    extension = "jsonl" if format == "theharvester" else format
    filename = f"{re.sub(r'[^A-Za-z0-9.-]', '_', run.target)[:150]}-{run.id}.{extension}"
    return RunExport(filename, _CONTENT_TYPES[extension], _in_pieces(_text(run, format)))


def export_database() -> DatabaseExport:
    """Every finished run that has evidence, but for trials, as portable SQLite."""
    runs = records = 0
    with scratch_folder() as folder:
        path = folder / "export.sqlite"
        with closing(schema.create(path)) as database, database:
            for run in with_executions(_finished().order_by("created_at", "id")):
                records += writing.write_run(database, evidence_of(run))
                runs += 1
        return DatabaseExport(path.open("rb"), runs, records)


def left_out_of_database() -> dict[str, int]:
    return left_out(Finding.objects.filter(run__in=_finished()))


def _finished() -> QuerySet[Run]:
    return Run.objects.exclude(evidence_status="").filter(trial=False)


def _text(run: Run, format: Format) -> Iterator[str]:
    if format == "csv":
        return table.lines(run)
    narrow = format == "theharvester"
    evidence = for_theharvester(run) if narrow else evidence_of(run)
    counts = findings_of(run, only_portable=narrow).counts()
    return jsonl.document(evidence, counts) if format == "json" else jsonl.lines(evidence, counts)


def _in_pieces(lines: Iterable[str]) -> Iterator[bytes]:
    """The web server makes a system call for each piece, so a line at a time would be slow."""
    piece = bytearray()
    for line in lines:
        piece += line.encode()
        if len(piece) >= _PIECE:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)
