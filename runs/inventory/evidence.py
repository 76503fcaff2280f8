"""Reads a finished run's evidence as an observation."""

import json
from collections import defaultdict
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast

from runs.engine import messages
from runs.engine.actions import types_with_fields
from runs.engine.pipeline import MAX_VALUE_BYTES
from runs.inventory.rule import DNS_RESOLVE
from runs.inventory.state import Answer, Details, Key, Observation
from runs.models import Execution, Finding, Resolution, Run, RunTemplate

_UNATTRIBUTED = "imported"


class FinishedRun(NamedTuple):
    id: UUID
    completed_at: datetime
    template: str
    origin: str
    retry_of: UUID | None
    batch: str
    series: str
    result_count: int
    inventory_position: int | None


def finished_runs(runs: QuerySet[Run]) -> list[FinishedRun]:
    return [FinishedRun(*row) for row in runs.values_list(*FinishedRun._fields)]


def is_narrowed(options: dict[str, Any]) -> bool:
    return bool(options.get("no_hosts") or options.get("start"))


def observe(run: FinishedRun, only: Q | None = None) -> Observation:
    """`only` narrows it to some types and values."""
    found, details = _findings(Finding.objects.filter(only or Q(), run=run.id))
    if run.origin == Run.Origin.IMPORTED:
        answers = [Answer(name, keys, complete=False) for name, keys in found.items()]
        return Observation(str(run.id), run.completed_at, answers, details, imported=True)

    asked = RunTemplate.cached(run.template)
    answers = []
    for execution in Execution.objects.filter(run=run.id).order_by():
        name, is_complete = execution.producer.key, execution.status == Execution.Status.COMPLETED
        elsewhere = execution.result_count > len(found[name])
        answer = Answer(
            name, found[name], is_complete, execution.witness_of, execution.sampler, found_elsewhere=elsewhere
        )
        if name.startswith("page:"):
            fingerprint = asked.recipe_fingerprints.get(name.removeprefix("page:"), "")
            answer = answer._replace(fingerprint=fingerprint, resumes=str(run.retry_of or ""))
        answers.append(answer)
    checks = resolutions(run.id, only) if any(answer.name == DNS_RESOLVE for answer in answers) else {}
    return Observation(str(run.id), run.completed_at, answers, details, checks, narrowed=is_narrowed(asked.options))


def resolutions(run_id: UUID, only: Q | None = None) -> dict[str, messages.Resolution]:
    """`only` narrows it as it would the hostnames' assets."""
    checked = Resolution.objects.alias(type=Value("hostname"), value=F("name")).filter(only or Q(), run=run_id)
    rows = checked.values_list(*messages.Resolution._fields)
    return {row[0]: messages.Resolution(*row) for row in rows}


def record_details(finding_type: str, details: object) -> Details | None:
    """The details that the inventory keeps. An imported finding's can be anything."""
    if finding_type in types_with_fields() and isinstance(details, dict) and isinstance(details.get("fields"), dict):
        return {"url": details.get("url"), "fields": details["fields"]}
    return None


def finder_keys(sources: list[str], actions: list[str]) -> list[str]:
    return [*sources, *(messages.Producer("action", name).key for name in actions)] or [_UNATTRIBUTED]


def _findings(findings: QuerySet[Finding]) -> tuple[dict[str, set[Key]], dict[Key, Details]]:
    found: dict[str, set[Key]] = defaultdict(set)
    details = {}
    # A run has only a few different lists of finders, so each is parsed once.
    finders_of = cache(lambda sources, actions: finder_keys(json.loads(sources), json.loads(actions)))
    finders = (Cast(column, TextField()) for column in ("sources", "actions"))
    rows = findings.order_by().values_list("type", "value", *finders, "details")
    for finding_type, value, sources, actions, extra in rows:
        # Only a file can bring one that is too long for PostgreSQL's index.
        if len(value.encode()) + len(finding_type.encode()) > MAX_VALUE_BYTES + 100:
            continue
        for name in finders_of(sources, actions):
            found[name].add((finding_type, value))
        if kept := record_details(finding_type, extra):
            details[finding_type, value] = kept
    return found, details
