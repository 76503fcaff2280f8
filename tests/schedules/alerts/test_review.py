from datetime import timedelta

import pytest
from django.utils import timezone
from pydantic import ValidationError

from runs.allowances.models import Provider
from runs.inventory import projection
from runs.models import Execution, Heartbeat
from runs.queue import holds, lifecycle
from runs.queue.lifecycle import fail_abandoned
from runs.queue.worker import drain
from schedules import operations
from schedules.alerts import channels, failures, messages, outbox
from schedules.alerts.models import Delivery, Failure
from schedules.alerts.review import review
from schedules.dispatch.claim import tick
from schedules.models import Schedule
from schedules.request import ScheduleRequest
from tests.support.evidence import recorded
from tests.support.pages import LOOPBACK, offices, recipe
from tests.support.providers import Answer
from tests.support.site import Site
from tests.support.work import ALICE, make_schedule, schedule_body

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker", "webhook")]

TWO = ["a.example", "b.example"]


def watched(alerts=None, **changes):
    return make_schedule(alerts={"channels": ["hook"]} | (alerts or {}), **changes)


def occur(schedule):
    occurrence = operations.run_now(schedule.id, ALICE)
    drain()
    return occurrence


def kinds(alerts):
    return [alert["type"] for alert in alerts]


def hourly_from_now():
    return {"frequency": "hourly", "start_at": timezone.now().replace(microsecond=0).isoformat()}


def test_the_first_hostname_after_a_week_of_empty_answers_is_in_a_digest(providers, news):
    schedule = watched(targets=["a.example"])
    for names in [[]] * 7 + [["login.a.example"]]:
        providers.hosts("crtsh", "a.example", names)
        occur(schedule)
    (digest,) = news()
    assert [(change["kind"], change["value"]) for change in digest["changes"]] == [("new", "login.a.example")]


def test_an_occurrence_gets_one_digest_and_none_when_nothing_happened(providers, news, settings):
    settings.BASE_URL = "https://watch.example"
    schedule = watched(targets=TWO)
    for _ in ("baseline", "the same again"):
        occur(schedule)
        assert news() == []

    for target in TWO:
        providers.hosts("crtsh", target, [f"new.{target}"])
    occur(schedule)
    (digest,) = news()
    assert (digest["title"], digest["counts"]) == ("Watch: 2 new", {"new": 2})
    assert [change["value"] for change in digest["changes"]] == ["new.a.example", "new.b.example"]
    assert digest["url"].startswith(f"https://watch.example/schedules/{schedule.id}/")
    assert news() == []


@pytest.mark.parametrize(("types", "expected"), [(None, {"hostname"}), (["ip"], {"ip"})])
def test_addresses_alert_only_on_request(providers, news, types, expected):
    schedule = watched(types and {"types": types}, run={"sources": ["hackertarget"]})
    occur(schedule)
    providers.hosts("hackertarget", "example.com", ["another.example.com"])
    occur(schedule)
    assert {change["type"] for change in news()[0]["changes"]} == expected


