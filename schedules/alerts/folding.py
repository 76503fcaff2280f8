"""Puts a digest's news in order of risk, and folds like ones, so that many of a kind cannot hide the one."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, TypeVar

from runs.inventory.checks import Severity
from runs.inventory.state import Kind
from schedules.alerts.choosing import Change, Problem

MANY = 5
_MOST_LISTED = 1000
# So many live new names, and then so many changes of targets' own records, go before the rest of either.
_LEADING = 3
# After live new names, and before all others. A hostname that is `changed` has had its DNS or its site changed.
_RISKS: list[tuple[str, str]] = [
    (Kind.CHANGED, "hostname"),
    (Kind.NEW, "breach"),
    (Kind.NEW, "hostname"),
    (Kind.RETURNED, "hostname"),
]
_NUMBERS_AND_HASHES = re.compile("[0-9a-f]*[0-9][0-9a-f]*")


@dataclass(slots=True)
class Group:
    """Like changes of hostnames under one parent."""

    kind: str
    target: str
    pattern: str
    live: bool
    count: int


@dataclass(slots=True)
class ProblemCount:
    """How many problems of one check and severity a digest tells as open, or as resolved."""

    state: str
    severity: str
    check: str
    count: int


_Entry = TypeVar("_Entry", bound=Change | Group)


def digest(changes: Sequence[Change], problems: Sequence[Problem] = ()) -> dict[str, Any]:
    """The payload of a digest. Where it cannot list every change, folded ones are the first to be left out."""
    single, groups = _fold(changes)
    listed = by_risk(single)[:_MOST_LISTED]
    groups.sort(key=lambda pair: _risk(pair[0]))
    for group, members in groups:
        listed += [replace(change, group=group.pattern) for change in members[: _MOST_LISTED - len(listed)]]
    return {
        "counts": dict(Counter(change.kind for change in changes)),
        "changes": sorted(listed, key=lambda change: not _is_live_and_new(change)),
        "groups": [group for group, _ in groups[:_MOST_LISTED]],
        "problems": _some_of_each([problem for problem in problems if not problem.resolved_at]),
        "resolved": _some_of_each([problem for problem in problems if problem.resolved_at]),
        "problem_counts": [
            ProblemCount(*key, count) for key, count in Counter(map(likeness, sorted(problems, key=_worst))).items()
        ],
    }


def likeness(problem: Problem) -> tuple[str, str, str]:
    """As the first fields of a `ProblemCount`."""
    return "resolved" if problem.resolved_at else "open", problem.severity, problem.check


def _worst(problem: Problem) -> tuple[Any, ...]:
    return bool(problem.resolved_at), Severity[problem.severity.upper()], problem.check, problem.target, problem.subject


def _some_of_each(problems: list[Problem]) -> list[Problem]:
    """The worst first. Where there is no room for all, the most common ones are those that are cut short."""
    ranked = [pair for _, alike in groupby(sorted(problems, key=_worst), likeness) for pair in enumerate(alike)]
    ranked.sort(key=lambda pair: pair[0])
    return sorted((problem for _, problem in ranked[:_MOST_LISTED]), key=_worst)


def by_risk(entries: Sequence[_Entry]) -> list[_Entry]:
    """Live new names come first. Among those, and among the rest, values that look generated come last."""
    shapes = [_shape(entry) for entry in entries]
    counts = Counter(shapes)

    def key(index: int) -> tuple[Any, ...]:
        first, *rest = _risk(entries[index])
        return first, counts[shapes[index]] >= MANY, *rest

    order = sorted(range(len(entries)), key=key)
    live = [index for index in order if _is_live_and_new(entries[index])]
    own = [index for index in order if _is_of_the_target(entries[index])]
    return [entries[index] for index in dict.fromkeys([*live[:_LEADING], *own[:_LEADING], *order])]


def _is_of_the_target(entry: Change | Group) -> bool:
    return entry.kind == Kind.CHANGED and _named(entry) == ("hostname", entry.target)


def _is_live_and_new(entry: Change | Group) -> bool:
    return entry.live and entry.kind == Kind.NEW


def _risk(entry: Change | Group) -> tuple[Any, ...]:
    type, value = _named(entry)
    rank = _RISKS.index((entry.kind, type)) if (entry.kind, type) in _RISKS else len(_RISKS) + (entry.kind == Kind.GONE)
    # The target's own records, such as its mail hosts, matter more than those of one name.
    return not _is_live_and_new(entry), rank, value != entry.target, isinstance(entry, Group), entry.target, type, value


def _shape(entry: Change | Group) -> tuple[str, ...]:
    """The same for `pr-12.example.com` and `pr-13.example.com`."""
    type, value = _named(entry)
    return entry.kind, entry.target, type, _NUMBERS_AND_HASHES.sub("#", value)


def _named(entry: Change | Group) -> tuple[str, str]:
    return ("hostname", entry.pattern) if isinstance(entry, Group) else (entry.type, entry.value)


def _fold(changes: Sequence[Change]) -> tuple[list[Change], list[tuple[Group, list[Change]]]]:
    """Those that stay single, and each group with its members."""
    single, groups = [], []
    alike = defaultdict[tuple[str, str, bool], list[Change]](list)
    for change in changes:
        if change.type == "hostname":
            alike[change.kind, change.target, change.live].append(change)
        else:
            single.append(change)
    for (kind, target, live), members in alike.items():
        folded, rest = _fold_beneath(target, members)
        single += rest
        groups += [(Group(kind, target, f"*.{parent}", live, len(some)), some) for parent, some in folded]
    return single, groups


_Folded = tuple[str, list[Change]]


def _fold_beneath(parent: str, changes: list[Change]) -> tuple[list[_Folded], list[Change]]:
    """Folds under the deepest parent that has enough. Many groups fold in turn, but never swallow a few singles."""
    folded: list[_Folded] = []
    single = []
    branches = defaultdict[str, list[Change]](list)
    for change in changes:
        labels = change.value.removesuffix(f".{parent}")
        if labels != change.value and "." in labels:
            branches[f"{labels.rpartition('.')[2]}.{parent}"].append(change)
        else:
            single.append(change)
    for branch, members in branches.items():
        groups, rest = _fold_beneath(branch, members) if len(members) >= MANY else ([], members)
        together = []
        if len(groups) >= MANY:
            together, groups = [change for _, some in groups for change in some], []
        if len(rest) >= MANY:
            together, rest = together + rest, []
        folded += [*groups, (branch, together)] if together else groups
        single += rest
    return folded, single
