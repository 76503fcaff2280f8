"""The figures at the top of the overview, and the open problems beneath them."""

from collections import Counter
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Count, F, Window
from django.db.models.functions import RowNumber

from runs.inventory import counts
from runs.inventory.checks import Severity
from runs.inventory.models import Problem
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


def context() -> dict[str, Any]:
    groups, week, lacking = _open_problems(), counts.per_day(_WEEK), unanswered.targets()
    changes = counts.ChangeCounts(*map(sum, zip(*week.values(), strict=True)))
    severities = Counter(dict.fromkeys(Severity.labels, 0))
    for group in groups:
        severities[group.newest[0].get_severity_display()] += group.total
    return {
        "problems": groups,
        "open_problems": severities.total(),
        "severities": dict(severities),
        "hostnames": counts.of_hostnames(),
        "week_began": min(week),
        "week": changes._asdict(),
        "changes_this_week": changes.total,
        "unanswered": len(lacking),
        "not_yet_checked": sum(not row.checked_at for row in lacking),
    }


def _open_problems() -> list[Alike]:
    """Grouped, so that a hundred of one kind cannot push another kind off the page."""
    alike = [F("severity"), F("check_name")]
    problems = Problem.objects.filter(in_state(ProblemState.OPEN), not_archived()).annotate(
        total=Window(Count("id"), partition_by=alike),
        place=Window(RowNumber(), partition_by=alike, order_by=[F("opened_at").desc(), "subject"]),
    )
    examples = problems.filter(place__lte=_EXAMPLES).only("severity", "check_name", "subject").order_by(*alike, "place")
    groups = (list(group) for _, group in groupby(examples, lambda each: (each.severity, each.check_name)))
    # Several targets may share a subject.
    return [Alike(group[0].total, list({each.subject: each for each in group}.values())) for group in groups]