def test_a_digest_waits_for_the_inventory_after_a_crash(providers, news):
    schedule = watched()
    occur(schedule)
    providers.hosts("crtsh", "example.com", ["new.example.com"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(projection, "project", lambda target: 0)
        occur(schedule)
    assert news() == []
    projection.catch_up()
    assert kinds(news()) == ["digest"]


def test_a_failing_source_is_announced_once_and_so_is_its_recovery(providers, news):
    schedule, heard = watched(), []
    for status in (200, 404, 404, 200, 404, 404, 404, 404, 200, 200):
        providers.script("crtsh", Answer(status))
        occur(schedule)
        heard.append(kinds(news()))
    assert heard == [[]] * 6 + [["sources-failing"], [], ["sources-recovered"], []]


def test_an_unanswered_target_is_told_where_no_failing_source_explains_it(providers, news, listener):
    def unanswered():
        return [(alert["type"], [each["subject"] for each in alert.get("problems", ())]) for alert in news()]

    schedule = watched(targets=["a.example", "b.example", "c.example"])
    providers.script("crtsh", Answer(404))
    for _ in range(failures.IN_A_ROW):
        occur(schedule)
        heard = unanswered()
    assert heard == [("sources-failing", [])]

    channels.add("second", "webhook", listener.url("/second"), ALICE)
    watched({"channels": ["second"]}, name="Joining", targets=["a.example"])
    assert (unanswered(), listener.paths) == ([("follow-up-digest", ["a.example"])], ["/second"])

    providers.script("crtsh")
    providers.script("crtsh", Answer(404), target="b.example")
    occur(schedule)
    assert unanswered() == [("sources-recovered", []), ("digest", ["b.example"])]


def test_a_broken_selector_gives_one_alert_one_notice_and_no_change(configure, news):
    configure(**LOOPBACK, HARVESTVIEW_SITE_RATE="unlimited")
    good, heard = offices("Bern"), []
    with Site() as site:
        schedule = watched(
            targets=["127.0.0.1"],
            run={"pages": [recipe(site.url())]},
            authorization={"activity": "P2", "targets": ["127.0.0.1"]},
        )
        for site.pages["/"] in (good, *[good.replace("offices", "sites")] * 3, good):
            occur(schedule)
            heard += news()
    assert kinds(heard) == ["sources-failing", "sources-recovered"]
    assert "selector-missing" in heard[0]["sources"][0]["reason"]


def test_a_failing_action_is_not_taken_for_the_source_of_its_name():
    occurrence, run = operations.run_now(watched().id, ALICE), recorded(shodan="www", signal=False)
    Execution.objects.create(run=run, position=1, kind="action", name="shodan", status="failed", stop_reason="http-500")
    run.executions.filter(kind="source").update(stop_reason=next(iter(Execution.ANSWERED)))
    *_, [(kind, alert)] = (list(failures.of_sources(occurrence, [run.id])) for _ in range(failures.IN_A_ROW))
    assert (kind, [source["name"] for source in alert["sources"]]) == ("sources-failing", ["shodan-action"])


def test_our_own_pacing_is_no_failure(configure, providers, news):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/day")
    schedule = watched()
    for _ in range(5):
        occur(schedule)
    assert news() == []
    assert len(providers.requests) == 1


def test_what_follow_ups_find_goes_out_at_most_once_a_day(configure, providers, news, time_machine, harvestview):
    targets = [*TWO, "c.example"]
    schedule = watched(targets=targets)
    occur(schedule)
    for target in targets:
        providers.hosts("crtsh", target, [f"new.{target}"])
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/day")

    def allowance_returns():
        Provider.objects.all().delete()
        holds.release()
        assert drain() == 1

    occur(schedule)
    heard = news()
    allowance_returns()
    heard += news()
    allowance_returns()
    assert news() == []
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    harvestview("prune", "--older-than", "1d")  # must leave what is still to be told
    heard += news()
    assert kinds(heard) == ["digest", "follow-up-digest", "follow-up-digest"]
    assert sorted(change["target"] for alert in heard for change in alert["changes"]) == targets


def test_skips_are_announced_once_and_only_a_later_occurrence_is_a_recovery(news, time_machine):
    def an_hour_later():
        time_machine.move_to(timezone.now() + timedelta(hours=1))
        tick()

    watched(timing=hourly_from_now())
    tick()
    an_hour_later()
    assert kinds(news()) == ["occurrence-skipped"]
    an_hour_later()
    drain()
    assert news() == []
    an_hour_later()
    drain()
    assert kinds(news()) == ["occurrence-recovered"]


def test_times_missed_in_downtime_are_announced_once_until_an_occurrence_runs_as_planned(news, time_machine):
    def after(hours):
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        tick()
        drain()
        return news()

    start = watched(timing=hourly_from_now()).next_run_at
    (alert,) = after(3)
    assert (alert["type"], alert["title"]) == ("occurrence-missed", "Watch: 3 planned checks did not happen")
    assert (alert["missed"], alert["last_missed_at"]) == (3, (start + timedelta(hours=3)).isoformat())
    assert f"3 later due times, up to {start + timedelta(hours=3):%Y-%m-%d %H:%M} UTC" in messages.body(alert)
    assert [kinds(after(hours)) for hours in (2, 1, 2)] == [[], ["occurrence-recovered"], ["occurrence-missed"]]


def test_times_from_before_a_schedule_was_made_are_not_announced_as_missed(news):
    schedule = watched(timing={"frequency": "daily", "start_at": "2020-01-01T09:00:00Z"})
    tick()
    drain()
    assert schedule.occurrences.get().missed
    assert news() == []


def test_an_interrupted_run_fails_its_occurrence(news):
    operations.run_now(watched().id, ALICE)
    lifecycle.claim("dead")
    fail_abandoned(["dead"])
    (alert,) = news()
    assert alert["type"] == "occurrence-failed"
    assert "example.com" in alert["reason"]


def test_a_long_deferral_is_announced(news, worker, time_machine):
    Heartbeat.objects.update(worker=False)
    watched(timing=hourly_from_now())
    tick()
    assert news() == []
    time_machine.move_to(timezone.now() + timedelta(minutes=11))
    assert kinds(news()) == ["occurrence-deferred"]
    assert (news(), Failure.objects.get().in_a_row) == ([], 1)


def test_a_deferred_occurrence_that_is_dispatched_during_the_review_is_not_judged_early(
    news, monkeypatch, time_machine
):
    Heartbeat.objects.update(worker=False)
    watched(targets=TWO, timing=hourly_from_now())
    tick()
    time_machine.move_to(timezone.now() + timedelta(minutes=11))

    def worker_returns(_):
        Heartbeat.objects.update(worker=True)
        Schedule.objects.update(claimed_until=None)
        tick()
        lifecycle.claim("dead")
        fail_abandoned(["dead"])

    with monkeypatch.context() as patch:
        patch.setattr("schedules.alerts.review._pass_over", worker_returns)
        review()
    assert not Delivery.objects.exists()


def test_a_target_whose_run_always_fails_does_not_hide_a_skip(news, time_machine):
    watched(timing=hourly_from_now())
    tick()
    lifecycle.claim("dead")
    fail_abandoned(["dead"])
    heard = news()
    for _ in ("dispatched", "skipped"):
        time_machine.move_to(timezone.now() + timedelta(hours=1))
        tick()
    heard += news()
    drain()
    assert news() == []
    time_machine.move_to(timezone.now() + timedelta(hours=1))
    tick()
    drain()
    assert kinds(heard + news()) == ["occurrence-failed", "occurrence-skipped", "occurrence-recovered"]


def test_a_trouble_that_ended_while_alerts_were_off_does_not_hide_the_next(news):
    def fail():
        operations.run_now(schedule.id, ALICE)
        lifecycle.claim("dead")
        fail_abandoned(["dead"])
        return kinds(news())

    def choose(channels):
        request = ScheduleRequest.model_validate(schedule_body(alerts={"channels": channels}))
        operations.replace_schedule(schedule.id, request, ALICE)

    schedule = watched()
    assert fail() == ["occurrence-failed"]
    choose([])
    occur(schedule)
    assert news() == []
    choose(["hook"])
    assert fail() == ["occurrence-failed"]


def test_a_source_that_was_taken_out_while_failing_is_announced_afresh(providers, news):
    def occur_with(source):
        body = schedule_body(alerts={"channels": ["hook"]}, run={"sources": [source]})
        occur(operations.replace_schedule(schedule.id, ScheduleRequest.model_validate(body), ALICE))
        return kinds(news())

    schedule = watched()
    Failure.objects.create(schedule=schedule, producer="crtsh", in_a_row=failures.IN_A_ROW, last_seen=timezone.now())
    providers.script("crtsh", Answer(404))
    heard = [occur_with(source) for source in ("rapiddns", "crtsh", "crtsh", "crtsh")]
    assert heard == [[], [], [], ["sources-failing"]]


def test_a_fault_in_one_schedule_holds_up_no_others_alerts(providers, listener, monkeypatch):
    broken, sound = watched(name="Broken", targets=["other.example"]), watched()
    occur(broken)
    occur(sound)
    providers.hosts("crtsh", "example.com", ["new.example.com"])
    occur(sound)
    real = failures.of_teams
    monkeypatch.setattr(failures, "of_teams", lambda each, to: 1 / 0 if each.schedule == broken else real(each, to))
    with pytest.raises(ZeroDivisionError):
        review()
    outbox.deliver()
    assert kinds(listener.received) == ["digest"]


def test_an_alert_outlives_its_schedule(providers, listener):
    schedule = watched()
    occur(schedule)
    providers.hosts("crtsh", "example.com", ["new.example.com"])
    occur(schedule)
    review()
    operations.delete_schedule(schedule.id, ALICE)
    outbox.deliver()
    assert (kinds(listener.received), Delivery.objects.get().state) == (["digest"], "sent")


def test_a_schedule_cannot_name_a_channel_that_does_not_exist():
    with pytest.raises(ValidationError, match="no alert channel named pager"):
        make_schedule(alerts={"channels": ["hook", "pager"]})
