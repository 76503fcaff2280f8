"""JSONL: a summary on the first line, then a finding a line. The JSON export holds the same as one document."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from pydantic import BaseModel, Field, field_validator

from harvestview.lib.decoding import decode
from harvestview.lib.errors import BadFile, TooLarge
from runs.engine.execution import MAX_FINDINGS
from runs.exchange.evidence import (
    LONGEST_JSON,
    MAX_EXECUTIONS,
    Count,
    Evidence,
    Finding,
    Summary,
    checked_findings,
    read_json,
    reason,
    too_many_findings,
)

_encode = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode
# JSON lets these stand inside text, but many readers would end the line at them.
_LINE_BREAKS = str.maketrans({"\x85": "\\u0085", "\u2028": "\\u2028", "\u2029": "\\u2029"})
_KINDS = ("source", "action")
# Room for the most findings, with blank lines between them.
_MOST_LINES = 3 * MAX_FINDINGS
_MOST_TYPES = 5000
# A summary or a finding of ours. No other tool writes these keys.
_OUR_KEYS = re.compile(
    r'"(?:run_id|action_executions|source_executions)"\s*:|"type":\s*"(?:summary"|[a-z-]+",\s*"value")'
)


def lines(evidence: Evidence, counts: Mapping[str, int]) -> Iterator[str]:
    yield _dump(_written_summary(evidence.summary, counts) | {"type": "summary"}) + "\n"
    for finding in evidence.findings:
        written = _written_finding(finding)
        if not finding.actions:
            del written["actions"]
        yield _dump(written) + "\n"


def document(evidence: Evidence, counts: Mapping[str, int]) -> Iterator[str]:
    yield _dump(_written_summary(evidence.summary, counts)).removesuffix("}") + ',"results":['
    for number, finding in enumerate(evidence.findings):
        yield (",\n" if number else "\n") + _dump(_written_finding(finding))
    yield "\n]}\n"


def _dump(data: object) -> str:
    text = _encode(data)
    return text if text.isascii() else text.translate(_LINE_BREAKS)


def _written_summary(summary: Summary, counts: Mapping[str, int]) -> dict[str, Any]:
    written = summary.model_dump(mode="json", exclude={"executions"})
    for kind in _KINDS:
        written[f"{kind}_executions"] = [
            execution.model_dump(exclude={"kind", "name"}) | {kind: execution.name}
            for execution in summary.executions
            if execution.kind == kind
        ]
    return written | {"counts": counts, "result_count": sum(counts.values())}


def _written_finding(finding: Finding) -> dict[str, Any]:
    own = {"type": finding.type, "value": finding.value, "sources": finding.sources, "actions": finding.actions}
    return finding.rest | own


class _FirstLine(BaseModel):
    """What only this format's summary has."""

    result_count: Count | None = None
    counts: dict[str, Count] | None = None
    source_executions: list[dict[str, Any]] = Field(default=[], max_length=MAX_EXECUTIONS)
    action_executions: list[dict[str, Any]] = Field(default=[], max_length=MAX_EXECUTIONS)

    @field_validator("counts", mode="before")
    @classmethod
    def _count_types(cls, counts: Any) -> Any:
        # Pydantic would make an error of every bad entry before it looked at their number.
        if isinstance(counts, dict) and len(counts) > _MOST_TYPES:
            raise ValueError(f"There are more than the limit of {_MOST_TYPES:,} types")
        return counts


def is_evidence(path: Path) -> bool:
    """Whether the file is meant to be, even if it is damaged. One that is blank counts."""
    with path.open("rb") as file:
        start = decode(file.read(2**16)).lstrip("\ufeff \t\r\n")
    # Only the first object counts, because later ones of other tools can hold anything.
    return not start or _OUR_KEYS.search(start.partition("\n{")[0]) is not None


def opened(path: Path, errors: str) -> TextIO:
    with path.open("rb") as file:
        return path.open(encoding=json.detect_encoding(file.read(4)), errors=errors)


