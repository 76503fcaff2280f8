"""Holds one run's evidence against the checks, and opens and ends problems by their verdicts.

It reads no database and no clock. docs/problems.md has the rule in words.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID, uuid5

from runs.engine.messages import Resolution
from runs.inventory import checks
from runs.inventory.checks.check import Check, Evidence, Fails, GivesWay, Passes
from runs.inventory.state import Observation

# Changing it would change the ID of every problem.
_NAMESPACE = UUID("6f1d0c52-8a37-4b0e-9d55-2c7e41b9a3f8")

ProblemKey = tuple[str, str]  # a problem's check and subject


def problem_id(target: str, check: str, subject: str) -> UUID:
    return uuid5(_NAMESPACE, f"{target} {check} {subject}")


class KnownProblem(NamedTuple):
    """The other columns of a `Problem`."""

    run_id: UUID
    opened_at: datetime
    last_seen: datetime
    resolved_at: datetime | None
    severity: int
    evidence: str
    basis: str
    replaced_by: str
    position: int


class Event(NamedTuple):
    """The columns of a `ProblemEvent`."""

    run_id: UUID
    at: datetime
    problem: UUID
    position: int
    kind: str
    severity: int
    evidence: str


class Memory(NamedTuple):
    """What the checks and the target's summary need to know of earlier runs. Times are in ISO format."""

    # The names for which DNS is failing, each with the number of checks in a row.
    dns_errors: Mapping[str, int] = {}
    has_resolved: bool = False
    registry_has_answered: bool = False
    unanswered_runs: int = 0
    # While the latest run has had no answer: the sources that our own pacing has kept from being asked.
    deferred: Sequence[str] = ()
    answered_at: str | None = None
    # The sources and actions that the latest run, with its retries and follow-ups, has left without a whole answer.
    lacking: Sequence[str] = ()
    complete_at: str | None = None


class Judge:
    """Takes in one run. Afterwards `problems` and `memory` are up to date, and `events` is what happened."""

    def __init__(
        self, problems: Mapping[ProblemKey, KnownProblem], memory: Memory, run: Observation, position: int
    ) -> None:
        self.problems, self.memory = dict(problems), _remember(memory, run)
        self._is_answered = _sources_answered(memory, run)
        self.events: list[Event] = []
        self._run, self._run_id, self._position = run, UUID(run.run_id), position
        self._failing: dict[str, dict[str, str]] = defaultdict(dict)
        for (check, subject), problem in problems.items():
            if not problem.resolved_at:
                self._failing[subject][check] = problem.basis

    def take_in(self, parts: Iterable[Observation]) -> None:
        """`parts` hold the run's hostnames: the whole run, or slice by slice."""
        run, target = self._run, self._run.target
        # A file can be of any age, and come from any resolver.
        if run.is_from_a_file:
            return
        if run.registration:
            domain, details = run.registration
            self._apply(checks.OF_REGISTRATION, self._evidence(domain, None)._replace(registration=details))
        seen = self._evidence(target, run.resolutions.get(target))._replace(
            has_resolved=self.memory.has_resolved,
            registry_has_answered=self.memory.registry_has_answered,
            unanswered_runs=None if self._is_answered is None else self.memory.unanswered_runs,
        )
        self._apply(checks.OF_TARGET, seen)
        # While the domain is down its names cannot be checked: that they are all missing fixes nothing.
        if not ((down := self.problems.get(("domain-down", target))) and not down.resolved_at):
            self._take_in_names(parts)
        self.events.sort()

    def _take_in_names(self, parts: Iterable[Observation]) -> None:
        target, errors = self._run.target, dict(self.memory.dns_errors)
        failed: list[Evidence] = []
        wildcards: dict[str, Resolution] = {}
        statuses = set()
        for seen in self._names(parts):
            if seen.dns:
                statuses.add(seen.dns.status)
            if seen.dns and seen.dns.status == "error":
                failed.append(seen)
                continue
            if seen.dns:
                errors.pop(seen.subject, None)
            if seen.dns and (wildcard := _wildcard_of(seen.dns)):
                wildcards[wildcard] = min(seen.dns, wildcards.get(wildcard, seen.dns), key=_telling_first)
                if wildcard == seen.subject:
                    continue
                seen = seen._replace(dns=Resolution(seen.subject, "no-data"), takeover=None)
            # Most names are dead, and a dead name can open nothing.
            if seen.failing or seen.site or not seen.dns or seen.dns.status == "resolved":
                self._apply(checks.OF_HOSTNAME, seen)
        for wildcard, answer in wildcards.items():
            self._apply(checks.OF_HOSTNAME, self._evidence(wildcard, answer))
        for seen in failed:
            # An error that has an answer is that of the made-up names beside it.
            has_answer = seen.dns and (seen.dns.a or seen.dns.aaaa or seen.dns.cname)
            if statuses != {"error"} and not (has_answer or seen.subject.startswith("*")):
                errors[seen.subject] = errors.get(seen.subject, 0) + 1
                seen = seen._replace(dns_errors=errors[seen.subject])
            self._apply(checks.OF_HOSTNAME, seen)

        # A domain needs no address of its own to be in use.
        own = self._run.resolutions.get(target)
        is_in_use = own and own.status in ("resolved", "no-data") and ("resolved" in statuses or _has_records(own))
        self.memory = self.memory._replace(dns_errors=errors, has_resolved=self.memory.has_resolved or bool(is_in_use))

    def _names(self, parts: Iterable[Observation]) -> Iterable[Evidence]:
        def of(name: str, part: Observation) -> Evidence:
            return self._evidence(name, part.resolutions.get(name))._replace(
                site=part.sites.get(name), takeover=part.takeovers.get(name)
            )

        target = self._run.target
        yield of(target, self._run)
        # Each part has the target and the wildcards, and those are judged only once.
        yield from (of(name, self._run) for name in self._run.resolutions if name.startswith("*"))
        for part in parts:
            names = {*part.resolutions, *part.sites, *part.takeovers}
            yield from (of(name, part) for name in names if name != target and not name.startswith("*"))

    def _evidence(self, subject: str, dns: Resolution | None) -> Evidence:
        failing, allowed = self._failing.get(subject, {}), self._run.allowed_networks
        return Evidence(subject, self._run.at, dns, failing=failing, allowed_networks=allowed)

    def _apply(self, some: Sequence[Check], seen: Evidence) -> None:
        for check in some:
            verdict, key = check.judge(seen), (check.name, seen.subject)
            if isinstance(verdict, Fails):
                self._fail(key, verdict, int(verdict.severity or check.severity), check.name in seen.failing)
            elif verdict and check.name in seen.failing:
                self._end(key, verdict)

    def _fail(self, key: ProblemKey, verdict: Fails, severity: int, is_open: bool) -> None:
        at, before = self._run.at, self.problems[key] if is_open else None
        problem = KnownProblem(
            self._run_id, at, at, None, severity, verdict.evidence, verdict.basis, "", self._position
        )
        if before:
            problem = problem._replace(opened_at=before.opened_at)
        if before and severity >= before.severity:
            problem = problem._replace(position=before.position)
        else:
            self._note(key, "worsened" if before else "opened", severity, verdict.evidence)
        self.problems[key] = problem

    def _end(self, key: ProblemKey, verdict: Passes | GivesWay) -> None:
        problem = self.problems[key]._replace(run_id=self._run_id, resolved_at=self._run.at)
        if isinstance(verdict, Passes):
            self.problems[key] = problem._replace(position=self._position)
            self._note(key, "resolved", problem.severity, verdict.evidence)
        else:
            self.problems[key] = problem._replace(replaced_by=verdict.check)
            self._note(key, "replaced", problem.severity, f"The problem {verdict.check} stands in for this one.")

    def _note(self, key: ProblemKey, kind: str, severity: int, evidence: str) -> None:
        problem = problem_id(self._run.target, *key)
        self.events.append(Event(self._run_id, self._run.at, problem, self._position, kind, severity, evidence))


