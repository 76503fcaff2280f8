"""The evidence of the runs in our database."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet

from runs import models
from runs.api.schemas import screenshot_artifact
from runs.engine.actions import portable_types
from runs.exchange.evidence import Evidence, Execution, Finding, Summary
from runs.exchange.theharvester import with_known_keys


@dataclass(frozen=True)
class StoredFindings:
    """Read a few at a time, by type and then value, as often as needed."""

    rows: QuerySet[models.Finding]

    def __iter__(self) -> Iterator[Finding]:
        rows = self.rows.values_list("type", "value", "sources", "actions", "details", "imported_fields")
        for kind, value, sources, actions, details, imported in rows.iterator(chunk_size=500):
            rest = (imported or {}) | ({} if details is None else {"details": details})
            yield Finding(kind, value, sources, actions, rest)

    def counts(self) -> dict[str, int]:
        return dict(self.rows.order_by("type").values_list("type").annotate(count=Count("*")))


def findings_of(run: models.Run, *, only_portable: bool = False) -> StoredFindings:
    return StoredFindings(run.findings.filter(type__in=portable_types()) if only_portable else run.findings.all())


def evidence_of(run: models.Run) -> Evidence:
    """For a run that has ended with evidence."""
    executions = [Execution.model_validate(row, from_attributes=True) for row in run.executions.all()]
    assert run.started_at
    assert run.completed_at
    summary = Summary.model_construct(
        run_id=run.id,
        target=run.target,
        started_at=run.started_at,
        # A clock that was stepped back must not make a file that no importer takes.
        completed_at=max(run.started_at, run.completed_at),
        evidence_status=run.evidence_status,  # type: ignore[arg-type]
        executions=executions,
        artifacts=[*run.imported_artifacts, *_screenshots(run, executions)],
    )
    return Evidence(summary, findings_of(run))


def for_theharvester(run: models.Run) -> Evidence:
    """Without what its importer refuses: the types and keys that it does not know."""
    summary = evidence_of(run).summary
    summary.evidence_status = summary.status_for_theharvester  # type: ignore[assignment]
    others = StoredFindings(run.findings.exclude(type__in=portable_types()))
    left_out = Counter(producer for finding in others for producer in finding.producers)
    for execution in summary.executions:
        execution.result_count = max(0, execution.result_count - left_out[execution.producer])
    return Evidence(summary, map(with_known_keys, findings_of(run, only_portable=True)))


def with_executions(runs: QuerySet[models.Run]) -> Iterator[models.Run]:
    return runs.prefetch_related("executions").iterator(chunk_size=200)


def _screenshots(run: models.Run, executions: list[Execution]) -> list[dict[str, Any]]:
    if not any(execution.producer == ("action", "screenshot") for execution in executions):
        return []
    # The formats tie an artifact to a finding, which the target itself is not.
    found = run.findings.filter(type="hostname").values("value")
    return [screenshot_artifact(picture) for picture in run.screenshots.filter(hostname__in=found).defer("png")]
