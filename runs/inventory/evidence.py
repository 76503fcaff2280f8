"""Reads a finished run's evidence as an observation."""

import json
from collections import defaultdict
from datetime import datetime
from functools import cache
from ipaddress import ip_network
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast

from runs.engine import messages
from runs.engine.actions import evidence_types, finding_types, types_with_fields
from runs.engine.pipeline import MAX_VALUE_BYTES, Rejected, admit
from runs.engine.stop import NOTHING_TO_ASK
from runs.inventory.state import DNS_RESOLVE, SHODAN, WEB, Answer, Details, Key, Observation
from runs.models import EvidenceStatus, Execution, Finding, Resolution, Run, RunEvent, RunTemplate
from runs.models.run import is_follow_up

# A recipe that stops for one of these would otherwise never answer in full, and all its records would be late.
_LASTING_STOPS = ("page-limit", "out-of-scope", "robots-disallowed", "http-404", "http-410")
_UNATTRIBUTED = "imported"


class FinishedRun(NamedTuple):
    id: UUID
    target: str
    completed_at: datetime
    template: str
    origin: str
    retry_of: UUID | None
    batch: str
    series: str
    result_count: int
    inventory_position: int | None

    @property
    def is_whole_check(self) -> bool:
        """Neither a file, nor a retry or follow-up. Those tend to see only a few of the target's assets."""
        return self.origin == Run.Origin.LOCAL and self.retry_of is None

    @property
    def is_imported_evidence(self) -> bool:
        """It may be of any age, unlike another tool's output or a zone, which are answers as any source's are."""
        return self.origin == Run.Origin.IMPORTED and "contents" not in RunTemplate.cached(self.template).options


def finished_runs(runs: QuerySet[Run]) -> list[FinishedRun]:
    return [FinishedRun(*row) for row in runs.values_list(*FinishedRun._fields)]


def is_narrowed(options: dict[str, Any]) -> bool:
    return bool(options.get("no_hosts") or options.get("start"))


def observe(run: FinishedRun, only: Q | None = None) -> Observation:
    """`only` narrows it to some types and values. The target itself and the wildcards are always there."""
    found, details, dates = _findings(run, only)
    if run.is_imported_evidence:
        answers = [Answer(name, keys, complete=False) for name, keys in found.items()]
        return Observation(str(run.id), run.completed_at, answers, details, imported=True, target=run.target)

    asked = RunTemplate.cached(run.template)
    executions = list(Execution.objects.filter(run=run.id).order_by())
    unfinished = {each.producer.key for each in executions if each.status != Execution.Status.COMPLETED}
    if is_follow_up(run.id, run.retry_of, asked.sources):
        # It resolves only the names that are new.
        unfinished.add(DNS_RESOLVE)
    if DNS_RESOLVE in unfinished:
        # It asks about the addresses that dns-resolve gives it, so it has not seen them all either.
        unfinished.add("dns-lookup")
    # It only repeats the addresses that it is given, which must neither keep them present nor make them new.
    found[SHODAN] = {key for key in found[SHODAN] if key[0] != "ip"}
    answers = []
    for execution in executions:
        name = execution.producer.key
        answer = Answer(
            name,
            found[name],
            complete=name not in unfinished,
            witness_of=execution.witness_of,
            sampler=execution.sampler,
            uploaded=run.origin == Run.Origin.IMPORTED,
            # Only sources and recipes take over what an earlier run has read.
            resumes=str(run.retry_of or "") if execution.kind == Execution.Kind.SOURCE or ":" in name else "",
            found_elsewhere=max(execution.result_count - len(found[name]), 0),
        )
        if answer.is_recipe:
            recipe = name.removeprefix("page:")
            pages = RunEvent.objects.filter(run=run.id, type="page.extracted", data__recipe=recipe)
            answer = answer._replace(
                fingerprint=asked.recipe_fingerprints.get(recipe, ""),
                read_all_it_can=execution.stop_reason in _LASTING_STOPS,
                interpreted=pages.filter(data__interpreted=True).exists(),
            )
        answers.append(answer)
    names, only = {answer.name for answer in answers}, only and only | Q(value=run.target)
    observation = Observation(
        str(run.id),
        run.completed_at,
        answers,
        details,
        narrowed=is_narrowed(asked.options),
        target=run.target,
        dates=dates,
        sites=_details(run, "site", only) if WEB in names else {},
        takeovers=_details(run, "takeover", only) if "takeover" in names else {},
        registration=next(iter(_details(run, "registration").items()), None) if "registration" in names else None,
        shodan_hosts=_details(run, "shodan-host") if SHODAN in names else None,
        sources_answered=_sources_answered(executions),
        deferred=[
            each.name for each in executions if (each.kind, each.stop_reason) == (Execution.Kind.SOURCE, "allowance")
        ],
        lacking=_lacking(executions),
        is_retry=run.retry_of is not None,
    )
    if DNS_RESOLVE not in names:
        return observation
    checks = resolutions(run.id, only)
    if only:
        # They are the names between these two.
        checks |= resolutions(run.id, Q(value__gt="*", value__lt="+"))
    started = RunEvent.objects.filter(run=run.id, type="run.started").values_list("data", flat=True).first() or {}
    allowed = [ip_network(text) for text in started.get("allowed_networks", ())]
    return observation._replace(resolutions=checks, allowed_networks=allowed)