def _wildcard_of(answer: Resolution) -> str | None:
    """The wildcard whose answer this is."""
    if answer.name.startswith("*"):
        return answer.name
    if not answer.wildcard:
        return None
    return next(iter((answer.records or {}).get("wildcard", ())), f"*.{answer.name.partition('.')[2]}")


def _telling_first(answer: Resolution) -> tuple[bool, bool, str]:
    """A resolver that invents answers may give none for the wildcard itself, so a name that it matched goes first."""
    return not answer.wildcard, not answer.dangling, answer.name


def _has_records(answer: Resolution) -> bool:
    return any((answer.records or {}).values())


def _sources_answered(memory: Memory, run: Observation) -> bool | None:
    """A retry or follow-up asks only some, so its failure counts only if the run before it was waiting for those."""
    is_awaited = memory.deferred and not _still_deferred(memory, run)
    return run.sources_answered if run.sources_answered or not run.is_retry or is_awaited else None


def _still_deferred(memory: Memory, run: Observation) -> list[str]:
    if run.sources_answered:
        return []
    asked = {answer.name for answer in run.answers}.difference(run.deferred)
    return sorted(set(memory.deferred) - asked if run.is_retry else run.deferred)


def _remember(memory: Memory, run: Observation) -> Memory:
    if run.is_from_a_file:
        return memory
    at, answered = run.at.isoformat(), _sources_answered(memory, run)
    if answered:
        memory = memory._replace(unanswered_runs=0, answered_at=at)
    elif answered is not None:
        memory = memory._replace(unanswered_runs=memory.unanswered_runs + 1)
    left = set(memory.lacking).difference(answer.name for answer in run.answers) if run.is_retry else set()
    lacking = sorted(left.union(run.lacking))
    return memory._replace(
        registry_has_answered=memory.registry_has_answered or bool(run.registration),
        deferred=_still_deferred(memory, run),
        lacking=lacking,
        complete_at=memory.complete_at if lacking or not run.answers else at,
    )
