from datetime import timedelta

import pytest
from django.utils import timezone
from pydantic import ValidationError

from harvestview.access.models import AuditEntry
from harvestview.lib.errors import Conflict
from runs.inventory.checks import Severity
from runs.inventory.models import Problem
from runs.triage.operations import AcceptRequest, accept, reopen
from runs.triage.states import ProblemState, in_state, with_acceptance
from tests.support.problem_rows import stored_problem
from tests.support.work import ALICE

pytestmark = pytest.mark.django_db(databases="__all__")

KNOWN = AcceptRequest(note="Known")


def state_of(problem):
    found = with_acceptance(Problem.objects.all()).get(id=problem.id)
    assert [state for state in ProblemState if problem in Problem.objects.filter(in_state(state))] == [found.state]
    assert (found.note is not None) == (found.state == "accepted")
    return found.state


def test_accepting_and_reopening_touch_one_problem_and_are_audited():
    problem = stored_problem()
    others = [stored_problem("b.example.com"), stored_problem(check="dns-error"), stored_problem(target="com")]
    accept([problem], KNOWN, ALICE)
    assert [state_of(each) for each in (problem, *others)] == ["accepted", "open", "open", "open"]
    for _ in range(2):
        reopen([problem], ALICE)
    assert state_of(problem) == "open"
    assert list(AuditEntry.objects.order_by("id").values_list("actor", "action", "name", "detail")) == [
        (ALICE.name, "accepted", "dangling-cname of old.example.com", "Known"),
        (ALICE.name, "reopened", "dangling-cname of old.example.com", ""),
    ]


def test_an_acceptance_lapses_at_its_end_unless_it_is_given_again(time_machine):
    first, second = stored_problem(), stored_problem("b.example.com")
    accept([first, second], AcceptRequest(note="For a week", until=timezone.now() + timedelta(days=7)), ALICE)
    accept([second], KNOWN, ALICE)
    assert state_of(first) == "accepted"
    time_machine.move_to(timezone.now() + timedelta(days=7, seconds=1))
    assert (state_of(first), state_of(second)) == ("open", "accepted")


def test_an_acceptance_does_not_cover_a_problem_that_resolved_and_came_back():
    problem = stored_problem()
    accept([problem], KNOWN, ALICE)
    Problem.objects.update(resolved_at=timezone.now())
    assert state_of(problem) == "resolved"
    Problem.objects.update(resolved_at=None, opened_at=timezone.now())
    assert state_of(problem) == "open"


def test_an_acceptance_does_not_cover_a_problem_that_got_worse():
    problem = stored_problem(check="certificate-invalid")
    accept([problem], KNOWN, ALICE)
    for severity, state in ((Severity.LOW, "accepted"), (Severity.HIGH, "open")):
        Problem.objects.update(severity=severity)
        assert state_of(problem) == state


def test_a_problem_from_a_machine_whose_clock_is_ahead_can_be_accepted():
    problem = stored_problem(days_ago=-0.01)
    accept([problem], KNOWN, ALICE)
    assert state_of(problem) == "accepted"


def test_nothing_is_accepted_if_one_of_them_is_resolved():
    problem = stored_problem()
    with pytest.raises(Conflict, match=r"b\.example\.com"):
        accept([problem, stored_problem("b.example.com", resolved_at=timezone.now())], KNOWN, ALICE)
    assert state_of(problem) == "open"


@pytest.mark.parametrize("terms", [{"note": " "}, {"note": "a" * 1001}, {"note": "\0"}, {"until": "2020-01-01"}])
def test_bad_terms_are_refused(terms):
    with pytest.raises(ValidationError, match=next(iter(terms))):
        AcceptRequest(**{"note": "Known"} | terms)
