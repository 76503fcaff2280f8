"""Two runs side by side. What one of them lacks is absent only if it could have shown it."""

from enum import StrEnum
from typing import NamedTuple

from runs.engine.messages import EVERY_TYPE
from runs.inventory import evidence, reasons
from runs.inventory.state import DNS_RESOLVE, Details, Key
from runs.models import Execution, Run, RunTemplate

_SHORTFALLS = {
    "partial": "was cut short",
    "rate-limited": "was throttled",
    "skipped": "was skipped",
    "cancelled": "was stopped",
}


class Outcome(StrEnum):
    ADDED = "added"
    ABSENT = "absent"
    CHANGED = "changed"
    NOT_KNOWN = "not-known"
    SAME = "same"


class Cell(NamedTuple):
    """What one run says of a value: `found`, `absent` or `not known`."""

    verdict: str
    reason: str


class Row(NamedTuple):
    outcome: Outcome
    type: str
    value: str
    earlier: Cell
    later: Cell
    old: Details | None = None
    new: Details | None = None


class _Side:
    def __init__(self, run: Run) -> None:
        asked = RunTemplate.cached(run.template_id)
        self.fingerprints = asked.recipe_fingerprints
        self.finders: dict[Key, list[str]] = {}
        self._details = {}
        rows = run.findings.order_by().values_list("type", "value", "sources", "actions", "details")
        for finding_type, value, sources, actions, details in rows:
            self.finders[finding_type, value] = evidence.finder_keys(sources, actions) if sources or actions else []
            self._details[finding_type, value] = evidence.record_details(finding_type, details)
        self._executions = {execution.producer.key: execution for execution in run.executions.all()}
        self._resolutions = evidence.resolutions(run.id)
        self._narrowed = evidence.is_narrowed(asked.options)

    def details(self, key: Key) -> Details | None:
        check = self._resolutions.get(key[1]) if key[0] == "hostname" else None
        if check and check.status == "resolved":
            return {"fields": {"CNAME": next(iter(check.cname), None)}}
        return self._details[key]

    def cell(self, key: Key, other: "_Side") -> Cell:
        if key in self.finders:
            return Cell("found", ", ".join(self.finders[key]))
        finders = other.finders[key]
        if self._narrowed:
            return Cell("not known", "the run was narrowed by no_hosts or start")
        if key[0] == "hostname":
            if (check := self._resolutions.get(key[1])) and check.status == "nxdomain":
                return Cell("absent", "DNS answered NXDOMAIN")
            # It only repeats the names that it is given.
            finders = [name for name in finders if name != DNS_RESOLVE] or finders
        if doubts := [f"{name} {doubt}" for name in finders if (doubt := self._doubt(name, other))]:
            return Cell("not known", "; ".join(doubts))
        if witnesses := [
            name for name in finders if {EVERY_TYPE, key[0]}.intersection(self._executions[name].witness_of)
        ]:
            return Cell("absent", f"not in the complete answer of {reasons.joined(witnesses)}")
        return Cell("not known", "no source that found it lists everything that it holds")

    def _doubt(self, name: str, other: "_Side") -> str:
        execution = self._executions.get(name)
        if execution is None or execution.outcome == "not started":
            return "was not asked"
        if not execution.is_finished:
            return "has not finished"
        if execution.status != Execution.Status.COMPLETED:
            how = _SHORTFALLS.get(execution.outcome, "failed")
            return f"{how} ({execution.stop_reason})" if execution.stop_reason else how
        recipe = name.removeprefix("page:")
        if recipe != name and self.fingerprints.get(recipe) != other.fingerprints.get(recipe):
            return "had another recipe"
        return ""


def compare(earlier: Run, later: Run) -> list[Row]:
    """Every value that either found, by outcome, type and value."""
    first, second = _Side(earlier), _Side(later)
    rows: dict[Outcome, list[Row]] = {outcome: [] for outcome in Outcome}
    for key in sorted(first.finders.keys() | second.finders.keys()):
        row = Row(Outcome.NOT_KNOWN, *key, first.cell(key, second), second.cell(key, first))
        match row.earlier.verdict, row.later.verdict:
            case "absent", _:
                row = row._replace(outcome=Outcome.ADDED)
            case _, "absent":
                row = row._replace(outcome=Outcome.ABSENT)
            case "found", "found":
                old, new = first.details(key), second.details(key)
                if old and new and old["fields"] != new["fields"]:
                    row = row._replace(outcome=Outcome.CHANGED, old=old, new=new)
                else:
                    row = row._replace(outcome=Outcome.SAME)
        rows[row.outcome].append(row)
    return [row for group in rows.values() for row in group]
