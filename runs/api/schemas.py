"""A run as JSON, for the API and for the commands' `--json`."""

import json
from collections.abc import Iterator
from typing import Any, Literal, Self
from uuid import UUID

from django.db.models import QuerySet
from django.urls import reverse
from pydantic import ConfigDict, Field

from harvestview.lib.bulk import chunks
from harvestview.lib.web.api import Reply, Time, utc
from runs.models import EvidenceStatus, Execution, Finding, Grant, Run, Screenshot, Status
from runs.request import PriorityName, recipes_for, shown_options


class RunSummary(Reply):
    run_id: UUID
    target: str
    status: Status
    origin: Run.Origin
    created_at: Time
    started_at: Time | None
    completed_at: Time | None
    cancellation_requested_at: Time | None
    error: str | None
    sources: list[str]
    activities: list[str]
    evidence_status: EvidenceStatus | None
    result_count: int
    priority: PriorityName
    retry_of: UUID | None
    held_for: str | None = Field(description="The source whose allowance this queued follow-up is waiting for.")
    schedule_id: UUID | None
    occurrence_id: UUID | None

    @classmethod
    def of(cls, run: Run, **more: Any) -> Self:
        labels = {"run_id": run.id, "schedule_id": run.series or None, "occurrence_id": run.batch or None}
        work = {"sources": run.template.sources, "activities": run.template.activities}
        return cls.from_row(run, priority=run.get_priority_display(), **labels, **work, **more)


class FindingReply(Reply):
    """Some findings also have `observations` or a `scope`, and an imported one whatever else it came with."""

    model_config = ConfigDict(extra="allow")

    type: str
    value: str
    sources: list[str]
    actions: list[str]
    details: Any = Field(default=None, description="Left out where there are none.")


class _ExecutionReply(Reply):
    status: Execution.Status
    duration_ms: float
    result_count: int
    error_type: str | None
    stop_reason: str | None
    detail: str | None = Field(description="What happened, in a sentence.")
    rejected: dict[str, int] = Field(description="Values that were turned down, counted by reason.")
    retry_at: Time | None


class SourceExecution(_ExecutionReply):
    source: str


class ActionExecution(_ExecutionReply):
    action: str


class ScreenshotReply(Reply):
    name: str
    target: str
    url: str = Field(description="Where this API serves the picture.")


class GrantReply(Reply):
    activity: Literal["P1", "P2"]
    note: str
    granted_by: str
    granted_at: Time
    expires_at: Time | None
    withdrawn_at: Time | None

    @classmethod
    def of(cls, grant: Grant) -> "GrantReply":
        """One that newer terms have replaced was not withdrawn."""
        return cls.from_row(grant, note=grant.note, withdrawn_at=None if grant.replaced else grant.withdrawn_at)


class RunDetail(RunSummary):
    request: dict[str, Any] = Field(description="The run request with its defaults. Recipe headers are masked.")
    authorization: GrantReply | None
    source_executions: list[SourceExecution]
    action_executions: list[ActionExecution]
    artifacts: list[dict[str, Any]]
    screenshots: list[ScreenshotReply]
    log: str = Field(description="Always empty: the run's events take its place.")
    results: list[FindingReply]


class EventReply(Reply):
    sequence: int
    type: str
    version: int
    at: Time
    data: dict[str, Any]


class ResolutionReply(Reply):
    name: str
    status: str
    a: list[str]
    aaaa: list[str]
    cname: list[str]
    wildcard: bool
    dangling: bool
    records: dict[str, list[str]] | None = Field(description="More that DNS said, such as the target's MX records.")


def newest_runs() -> QuerySet[Run]:
    """Runs with just what `RunSummary` needs."""
    runs = Run.objects.select_related("template")
    runs = runs.defer("imported_artifacts", "template__options", "template__recipe_fingerprints")
    return runs.order_by("-created_at", "-id")


def finding_rows(findings: QuerySet[Finding]) -> QuerySet[Finding, Any]:
    """For `finding_data`. Building a model for each would take most of the time."""
    return findings.values_list("type", "value", "sources", "actions", "details", "imported_fields")


def finding_data(row: tuple[Any, ...]) -> dict[str, Any]:
    kind, value, sources, actions, details, imported_fields = row
    data = {"type": kind, "value": value, "sources": sources, "actions": actions}
    return data | ({} if details is None else {"details": details}) | (imported_fields or {})


def run_json(run: Run) -> Iterator[str]:
    """`RunDetail` in pieces, because its findings may not fit in memory."""
    head = _detail(run).model_dump(mode="json", exclude={"results"})
    yield f'{json.dumps(head).removesuffix("}")}, "results": ['
    for index, findings in enumerate(chunks(finding_rows(run.findings.all()).iterator(), 2000)):
        yield (", " if index else "") + json.dumps([finding_data(finding) for finding in findings])[1:-1]
    yield "]}"


def _detail(run: Run) -> RunDetail:
    executions = list(run.executions.all())
    screenshots = list(run.screenshots.defer("png"))
    return RunDetail.of(
        run,
        request=shown_request(run),
        authorization=run.grant and GrantReply.of(run.grant),
        source_executions=[SourceExecution.from_row(e, source=e.name) for e in executions if e.kind == "source"],
        action_executions=[ActionExecution.from_row(e, action=e.name) for e in executions if e.kind == "action"],
        artifacts=[*run.imported_artifacts, *map(screenshot_artifact, screenshots)],
        screenshots=[
            {"name": s.filename, "target": s.hostname, "url": reverse("api:get_screenshot", args=[run.id, s.filename])}
            for s in screenshots
        ],
        log="",
        results=[],
    )


def shown_request(run: Run) -> dict[str, Any]:
    options = shown_options(run.template.options)
    if run.origin == Run.Origin.IMPORTED:
        return options | {"source_run_id": run.id}
    return {"target": run.target} | options | {"pages": recipes_for(options, run.target)}


def screenshot_artifact(screenshot: Screenshot) -> dict[str, Any]:
    return {
        "action": "screenshot",
        "kind": "screenshot",
        "subject": {"kind": "hostname", "value": screenshot.hostname},
        "file": {
            "path": f"screenshots/{screenshot.filename}",
            "media_type": "image/png",
            "size_bytes": screenshot.size,
            "sha256": screenshot.sha256,
        },
        "created_at": utc(screenshot.taken_at).replace("+00:00", "Z"),
    }
