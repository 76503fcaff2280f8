"""A run's evidence as every format sees it, and the rules that evidence from a file must meet."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, NamedTuple, Self
from uuid import UUID, uuid4

from django.utils import timezone
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationError,
    field_validator,
    model_validator,
)

from harvestview.lib.bounded_json import MOST_VALUES, TooManyValues, holds_nul, parse_json
from harvestview.lib.errors import TooLarge, summarise
from runs.authorization import checked_target
from runs.engine import messages
from runs.engine.execution import MAX_FINDINGS
from runs.engine.pipeline import MAX_VALUE_BYTES
from runs.models import EvidenceStatus

# A record can hold a whole page.
LONGEST_JSON = 16 * 1024 * 1024
MAX_EXECUTIONS = 5000
# theHarvester also takes targets that we do not, such as `localhost`.
_FOREIGN_TARGET = re.compile(r"[A-Za-z0-9][A-Za-z0-9.:-]{0,252}")


def _in_utc(moment: datetime) -> datetime:
    if not 1970 <= moment.year <= 2200:
        raise ValueError("The year must be from 1970 to 2200")
    return moment.astimezone(UTC)


def _with_z(moment: datetime) -> str:
    return moment.isoformat().replace("+00:00", "Z")


Moment = Annotated[AwareDatetime, AfterValidator(_in_utc), PlainSerializer(_with_z, when_used="json")]
Name = Annotated[str, Field(min_length=1, max_length=200)]
_Reason = Annotated[str | None, Field(max_length=1000), AfterValidator(lambda text: text or None)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Execution(BaseModel):
    kind: Literal["source", "action"]
    name: Name
    status: messages.Status
    duration_ms: float = Field(default=0, ge=0, allow_inf_nan=False)
    result_count: Count = 0
    error_type: _Reason = None
    stop_reason: _Reason = None

    @property
    def producer(self) -> tuple[str, str]:
        return self.kind, self.name


class Summary(BaseModel):
    """Everything but the findings."""

    run_id: UUID
    target: str
    started_at: Moment
    completed_at: Moment
    evidence_status: Literal["complete", "partial", "failed", None] = None
    executions: list[Execution] = Field(max_length=MAX_EXECUTIONS)
    artifacts: list[dict[str, Any]] = Field(default=[], fail_fast=True)

    @property
    def status_for_theharvester(self) -> str | None:
        return EvidenceStatus.of(execution.status for execution in self.executions) or self.evidence_status

    @field_validator("target")
    @classmethod
    def _normalise(cls, target: str) -> str:
        try:
            return checked_target(target)
        except ValueError:
            if _FOREIGN_TARGET.fullmatch(target):
                return target
            raise

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.completed_at < self.started_at:
            raise ValueError("completed_at is before started_at")
        for (kind, name), times in Counter(execution.producer for execution in self.executions).items():
            if times > 1:
                raise ValueError(f"The {kind} {name!r} has more than one execution")
        implied = EvidenceStatus.of_outcomes((each.status, each.stop_reason) for each in self.executions)
        # theHarvester and HarvestView 1.0.0 count every skip against a run, and their verdict is kept.
        if implied and self.evidence_status not in (None, implied, self.status_for_theharvester):
            raise ValueError(f"evidence_status is {self.evidence_status}, but the executions imply {implied}")
        if implied:
            self.evidence_status = self.evidence_status or implied.value  # type: ignore[assignment]
        elif not self.evidence_status:
            raise ValueError("A run without executions needs an evidence_status")
        self.executions.sort(key=lambda execution: execution.kind != "source")
        return self


def answered_now(target: str, counts: Mapping[str, int]) -> Summary:
    """For a file that is no run's evidence: a new run, in which each of these sources gave that many findings."""
    executions = [Execution(kind="source", name=name, status="completed", result_count=n) for name, n in counts.items()]
    now = timezone.now()
    return Summary(run_id=uuid4(), target=target, started_at=now, completed_at=now, executions=executions)


class Finding(NamedTuple):
    type: str
    value: str
    sources: list[str]
    actions: list[str]
    # Its other keys, such as `details`, `observations` and `scope`.
    rest: dict[str, Any]

    @property
    def producers(self) -> list[tuple[str, str]]:
        return [("source", name) for name in self.sources] + [("action", name) for name in self.actions]


class Evidence(NamedTuple):
    summary: Summary
    findings: Iterable[Finding]


class _WrittenFinding(BaseModel):
    model_config = ConfigDict(extra="allow")

    type: str = Field(min_length=1, max_length=64)
    value: str = Field(min_length=1)
    sources: list[Name] = Field(default=[], fail_fast=True)
    actions: list[Name] = Field(default=[], fail_fast=True)


def checked_findings(summary: Summary, written: Iterable[object]) -> Iterator[Finding]:
    """The findings of a file, from their JSON form. Raises ValueError at the first that is wrong."""
    executed = {execution.producer for execution in summary.executions}
    for number, data in enumerate(written, 1):
        if number > MAX_FINDINGS:
            raise too_many_findings()
        parsed = _WrittenFinding.model_validate(data)
        rest = {key: value for key, value in (parsed.model_extra or {}).items() if value is not None}
        finding = Finding(parsed.type, parsed.value, sorted({*parsed.sources}), sorted({*parsed.actions}), rest)
        if len(finding.value.encode()) > MAX_VALUE_BYTES:
            raise ValueError(f"The value {finding.value[:60]!r}… is over the limit of {MAX_VALUE_BYTES:,} bytes")
        for kind, name in finding.producers:
            if (kind, name) not in executed:
                raise ValueError(f"{finding.value[:80]!r} is credited to the {kind} {name!r}, which has no execution")
        yield finding


def too_many_findings() -> TooLarge:
    return TooLarge(f"The file has a run with more than the limit of {MAX_FINDINGS:,} findings.")


def read_json(text: str) -> Any:
    """`text` is one line or one cell of a file, so the parser's own line number would mislead."""
    if holds_nul(text):
        raise ValueError("Text cannot hold a NUL character")
    try:
        return parse_json(text)
    except TooManyValues:
        raise ValueError(f"It holds more than the limit of {MOST_VALUES:,} JSON values") from None
    except UnicodeError:
        raise ValueError("It is not UTF-8 or UTF-16 text. Save the file as UTF-8") from None
    except ValueError as error:
        raise ValueError(f"It is not valid JSON: {re.sub(r'line [0-9]+ ', '', str(error))}") from None


def reason(error: ValueError) -> str:
    return summarise(error) if isinstance(error, ValidationError) else str(error)
