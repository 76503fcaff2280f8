"""The figures at the top of the overview, and the open problems beneath them."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from harvestview.overview.charts import Chart
from runs.inventory import counts
from runs.inventory.checks import Severity
from runs.inventory.models import Problem
from runs.inventory.problems import problem_id
from runs.triage.profiles import not_archived
from runs.triage.states import ProblemState, in_state
from schedules.reports import unanswered

_EXAMPLES = 3
_WEEK = 7


class Alike(NamedTuple):
    """The open problems of one check and severity."""

    total: int
    newest: list[Problem]

    @property
    def more(self) -> int:
        return self.total - len(self.newest)


def context(changes: Chart) -> dict[str, Any]:
    groups, lacking = _open_problems(), unanswered.targets()
    week = Chart(dict(list(changes.days.items())[-_WEEK:]), changes.states)
    severities = Counter(dict.fromkeys(Severity.labels, 0))
    for group in groups:
        severities[group.newest[0].get_severity_display()] += group.total
    return {
        "problems": groups,
        "open_problems": severities.total(),
        "severities": dict(severities),
        "hostnames": counts.of_hostnames(),
        "week_began": min(week.days),
        "week": week.totals,
        "changes_this_week": sum(week.totals.values()),
        "unanswered": len(lacking),
        "not_yet_checked": sum(not row.checked_at for row in lacking),
    }


def _open_problems() -> list[Alike]:
    """Grouped, so that a hundred of one kind cannot push another kind off the page."""
    problems = Problem.objects.filter(in_state(ProblemState.OPEN), not_archived())
    # One pass through an index. Window functions would sort all of them twice.
    problems = problems.order_by("severity", "-opened_at", "subject")
    totals, newest = Counter[tuple[int, str]](), defaultdict[tuple[int, str], dict[str, Problem]](dict)
    for severity, check, subject, target in problems.values_list("severity", "check_name", "subject", "target"):
        key = severity, check
        totals[key] += 1
        if totals[key] <= _EXAMPLES:
            id = problem_id(target, check, subject)
            # Several targets may share a subject.
            newest[key][subject] = Problem(id=id, check_name=check, subject=subject, severity=severity)
    return [Alike(totals[key], list(newest[key].values())) for key in sorted(totals)]
