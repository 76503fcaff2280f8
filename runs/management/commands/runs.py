import sys
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from harvestview.lib.cli import command
from harvestview.lib.cli.arguments import row_count, write_file
from harvestview.lib.errors import Conflict, Invalid, NotFound
from harvestview.lib.search import id_starts_with
from runs import operations
from runs.api import schemas
from runs.authorization import Target
from runs.exchange import exporting, importing, theharvester
from runs.exchange.tools.importing import ToolImport
from runs.filters import RunFilter
from runs.management import terminal
from runs.models import Run

_FORMATS = (*exporting.FORMATS, "sqlite")
_RUN: dict[str, Any] = {"metavar": "RUN", "help": "A run's ID, or the start of it."}


class Command(command.CommandGroup):
    help = "Lists, shows, cancels, retries, exports and imports runs."
    example = "harvestview runs list --target example.com\nharvestview runs show 1d7df40c"

    def add_subcommands(self) -> None:
        parser = self.subcommand("list", self.list_runs, "harvestview runs list --status failed --json")
        RunFilter.add_flags(parser, "target", "status", "evidence_status")
        parser.add_argument("--limit", type=row_count, default=100, metavar="N", help="Default 100.")
        self.add_json_argument(parser)

        parser = self.subcommand("show", self.show, "harvestview runs show 1d7df40c")
        parser.add_argument("run", **_RUN)
        self.add_json_argument(parser)

        parser = self.subcommand("cancel", self.cancel, "harvestview runs cancel 1d7df40c")
        parser.add_argument("run", **_RUN)

        parser = self.subcommand("retry", self.retry, "harvestview runs retry 1d7df40c --wait")
        parser.add_argument("run", **_RUN)
        parser.add_argument("--wait", action="store_true", help="Wait and print the findings. Needs no server.")
        self.add_json_argument(parser)

        examples = "harvestview runs export 1d7df40c -o findings.csv\nharvestview runs export -o evidence.sqlite"
        parser = self.subcommand("export", self.export, examples)
        parser.add_argument("run", nargs="?", **_RUN)
        parser.add_argument("--format", choices=_FORMATS, help="Default: by the ending of FILE, or else jsonl.")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="Default: standard output.")

        examples = "harvestview runs import evidence.jsonl\nsubfinder -d example.com | harvestview runs import -"
        parser = self.subcommand("import", self.import_file, examples)
        parser.add_argument("file", metavar="FILE", help="Evidence, or another tool's output. - is standard input.")
        parser.add_argument("--target", help="Take only a tool's names beneath this. Default: every known target.")
        self.add_json_argument(parser)

    def list_runs(self, *, limit: int, json: bool, **options: Any) -> None:
        """Lists runs, newest first."""
        matching = RunFilter.model_validate(options).filter(schemas.newest_runs())
        runs = list(matching[:limit])
        if json:
            self.write_json([schemas.RunSummary.of(run) for run in runs])
        else:
            self.write_table(
                ["ID", "TARGET", "STATUS", "EVIDENCE", "FINDINGS", "CREATED"],
                ([str(r.id)[:8], r.target, _status(r), r.evidence_status, r.result_count, r.created_at] for r in runs),
            )
        if (total := matching.count()) > limit:
            self.progress(f"These are the newest {limit:,} of {total:,}. --limit shows more.")

    def show(self, *, json: bool, **options: Any) -> None:
        """Shows a run, how each source and action went, and its findings."""
        run = _find(options["run"])
        if json:
            terminal.write_json(self, run)
            return
        self.write_fields(
            {
                "ID": run.id,
                "Target": run.target,
                "Status": run.status,
                "Held": run.held_for and f"until {run.held_for} can be asked again",
                "Error": run.error,
                "Evidence": run.evidence_status,
                "Findings": run.result_count,
                "Origin": run.origin,
                "Sources": ", ".join(run.template.sources),
                "Retry of": run.retry_of,
                "Created": run.created_at,
                "Started": run.started_at,
                "Ended": run.completed_at,
            }
        )
        if executions := run.executions.values_list("name", "status", "result_count", "stop_reason", "detail"):
            self.stdout.write("")
            self.write_table(["SOURCE OR ACTION", "STATUS", "FINDINGS", "STOP REASON", "DETAIL"], executions)
            self.stdout.write("")
        terminal.write_findings(self, run)

    def cancel(self, **options: Any) -> None:
        """Cancels a run, and keeps what it has found."""
        run = operations.cancel_run(_find(options["run"]).id, self.actor)
        self.stdout.write(f"Run {run.id} is {run.status}.")

    def retry(self, *, wait: bool, json: bool, **options: Any) -> None:
        """Queues a new run that does what this one left incomplete."""
        run = operations.retry_run(_find(options["run"]).id, self.actor, needs_worker=not wait)
        if wait:
            terminal.follow(self, run, as_json=json)
        elif json:
            terminal.write_json(self, run)
        else:
            self.stdout.write(f"Queued run {run.id}.")

    def export(self, *, run: str | None, format: str | None, output: Path | None, **_: Any) -> None:
        """Writes one run's evidence or, without RUN, every finished run's as portable SQLite.

        The format `theharvester` is JSONL without what theHarvester's importer refuses, such as records.
        """
        ending = output.suffix.lower().removeprefix(".") if output else ""
        wanted = format or (ending if ending in _FORMATS else "jsonl" if run else "sqlite")
        if run and wanted in exporting.FORMATS:
            found = _find(run)
            write_file(output, exporting.export_run(found, wanted).content)
            lacking = theharvester.left_out(found.findings.all())
            left_out = lacking if wanted == "theharvester" else {}
            if lacking and wanted == "jsonl":
                self.progress(f"theHarvester lacks {', '.join(lacking)}. For it, give --format theharvester.")
        elif run or wanted != "sqlite":
            raise Invalid("Name a run for jsonl, theharvester, csv or json, and none for sqlite, which holds them all.")
        elif output is None and sys.stdout.isatty():
            raise Invalid("A database cannot be shown in a terminal. Give -o FILE, or name one run.")
        else:
            export = exporting.export_database()
            with export.file:
                write_file(output, iter(lambda: export.file.read(2**20), b""))
            self.progress(f"Runs exported: {export.runs:,}.")
            left_out = exporting.left_out_of_database() if export.records_left_out else {}
        if left_out:
            types = ", ".join(f"{name} ({count:,})" for name, count in left_out.items())
            self.progress(f"theHarvester lacks some types of finding. Left out: {types}.")

    def import_file(self, *, file: str, target: str | None, json: bool, **_: Any) -> None:
        """Brings in evidence, a list of names, or the output of a tool such as subfinder, amass or httpx."""
        target = TypeAdapter(Target).validate_python(target) if target else None
        self.progress(f"Reading {file}")
        if file == "-":
            result = importing.import_stream(sys.stdin.buffer, "", self.actor, target=target)
        else:
            result = importing.import_path(Path(file), self.actor, target=target)
        if json:
            self.write_json(result if isinstance(result, ToolImport) else result._asdict())
            return
        for run_id in result.imported_run_ids:
            self.stdout.write(f"Imported run {run_id}.")
        if isinstance(result, ToolImport):
            self.stdout.write(command.printable(result.in_words()))
        else:
            new, known = len(result.imported_run_ids), len(result.skipped_run_ids)
            self.stdout.write(f"{new:,} imported, {known:,} here already.")


def _status(run: Run) -> str:
    return f"{run.status} (held)" if run.held_for else run.status


def _find(prefix: str) -> Run:
    runs = list(Run.objects.filter(id_starts_with(prefix))[:2])
    if not runs:
        raise NotFound(f"No run has an ID that starts with {prefix!r}. `harvestview runs list` shows them.")
    if len(runs) > 1:
        raise Conflict(f"Several runs have an ID that starts with {prefix}, such as {runs[0].id} and {runs[1].id}.")
    return runs[0]