class Lines:
    """The lines of a file, within the limits. `number` is that of the one last given."""

    def __init__(self, text: TextIO) -> None:
        self._text = text
        self.number = 0

    def __iter__(self) -> Iterator[str]:
        while line := self._text.readline(LONGEST_JSON + 1):
            self.number += 1
            if self.number > _MOST_LINES:
                raise TooLarge(f"The file has more than the limit of {_MOST_LINES:,} lines, counting blank ones.")
            if len(line) > LONGEST_JSON:
                raise TooLarge(f"Line {self.number} is longer than the limit of {LONGEST_JSON >> 20} MiB.")
            yield line


@contextmanager
def read(path: Path) -> Iterator[Evidence]:
    """The findings are checked as they are taken. A ValueError in the block is laid to the line last read."""
    with path.open("rb") as file:
        if _objects_at_a_glance(file) > 1 + MAX_FINDINGS:
            raise too_many_findings()
    with opened(path, "surrogateescape") as text:
        source = Lines(text)
        try:
            yield _evidence(_objects(source))
        except UnicodeDecodeError:
            raise BadFile(
                f"The file is damaged: it starts as {text.encoding.upper()} text, but does not go on so."
            ) from None
        except ValueError as error:
            raise BadFile(f"Line {source.number}: {reason(error)}.") from None


def _objects_at_a_glance(file: BinaryIO) -> int:
    """The lines that open with a brace. Reading a million findings properly takes a hundred times as long."""
    count = 0
    while piece := file.read(2**20) + file.readline(2**20):
        count += piece.startswith(b"{") + piece.count(b"\n{")
    return count


def _evidence(objects: Iterator[dict[str, Any]]) -> Evidence:
    if (first := next(objects, None)) is None:
        raise BadFile("The file is empty.")
    if first.get("type") != "summary":
        raise ValueError('An evidence file starts with its summary, an object with "type": "summary"')
    stated = _FirstLine.model_validate(first)
    if (stated.result_count or 0) > MAX_FINDINGS:
        raise too_many_findings()
    executions = [
        written | {"kind": kind, "name": written.get(kind)}
        for kind in _KINDS
        for written in getattr(stated, f"{kind}_executions")
    ]
    summary = Summary.model_validate(first | {"executions": executions})
    return Evidence(summary, _counted(checked_findings(summary, _only_findings(objects)), stated))


def _objects(source: Lines) -> Iterator[dict[str, Any]]:
    for line in source:
        # Beside white space: a second byte-order mark, and the end-of-file marks of Windows tools.
        if not (line := line.strip().strip("\ufeff\x1a\x00")):
            continue
        if source.number == 1 and (line in ("{", "[") or line.endswith('"results":[')):
            raise ValueError("This is JSON spread over many lines. Import JSONL, which has one object a line")
        if not isinstance(data := read_json(line), dict):
            raise ValueError("Each line must be a JSON object")
        yield data


def _only_findings(objects: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for data in objects:
        if data.get("type") == "summary":
            raise ValueError("A second summary starts here. Import each run from a file of its own")
        yield data


def _counted(findings: Iterator[Finding], stated: _FirstLine) -> Iterator[Finding]:
    counts: Counter[str] = Counter()
    for finding in findings:
        counts[finding.type] += 1
        yield finding
    if stated.result_count not in (None, counts.total()):
        cause = " It may have been cut short." if counts.total() < (stated.result_count or 0) else ""
        raise BadFile(f"The summary says {stated.result_count:,} findings, but the file has {counts.total():,}.{cause}")
    if stated.counts is not None and (expected := Counter(stated.counts)) != counts:
        kind = next(kind for kind in expected | counts if expected[kind] != counts[kind])
        raise BadFile(
            f"The summary counts {expected[kind]:,} of type {kind[:64]!r}, but the file has {counts[kind]:,}."
        )
