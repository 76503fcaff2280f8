"""Bringing a file's evidence in: all of it, or none."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import zip_longest
from pathlib import Path, PureWindowsPath
from typing import Literal, NamedTuple, Protocol
from uuid import UUID

from django.db import IntegrityError

from harvestview.lib import audit, reserve
from harvestview.lib.bulk import chunks
from harvestview.lib.errors import BadFile, Conflict, TooLarge, Unavailable
from harvestview.lib.messages import counted
from harvestview.lib.scratch import scratch_folder
from harvestview.lib.text import storable
from runs.exchange import jsonl, storing
from runs.exchange.evidence import Evidence, Summary, reason
from runs.exchange.portable import reading, schema, untrusted, writing
from runs.exchange.stage import Stage
from runs.exchange.stored import evidence_of, for_theharvester, with_executions
from runs.exchange.tools.importing import ToolImport, import_output
from runs.models import Run

Format = Literal["jsonl", "sqlite"]

_MIB = 1024 * 1024
LIMITS: dict[Format, int] = {"jsonl": 100 * _MIB, "sqlite": 1024 * _MIB}
_TOO_LARGE: dict[Format, str] = {
    "jsonl": "The file is larger than the limit of 100 MiB for JSONL and other text.",
    "sqlite": "The file is larger than the limit of 1 GiB for a database.",
}
_WRONG_FORMAT: dict[Format, str] = {
    "jsonl": "This is a SQLite database, not JSONL. Send it to /api/v1/runs/import-database.",
    "sqlite": "This is not a SQLite database. JSONL goes to /api/v1/runs/import.",
}
_COMPRESSED = (b"\x1f\x8b", b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh")


class Stream(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Imported(NamedTuple):
    filename: str
    imported_run_ids: list[UUID]
    skipped_run_ids: list[UUID]

    def in_words(self) -> str:
        new, known = len(self.imported_run_ids), len(self.skipped_run_ids)
        if not new:
            return f"{self.filename} has nothing that is not here already."
        skipped = f" {known:,} more {'was' if known == 1 else 'were'} here already." if known else ""
        return f"Imported {counted(new, 'run')} from {self.filename}.{skipped}"


def import_path(path: Path, actor: audit.Actor, *, target: str | None = None) -> Imported | ToolImport:
    """Evidence or another tool's output, told apart by its content. `target` is for the latter."""
    with path.open("rb") as file, workspace() as folder:
        found = _receive(file, folder / "upload", None)
        # A database that theHarvester was using may have its latest runs only in its log.
        if found == "sqlite" and (log := Path(f"{path}-wal")).is_file():
            with log.open("rb") as log_file:
                _spool(log_file, b"", folder / "upload-wal", found)
        return _import(folder / "upload", found, path.name, target, actor)


def import_stream(
    stream: Stream, filename: str, actor: audit.Actor, *, expect: Format | None = None, target: str | None = None
) -> Imported | ToolImport:
    """As `import_path`. With `expect`, the other format is refused."""
    with workspace() as folder:
        return _import(folder / "upload", _receive(stream, folder / "upload", expect), filename, target, actor)


@contextmanager
def workspace() -> Iterator[Path]:
    try:
        reserve.require_room()
        with scratch_folder() as folder:
            yield folder
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Unavailable(f"The file could not be worked on in the data folder: {cause}.") from error


def _receive(stream: Stream, path: Path, expect: Format | None) -> Format:
    start = stream.read(_MIB)
    if not start:
        raise BadFile("The file is empty.")
    if start.startswith(_COMPRESSED):
        raise BadFile("The file is compressed, or a workbook. Import the text file or the database itself.")
    found: Format = "sqlite" if start.startswith(schema.MAGIC) else "jsonl"
    if expect and found != expect:
        raise BadFile(_WRONG_FORMAT[expect])
    _spool(stream, start, path, found)
    return found


def _spool(stream: Stream, start: bytes, path: Path, found: Format) -> None:
    with path.open("xb") as file:
        file.write(start)
        while piece := stream.read(_MIB):
            if file.tell() + len(piece) > LIMITS[found]:
                raise TooLarge(_TOO_LARGE[found])
            file.write(piece)


def plain_name(filename: str) -> str:
    return storable(PureWindowsPath(filename).name)[:255]


def _import(
    upload: Path, found: Format, filename: str, target: str | None, actor: audit.Actor
) -> Imported | ToolImport:
    if found == "jsonl" and not jsonl.is_evidence(upload):
        return import_output(upload, plain_name(filename) or "the file", target, actor)
    filename = plain_name(filename) or f"evidence.{found}"
    with closing(Stage(upload.with_name("stage.sqlite"))) as stage:
        if found == "jsonl":
            with jsonl.read(upload) as evidence:
                stage.add(evidence)
        else:
            _stage_database(upload, stage)
        is_carried = _matches_as_narrow_jsonl if found == "jsonl" else _matches_as_a_database
        skipped = _skip_known(stage, is_carried)
        try:
            imported = storing.store(stage, filename)
        except IntegrityError:
            # Another import has just stored one of these runs.
            skipped += _skip_known(stage, is_carried)
            imported = storing.store(stage, filename)
    if len(imported) == 1:
        target = Run.objects.values_list("target", flat=True).get(id=imported[0])
        audit.report(actor, "imported", kind="run", identifier=imported[0], name=target, detail=f"From {filename}")
    elif imported:
        detail = f"{len(imported):,} runs; {len(skipped):,} were here already"
        audit.report(actor, "imported", kind="evidence file", identifier="", name=filename, detail=detail)
    return Imported(filename, sorted(imported), sorted(skipped))


def _stage_database(upload: Path, stage: Stage) -> None:
    run_id = ""
    with untrusted.checked_copy(upload) as database:
        try:
            for run_id in reading.run_ids(database):
                stage.add(reading.read_run(database, run_id))
        except ValueError as error:
            raise BadFile(f"Run {run_id[:40]!r}: {reason(error)}.") from None
        except sqlite3.DatabaseError as error:
            if "decode" not in str(error) and not isinstance(error, sqlite3.DataError):
                raise
            raise BadFile("The database is damaged: it holds text that is too long, or is not UTF-8.") from None


def _skip_known(stage: Stage, is_carried: Callable[[Evidence, Run], bool]) -> list[UUID]:
    """Takes the runs that we have off the stage, or refuses if the file tells another story about one."""
    known = []
    for ids in chunks(stage.run_ids()):
        for run in with_executions(Run.objects.filter(id__in=ids)):
            if not run.evidence_status or not (
                _same(stage.evidence(run.id), evidence_of(run)) or is_carried(stage.evidence(run.id), run)
            ):
                raise Conflict(f"The run {run.id} is here already, with other evidence. Nothing was imported.")
            known.append(run.id)
    for run_id in known:
        stage.remove(run_id)
    return known


def _matches_as_narrow_jsonl(theirs: Evidence, run: Run) -> bool:
    return _same(theirs, for_theharvester(run))


def _matches_as_a_database(theirs: Evidence, run: Run) -> bool:
    """Whether the two agree in what the format carries, which is what comes back after writing a run to it."""
    with closing(schema.create()) as database:
        writing.write_run(database, evidence_of(run))
        return _same(theirs, reading.read_run(database, str(run.id)))


def _same(first: Evidence, second: Evidence) -> bool:
    def facts(summary: Summary) -> dict[str, object]:
        return dict(summary) | {"executions": {each.producer: dict(each) for each in summary.executions}}

    pairs = zip_longest(first.findings, second.findings)
    return facts(first.summary) == facts(second.summary) and all(one == other for one, other in pairs)
