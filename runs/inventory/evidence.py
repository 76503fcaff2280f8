"""Reads a finished run's evidence as an observation."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast

from runs.engine import messages
from runs.engine.pipeline import MAX_VALUE_BYTES
from runs.engine.sources import registry
from runs.inventory.rule import DNS_BRUTE, DNS_RESOLVE
from runs.inventory.state import EVERY_TYPE, Answer, Details, Key, Observation
from runs.models import Execution, Finding, Resolution, Run, RunTemplate

# dns-resolve checks every known name, so it lists all their addresses. What it says of a name has a rule of its own.
# dns-lookup is no witness, because it asks only about the addresses that one run happens to have.
_ACTIONS_WITNESS = {DNS_BRUTE: ("hostname", "ip"), DNS_RESOLVE: ("ip",)}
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


def witness_of(name: str) -> Sequence[str]:
    """The types of asset to whose absence this source or action can testify."""
    source = registry().get(name)
    if name.startswith("page:") or (source and source.witness):
        return (EVERY_TYPE,)
    return _ACTIONS_WITNESS.get(name, ())


def is_narrowed(options: dict[str, Any]) -> bool:
    return bool(options.get("no_hosts") or options.get("start"))


def observe(run: FinishedRun, only: Q | None = None) -> Observation:
    """`only` narrows it to some types and values."""
    found, details = _findings(Finding.objects.filter(only or Q(), run=run.id))
    if run.origin == Run.Origin.IMPORTED:
        answers = [Answer(name, keys, complete=False) for name, keys in found.items()]
        return Observation(str(run.id), run.completed_at, answers, details, imported=True)

    asked = RunTemplate.cached(run.template)
    executions = Execution.objects.filter(run=run.id).order_by().values_list("name", "status", "result_count")
    answers = []
    for name, status, count in executions:
        is_complete, elsewhere = status == Execution.Status.COMPLETED, count > len(found[name])
        answer = Answer(name, found[name], is_complete, witness_of(name), found_elsewhere=elsewhere)
        if name.startswith("page:"):
            fingerprint = asked.recipe_fingerprints.get(name.removeprefix("page:"), "")
            answer = answer._replace(fingerprint=fingerprint, resumes=str(run.retry_of or ""))
        elif source := registry().get(name):
            answer = answer._replace(sampler=source.sampler)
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
    if finding_type == "record" and isinstance(details, dict) and isinstance(details.get("fields"), dict):
        return {"url": details.get("url"), "fields": details["fields"]}
    return None


def _findings(findings: QuerySet[Finding]) -> tuple[dict[str, set[Key]], dict[Key, Details]]:
    found: dict[str, set[Key]] = defaultdict(set)
    details = {}
    # A run has only a few different lists of finders, so each is parsed once.
    parse, finders = cache(json.loads), (Cast(column, TextField()) for column in ("sources", "actions"))
    rows = findings.order_by().values_list("type", "value", *finders, "details")
    for finding_type, value, sources, actions, extra in rows:
        # Only a file can bring one that is too long for PostgreSQL's index.
        if len(value.encode()) + len(finding_type.encode()) > MAX_VALUE_BYTES + 100:
            continue
        for name in parse(sources) + parse(actions) or [_UNATTRIBUTED]:
            found[name].add((finding_type, value))
        if kept := record_details(finding_type, extra):
            details[finding_type, value] = kept
    return found, details
