"""The words for the problems in a digest."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate

from harvestview.lib.messages import counted
from schedules.alerts.choosing import Change, Problem
from schedules.alerts.folding import MANY, ProblemCount, likeness
from schedules.alerts.messages.kind import Line, Quote

NOUNS = {"open": "problem", "resolved": "resolved problem"}

_ROOM_FOR_NAMES = 200
# The evidence of these checks says what a name points to, as do these fields of a change.
_CHECKS_OF_DNS = {"domain-down", "takeover", "dangling-cname", "private-address"}
_FIELDS_OF_DNS = {"DNS", "CNAME", "Addresses"}


def problem_summary(counts: Sequence[ProblemCount]) -> Iterator[str]:
    """Parts of a title, such as `3 problems (1 critical)`."""
    if opened := [each for each in counts if each.state == "open"]:
        total, severity = sum(each.count for each in opened), opened[0].severity
        worst = sum(each.count for each in opened if each.severity == severity)
        yield f"{counted(total, 'problem')} ({severity if worst == total else f'{worst:,} {severity}'})"
    if resolved := sum(each.count for each in counts if each.state == "resolved"):
        yield f"{counted(resolved, 'problem')} resolved"


def told_by(problems: Iterable[Problem], changes: Iterable[Change]) -> list[Change]:
    """Those of the changes whose lines would repeat a problem's."""
    subjects = {problem.subject for problem in problems if problem.check in _CHECKS_OF_DNS}
    return [
        change
        for change in changes
        if change.type == "hostname"
        and change.value in subjects
        and (change.kind == "new" or (change.new and change.new["fields"].keys() <= _FIELDS_OF_DNS))
    ]


def problem_lines(
    problems: Sequence[Problem], counts: Iterable[ProblemCount], new_names: Container[str], quote: Quote
) -> list[Line]:
    lines = []
    for each in counts:
        alike = [problem for problem in problems if likeness(problem) == (each.state, each.severity, each.check)]
        noun, label = NOUNS[each.state], (each.severity if each.state == "open" else each.state).capitalize()
        heading = f"{label}: {alike[0].title}"
        if each.count < MANY:
            lines += [
                Line(_one(heading, problem, problem.subject in new_names, quote), 1, noun, (problem.target,))
                for problem in alike
            ]
        else:
            lines.append(
                Line(
                    _many(heading, alike, each.count, quote),
                    each.count,
                    noun,
                    tuple(problem.target for problem in alike),
                )
            )
    return lines


def _one(heading: str, problem: Problem, is_new: bool, quote: Quote) -> str:
    subject = "" if problem.subject in problem.evidence else f" ({quote(problem.subject)})"
    evidence = f" {'Now: ' * bool(problem.resolved_at)}{quote(problem.evidence)}" if problem.evidence else ""
    return f"{heading}{subject}.{evidence}{' The name is new.' * is_new}"


def _many(heading: str, alike: Sequence[Problem], count: int, quote: Quote) -> str:
    most = sum(size <= _ROOM_FOR_NAMES for size in accumulate(len(problem.subject) for problem in alike)) or 1
    names = ", ".join(quote(problem.subject) for problem in alike[:most])
    rest = f" and {count - most:,} more" if count > most else ""
    example = "" if alike[0].resolved_at else f" For example: {quote(alike[0].evidence)}"
    return f"{heading}, for {count:,} names: {names}{rest}.{example}"
