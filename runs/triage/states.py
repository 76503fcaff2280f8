"""Whether a problem is open, accepted or resolved. These work on any queryset of `inventory.Problem`.

Problem.objects.filter(in_state(ProblemState.OPEN))
with_state(Problem.objects.all()).values_list("state")
"""

from enum import StrEnum
from typing import Any, TypeVar

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from django.utils import timezone

from runs.triage.models import Acceptance

_Problems = TypeVar("_Problems", bound=QuerySet[Any])


class ProblemState(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    RESOLVED = "resolved"


def in_state(state: str) -> Q:
    if state == ProblemState.RESOLVED:
        return Q(resolved_at__isnull=False)
    is_accepted = Exists(_in_force())
    return Q(is_accepted if state == ProblemState.ACCEPTED else ~is_accepted, resolved_at=None)


def with_state(problems: _Problems) -> _Problems:
    """Gives each its `state`."""
    cases = [When(in_state(state), then=Value(state.value)) for state in (ProblemState.RESOLVED, ProblemState.ACCEPTED)]
    return problems.annotate(state=Case(*cases, default=Value(ProblemState.OPEN.value)))


def with_acceptance(problems: _Problems) -> _Problems:
    """Gives each its `state` and, if that is accepted, `note`, `until`, `accepted_by` and `accepted_at`."""
    columns = ("note", "until", "accepted_by", "accepted_at")
    values = {name: Case(When(resolved_at=None, then=Subquery(_in_force().values(name)))) for name in columns}
    return with_state(problems).annotate(**values)


def _in_force() -> QuerySet[Acceptance]:
    return Acceptance.objects.filter(
        Q(until=None) | Q(until__gt=timezone.now()),
        target=OuterRef("target"),
        check_name=OuterRef("check_name"),
        subject=OuterRef("subject"),
        # If the problem has opened since, it resolved in between.
        accepted_at__gte=OuterRef("opened_at"),
        # The worst severity is the lowest number. Nobody has accepted what has since got worse.
        severity__lte=OuterRef("severity"),
    )
