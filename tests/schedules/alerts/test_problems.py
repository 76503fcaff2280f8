"""Who hears of a problem, when, and in which words."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.utils import timezone

from runs.inventory.checks import Severity
from runs.inventory.models import Problem, ProblemEvent
from runs.queue.worker import drain
from runs.triage import operations as triage
from schedules import operations
from schedules.alerts import channels, cursors, messages
from schedules.models import Schedule
from tests.schedules.alerts.test_cursors import replace
from tests.schedules.alerts.test_review import kinds, occur, watched
from tests.support.checked import checked, dangling, up
from tests.support.problem_rows import stored_problem
from tests.support.work import ALICE

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker", "webhook")]

OLD, SHOP = "old.shop.example.com", "shop.example.com"


def happens(problem, kind, evidence="", **fields):
    Problem.objects.filter(id=problem.id).update(**fields)
    given = {"run_id": uuid4(), "at": timezone.now(), "position": problem.events.count(), "evidence": evidence}
    ProblemEvent.objects.create(problem=problem, target=problem.target, kind=kind, severity=problem.severity, **given)
    return problem


def opens(subject=OLD, check="dangling-cname", **fields):
    return happens(stored_problem(subject, check, days_ago=0, **fields), "opened")


def resolves(problem, **fields):
    happens(problem, "resolved", f"{problem.subject} is well.", resolved_at=timezone.now(), **fields)


def told(alerts):
    return [f"{key} {each['subject']}" for alert in alerts for key in ("problems", "resolved") for each in alert[key]]


@pytest.fixture
def after(news, time_machine):
    def after(**span):
        time_machine.move_to(timezone.now() + timedelta(**span))
        return news()

    return after


def test_a_problem_alerts_once_even_in_a_baseline_and_its_resolution_once(news, settings, operator):
    settings.BASE_URL = "https://watch.example"
    schedule, problem = watched(), opens()
    occur(schedule)
    (digest,) = news()
    assert (digest["type"], digest["title"]) == ("digest", "Watch: 1 problem (high)")
    assert digest["problems"][0]["problem_id"] == str(problem.id)
    assert messages.body(digest).splitlines()[1:] == [f"High: A CNAME leads nowhere. {OLD} fails.", digest["url"]]
    assert OLD in operator.get(digest["url"].removeprefix(settings.BASE_URL)).text
    occur(schedule)
    assert news() == []

    resolves(problem)
    occur(schedule)
    (digest,) = news()
    assert (digest["title"], told([digest])) == ("Watch: 1 problem resolved", [f"resolved {OLD}"])
    assert f"Resolved: A CNAME leads nowhere. Now: {OLD} is well." in messages.body(digest)
    assert OLD in operator.get(digest["url"].removeprefix(settings.BASE_URL)).text
    occur(schedule)
    assert news() == []


def test_a_name_that_dangles_is_told_once_and_a_rebuild_repeats_nothing(after, settings):
    settings.BASE_URL = "https://watch.example"

    def check(www):
        checked(dns={"@": up(), "www": www})

    watched()
    check({"a": ["192.0.2.1"]})
    assert after(minutes=1) == []
    check(dangling("old.other.test"))
    (alert,) = after(seconds=1)
    assert (alert["counts"], told([alert])) == ({"changed": 1}, ["problems www.example.com"])
    assert alert["title"] == "Watch: 1 problem (high)"
    assert messages.body(alert).splitlines()[:-2] == [
        "High: A CNAME leads nowhere. www.example.com points to old.other.test, which does not exist."
    ]

    for model in (ProblemEvent, Problem):
        model.objects.all().delete()
    assert after(days=2) == []
    call_command("rebuild")
    assert (Problem.objects.count(), after(days=2)) == (1, [])

    check({"a": ["192.0.2.1"]})
    (alert,) = after(days=2)
    assert messages.body(alert).splitlines()[:-2] == [
        "Resolved: A CNAME leads nowhere. Now: www.example.com points to 192.0.2.1."
    ]
    call_command("rebuild")
    assert after(days=2) == []


def test_between_occurrences_only_a_high_or_critical_problem_goes_out_at_once(news, after):
    watched()
    assert news() == []
    opens("a.example.com", "private-address")
    assert news() == []
    assert told(after(minutes=6)) == ["problems a.example.com"]
    opens("b.example.com", "private-address")
    assert after(hours=1) == []
    opens("c.example.com")
    heard = news()
    assert (kinds(heard), told(heard)) == (["follow-up-digest"], ["problems c.example.com", "problems b.example.com"])
    opens("d.example.com")
    opens("e.example.com", "takeover")
    assert news() == []
    assert told(after(seconds=61)) == ["problems e.example.com", "problems d.example.com"]


@pytest.mark.parametrize("is_its_own", [True, False])
def test_an_urgent_problem_waits_ten_minutes_at_most_for_an_occurrence(is_its_own, news, after):
    running = watched()
    if not is_its_own:
        watched(name="Resting")
    operations.run_now(running.id, ALICE)
    opens()
    assert after(minutes=9) == []
    assert told(after(minutes=2)) == [f"problems {OLD}"]
    drain()
    assert news() == []


@pytest.mark.parametrize(("least", "count"), [(None, 3), ("critical", 1), ("high", 2), ("low", 4)])
def test_the_schedule_says_from_which_severity_problems_alert(least, count, news):
    watched(least and {"min_severity": least})
    checks = ["takeover", "dangling-cname", "private-address", "mail-spoofable"]
    for check in reversed(checks):
        opens(check=check)
    assert [each["check"] for each in news()[0]["problems"]] == checks[:count]


def test_the_command_sets_the_channels_and_the_severity(harvestview):
    schedule = watched({"channels": [], "sampled": True})
    harvestview("schedules", "replace", "Watch", "--channel", "hook", "--min-severity", "low")
    alerts = Schedule.objects.get(id=schedule.id).revision.alerts
    assert (alerts["channels"], alerts["min_severity"], alerts["sampled"]) == (["hook"], "low", True)
    assert "min_severity: low" in harvestview("schedules", "export").out


def test_a_problem_is_told_again_only_if_it_gets_worse_or_comes_back(after):
    watched()
    problem = opens(check="certificate-invalid")
    assert told(after(days=2)) == [f"problems {OLD}"]
    happens(problem, "worsened", severity=Severity.HIGH)
    assert [each["severity"] for each in after(minutes=2)[0]["problems"]] == ["high"]
    resolves(problem)
    assert told(after(days=2)) == [f"resolved {OLD}"]
    happens(problem, "opened", resolved_at=None, last_seen=timezone.now())
    assert told(after(minutes=2)) == [f"problems {OLD}"]


def test_an_accepted_problem_is_silent_until_its_acceptance_ends(after):
    watched()
    terms = triage.AcceptRequest(note="Known.", until=timezone.now() + timedelta(days=3))
    fixed, left = opens("a.example.com"), opens("b.example.com")
    triage.accept([fixed, left], terms, ALICE)
    assert after(days=1) == []
    resolves(fixed)
    assert after(days=1) == []
    assert told(after(days=2)) == ["problems b.example.com"]


def test_a_problem_that_gives_way_to_another_is_not_called_resolved(after):
    watched()
    problem = opens()
    after(days=1)
    resolves(problem, replaced_by="takeover")
    opens(check="takeover")
    assert told(after(minutes=2) + after(days=2)) == [f"problems {OLD}"]


def test_a_channel_that_joins_or_comes_back_is_told_what_is_open_and_no_other_channel_is(after, listener):
    channels.add("second", "webhook", listener.url("/second"), ALICE)
    schedule, fixed = watched(), opens("fixed.example.com")
    opens(check="private-address")
    after(minutes=1)
    resolves(fixed)
    after(days=2)
    for _ in range(2):
        replace(schedule, alerts={"channels": ["hook", "second"]})
        assert (told(after(seconds=1)), listener.paths) == ([f"problems {OLD}"], ["/second"])
        replace(schedule)


def test_nested_targets_tell_a_problem_and_its_resolution_once(after):
    watched()
    watched(name="Shop", targets=[SHOP])
    above = opens()
    assert told(after(days=2)) == [f"problems {OLD}"]
    beneath = opens(target=SHOP)
    assert after(days=2) == []
    resolves(beneath)
    assert told(after(days=2)) == [f"resolved {OLD}"]
    assert after(days=2) == []
    resolves(above)
    assert after(days=2) == []


def test_dropping_one_of_two_nested_targets_repeats_nothing(after):
    schedule = watched(targets=["example.com", SHOP])
    opens(target=SHOP)
    opens()
    assert told(after(days=2)) == [f"problems {OLD}"]
    replace(schedule, targets=[SHOP])
    assert after(days=2) == []


def test_a_problem_that_an_older_copy_of_the_runs_still_has_open_is_not_announced_again(news):
    schedule, problem = watched(), opens()
    occur(schedule)
    assert told(news()) == [f"problems {OLD}"]
    resolves(problem)
    occur(schedule)
    assert told(news()) == [f"resolved {OLD}"]

    Problem.objects.update(resolved_at=None)
    cursors.realign(keep_untold=True)
    occur(schedule)
    assert news() == []