def _details(run: FinishedRun, finding_type: str, only: Q | None = None) -> dict[str, Details]:
    """`only` narrows it as it would the hostnames' assets."""
    findings = Finding.objects.filter(run=run.id, type=finding_type).order_by().values_list("value", "details")
    return {value: details for value, details in findings.alias(type=Value("hostname")).filter(only or Q()) if details}


def _sources_answered(executions: list[Execution]) -> bool | None:
    sources = [each for each in executions if each.kind == Execution.Kind.SOURCE]
    if any(
        each.status == Execution.Status.COMPLETED or each.result_count or each.stop_reason == "not-listed"
        for each in sources
    ):
        return True
    # One that we stopped or put off might have answered.
    reasons = {each.stop_reason for each in sources}.difference(NOTHING_TO_ASK)
    return False if reasons and reasons.isdisjoint(Execution.OUR_OWN_DOING) else None


def _lacking(executions: list[Execution]) -> list[str]:
    outcomes = {each.producer.key: (each.status, each.stop_reason) for each in executions}
    if EvidenceStatus.of_outcomes(outcomes.values()) == EvidenceStatus.COMPLETE:
        return []
    return [name for name, each in outcomes.items() if EvidenceStatus.of_outcomes([each]) != EvidenceStatus.COMPLETE]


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


def _findings(run: FinishedRun, only: Q | None) -> tuple[dict[str, set[Key]], dict[Key, Details], dict[Key, int]]:
    """The values that each source and action found, and their details and dates."""
    found: dict[str, set[Key]] = defaultdict(set)
    details, dates = {}, {}
    # A run has only a few different lists of finders, so each is parsed once.
    finders_of = cache(lambda sources, actions: finder_keys(json.loads(sources), json.loads(actions)))
    finders = (Cast(column, TextField()) for column in ("sources", "actions"))
    findings = Finding.objects.filter(only or Q(), run=run.id).exclude(type__in=evidence_types()).order_by()
    rows = findings.values_list("type", "value", *finders, "details", "dated")
    for finding_type, value, sources, actions, extra, dated in rows:
        if run.origin == Run.Origin.IMPORTED and not (value := _admitted(finding_type, value, run.target)):
            continue
        key = finding_type, value
        for name in finders_of(sources, actions):
            found[name].add(key)
        if kept := record_details(finding_type, extra):
            details[key] = kept
        if dated:
            dates[key] = int(dated.timestamp())
    return found, details, dates


def _admitted(finding_type: str, value: str, target: str) -> str:
    """A value from a file, as a run of our own would have stored it. Empty if that would have turned it down."""
    if finding_type not in (types := finding_types()):
        # It need only fit PostgreSQL's index.
        return value if len(value.encode()) + len(finding_type.encode()) <= MAX_VALUE_BYTES + 100 else ""
    try:
        return admit(finding_type, value, target, types)
    except Rejected:
        return ""
