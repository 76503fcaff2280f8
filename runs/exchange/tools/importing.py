"""Gives each target its share of a tool's output, as one run."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from contextlib import closing
from itertools import groupby
from pathlib import Path
from uuid import UUID

from pydantic import BaseModel, Field

from harvestview.lib import audit
from harvestview.lib.errors import BadFile
from harvestview.lib.messages import counted, listed
from runs import signals
from runs.engine.execution import MAX_FINDINGS
from runs.engine.finding_types import BUILT_IN
from runs.engine.names import is_host
from runs.engine.pipeline import Rejected, admit, rejections_in_words
from runs.exchange import jsonl, storing
from runs.exchange.evidence import Evidence, Finding, answered_now, too_many_findings
from runs.exchange.stage import Stage
from runs.exchange.tools.formats import Report
from runs.exchange.tools.reading import Reader
from runs.inventory.models import Target
from runs.models import Run
from runs.triage.models import Profile

WHAT_IS_READ = (
    "the output of subfinder, amass, httpx, dnsx or BBOT, theHarvester's JSON, a list of names with one on each line, "
    "and evidence as JSONL or portable SQLite"
)
_NOUNS = {"hostname": "hostname", "ip": "IP address", "url": "URL", "email": "e-mail address", "asn": "ASN"}


class ToolImport(BaseModel):
    """What came of a file of another tool's."""

    filename: str
    imported_run_ids: list[UUID] = Field(description="One for each of `targets`.")
    skipped_run_ids: list[UUID] = Field(default=[], description="Always empty, since each file is a new answer.")
    targets: list[str]
    sources: list[str] = Field(description="The tools whose output it holds.")
    taken: dict[str, int] = Field(description="Findings, counted by type.")
    left_out: dict[str, int] = Field(description="Distinct values, counted by reason.")
    unread_lines: int = Field(description="Lines that no tool's format fits, such as banners.")
    first_unread_line: int | None

    def in_words(self) -> str:
        taken = ", ".join(counted(self.taken[kind], noun) for kind, noun in _NOUNS.items() if kind in self.taken)
        words = f"Read {self.filename} as {listed(self.sources)}, and took {taken} for {listed(self.targets, 5)}."
        if self.left_out:
            words += f" Left out: {rejections_in_words(self.left_out)}."
        if self.unread_lines:
            words += (
                f" Could not read {counted(self.unread_lines, 'line')}, starting with line {self.first_unread_line}."
            )
        return words


def import_output(upload: Path, filename: str, target: str | None, actor: audit.Actor) -> ToolImport:
    """`upload` is in a scratch folder. Without `target`, each name goes to every known target that it lies beneath."""
    with (
        closing(sqlite3.connect(upload.with_name("said.sqlite"))) as values,
        closing(Stage(upload.with_name("stage.sqlite"))) as stage,
    ):
        # On disk, because a file can hold millions. One that is left out has no target, and its reason for a type.
        values.execute(
            "CREATE TABLE said (target, type, value, tool, PRIMARY KEY (target, type, value, tool)) WITHOUT ROWID"
        )
        with jsonl.opened(upload, "windows-1252") as text:
            reader = Reader(text)
            rows = _sorted_out(reader, {target} if target else _known_targets())
            values.executemany("INSERT OR IGNORE INTO said VALUES (?, ?, ?, ?)", rows)

        query = "SELECT target, type, tool, count(*) FROM said GROUP BY 1, 2, 3"
        sizes: dict[str, Counter[str]] = defaultdict(Counter)
        rejected: dict[str, dict[str, int]] = defaultdict(dict)
        for name, kind, tool, count in values.execute(query):
            if name:
                sizes[name][tool] += count
            else:
                rejected[tool][kind] = count
        query = (
            "SELECT type, count(*) FROM (SELECT DISTINCT target, type, value FROM said) WHERE target {} '' GROUP BY 1"
        )
        taken, left_out = (dict(values.execute(query.format(test))) for test in ("!=", "="))
        if not taken:
            raise BadFile(_why_nothing(target, left_out))
        summaries = [answered_now(name, size) for name, size in sizes.items()]
        for summary in summaries:
            stage.add(Evidence(summary, _findings(values, summary.target)))
        storing.store(
            stage, filename, Run.Contents.TOOL_OUTPUT, {tool: {"rejected": n} for tool, n in rejected.items()}
        )
    result = ToolImport(
        filename=filename,
        imported_run_ids=[summary.run_id for summary in summaries],
        targets=list(sizes),
        sources=sorted({tool for size in sizes.values() for tool in size}),
        taken=taken,
        left_out=left_out,
        unread_lines=reader.unread_lines,
        first_unread_line=reader.first_unread_line,
    )
    identifier = summaries[0].run_id if len(summaries) == 1 else ""
    kind, name = ("run", summaries[0].target) if identifier else ("evidence file", filename)
    audit.report(actor, "imported", kind=kind, identifier=identifier, name=name, detail=result.in_words())
    return result


def _known_targets() -> set[str]:
    listed_elsewhere = (name for _, names in signals.targets_wanted.send(None) for name in names or ())
    described = Profile.objects.values_list("target", flat=True)
    return {*Target.objects.values_list("name", flat=True), *described, *listed_elsewhere}


def _sorted_out(reports: Iterable[Report], targets: Set[str]) -> Iterator[tuple[str, str, str, str]]:
    for tool, written, values, reason in reports:
        host = BUILT_IN["ip" if ":" in written else "hostname"].normalise(written) or ""
        labels = host.split(".")
        owners = [name for at in range(len(labels)) if (name := ".".join(labels[at:])) in targets]
        if not owners:
            reason = "out-of-scope" if host else "invalid"
        elif written.startswith("*") or not is_host(host.removesuffix(owners[0])):
            reason, host = "not-a-host", written
        if reason:
            yield "", reason, host or written[:300], tool
            continue
        for kind, value in values:
            for target in owners:
                try:
                    yield target, kind, admit(kind, value, target), tool
                except Rejected as rejection:
                    if target == owners[-1]:
                        yield "", rejection.args[0], host if kind == "hostname" else value[:300], tool


def _findings(values: sqlite3.Connection, target: str) -> Iterator[Finding]:
    rows = values.execute("SELECT type, value, tool FROM said WHERE target = ? ORDER BY 1, 2, 3", (target,))
    for number, ((kind, value), alike) in enumerate(groupby(rows, lambda row: row[:2]), 1):
        if number > MAX_FINDINGS:
            raise too_many_findings()
        yield Finding(kind, value, [tool for *_, tool in alike], [], {})


def _why_nothing(target: str | None, left_out: dict[str, int]) -> str:
    if not left_out:
        return f"The file is not one that HarvestView reads. It reads {WHAT_IS_READ}. A zone goes on its target's page."
    scope = f"beneath {target}." if target else "beneath a known target. Name the target that it is about."
    return f"The file has nothing to take {scope} Left out: {rejections_in_words(left_out)}."
