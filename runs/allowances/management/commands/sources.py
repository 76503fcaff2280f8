from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import connections

from harvestview.lib.cli import command
from runs.allowances.api import SourceReply
from runs.allowances.check import Verdict, check
from runs.allowances.source_health import SourceHealth, health_of_sources
from runs.engine import forkserver, sources
from runs.source_settings import engine_config

_CHECKED_AT_ONCE = 8


class Command(command.Command):
    help = "Lists the sources and how each stands. With `check`, asks each one that is ready one live question."
    example = "harvestview sources\nharvestview sources check crtsh certspotter"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("action", nargs="?", choices=["list", "check"], default="list")
        parser.add_argument("names", nargs="*", metavar="SOURCE", help="Only these sources.")
        self.add_json_argument(parser)

    def run(self, **options: Any) -> None:
        named = []
        for name in (name for names in options["names"] for name in names.split(",")):
            if (source := sources.find(name)) is None:
                reason = sources.why_left_out(name) or f"There is no source {name!r}"
                raise CommandError(f"{reason}. `harvestview sources` lists the sources.")
            named.append(source)
        if options["action"] == "check":
            self._check(list(dict.fromkeys(named)), options["json"])
            return
        rows = [row for row in health_of_sources() if not named or row.source in named]
        if options["json"]:
            self.write_json([SourceReply.of(row) for row in rows])
        else:
            headings = ("SOURCE", "STATE", "GIVES", "ALLOWANCE", "LEFT", "SUCCESS", "LATENCY", "NOTE")
            self.write_table(headings, map(_cells, rows))

    def _check(self, named: list[sources.Source], as_json: bool) -> None:
        config = engine_config()
        chosen = named or [source for source in sources.registry().values() if source.is_ready(config)]
        self.progress(f"Checking {len(chosen)} of {len(sources.registry())} sources, with one request each.")
        with forkserver.running(), ThreadPoolExecutor(_CHECKED_AT_ONCE) as pool:
            verdicts = list(pool.map(_check_in_thread, chosen))
        if as_json:
            self.write_json([verdict._asdict() for verdict in verdicts])
        else:
            rows = [(v.name, v.outcome, _milliseconds(v.latency_ms), _with_next_try(v.detail, v)) for v in verdicts]
            self.write_table(("SOURCE", "OUTCOME", "LATENCY", "WHAT IS WRONG"), rows)
        if wrong := [v.name for v in verdicts if v.outcome == "failed" or v.stop_reason == "missing-credentials"]:
            raise CommandError(f"Not working: {', '.join(wrong)}.")


def _check_in_thread(source: sources.Source) -> Verdict:
    try:
        return check(source)
    finally:
        connections.close_all()


def _cells(row: SourceHealth) -> tuple[object, ...]:
    note = row.last_error if row.state in ("failing", "throttled") else ""
    if row.follow_ups:
        note += f" Follow-ups waiting: {row.follow_ups:,}."
    return (
        row.source.name,
        row.state,
        ",".join(row.source.capabilities),
        row.allowance,
        row.main and row.main.left,
        None if row.success_rate is None else f"{row.success_rate:.0%} of {row.recent_executions}",
        _milliseconds(row.latency_ms),
        _with_next_try(note, row) if row.is_ready else row.source.how_to_make_ready,
    )


def _milliseconds(count: float | None) -> str:
    return "" if count is None else f"{count:,.0f} ms"


def _with_next_try(text: str, about: SourceHealth | Verdict) -> str:
    return f"{text} Next try: {command.printable(about.next_try_at)}.".strip() if about.next_try_at else text.strip()
