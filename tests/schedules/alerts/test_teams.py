"""Each team hears of its own targets and of nothing that is muted, and gets a report every week."""

from datetime import UTC, datetime, timedelta

import pytest

from runs.models import Execution
from runs.triage import mutes
from schedules.alerts import channels, messages, outbox
from schedules.alerts.models import Channel, Delivery
from schedules.alerts.schemas import Subscription
from schedules.reports import weekly
from tests.schedules.alerts.test_problems import opens, resolves
from tests.schedules.alerts.test_review import TWO, occur, watched
from tests.schedules.estate.test_targets import describe
from tests.support.checked import checked, dangling, up
from tests.support.people import ApiClient, make_user, signed_in
from tests.support.providers import Answer
from tests.support.visits import visit
from tests.support.work import ALICE

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker", "webhook")]

MONDAY = datetime(2030, 1, 7, tzinfo=UTC)


def find(providers, schedule, *labels):
    for target in TWO:
        providers.hosts("crtsh", target, [f"{label}.{target}" for label in ("www", *labels)])
    occur(schedule)


def told(alert):
    return [each["subject"] for each in alert["problems"]] + [each["value"] for each in alert["changes"]]


def test_a_channel_with_tags_hears_only_of_its_own_targets_and_their_owners(providers, news, webhook, listener):
    channels.add("all", "webhook", listener.url("/all"), ALICE)
    channels.subscribe(webhook, Subscription(tags=["Shop", "legal"]), ALICE)
    describe("a.example", owner="Ada", tags=["shop"])
    schedule = watched({"channels": ["hook", "all"]}, targets=TWO)
    find(providers, schedule)
    for target in TWO:
        opens(f"old.{target}", target=target)
    find(providers, schedule, "new")
    own, everything = sorted(news(), key=lambda alert: len(told(alert)))
    assert (told(own), own["owners"]) == (["old.a.example", "new.a.example"], {"a.example": "Ada"})
    lines = messages.body(everything).splitlines()[1:]
    assert [line.endswith(". Owner: Ada.") for line in lines] == [True, False, True, False]
    assert ".` Owner: `Ada`." in messages.body(everything, "`{}`".format)

    # A target that gets the tag brings its open problems, and no old changes.
    describe("b.example", tags=["legal"])
    occur(schedule)
    assert [told(alert) for alert in news()] == [["old.b.example"]]


def test_a_channel_hears_of_no_failure_in_a_schedule_without_any_of_its_targets(providers, news, webhook):
    channels.subscribe(webhook, Subscription(tags=["shop"]), ALICE)
    schedule = watched(targets=TWO)
    providers.script("crtsh", Answer(403))
    for _ in range(3):
        occur(schedule)
        assert news() == []
    # It was told of no failure, so a recovery is no news.
    describe("a.example", tags=["shop"])
    providers.script("crtsh")
    occur(schedule)
    assert news() == []


@pytest.fixture
def teams(listener, news):
    """A schedule of three targets, and what each channel has been told of failures since the last call."""
    for name, tags in (("shop", ["shop"]), ("legal", ["legal"]), ("all", [])):
        channels.add(name, "webhook", listener.url(f"/{name}"), ALICE, tags=tags)
    schedule = watched({"channels": ["shop", "legal", "all"]}, targets=[*TWO, "c.example"])
    describe("a.example", tags=["shop"]), describe("b.example", tags=["legal"])

    def heard():
        alerts = zip(news(), listener.requests, strict=True)
        return {request.path[1:]: alert for alert, request in alerts if "digest" not in alert["type"]}

    return schedule, heard


def test_a_source_that_fails_for_one_team_is_told_to_that_team_alone(providers, teams):
    schedule, heard = teams
    for _ in range(3):
        failing = Execution.objects.filter(run__batch=occur(schedule).batch, run__target="a.example")
        failing.update(status="failed", stop_reason="http-500")
        told = heard()
    assert {name: alert["sources"][0]["targets"] for name, alert in told.items()} == {"shop": ["a.example"]}
    occur(schedule)
    assert {name: alert["type"] for name, alert in heard().items()} == {"shop": "sources-recovered"}


def test_a_run_that_fails_is_told_to_its_own_team_even_while_another_teams_keeps_failing(teams):
    schedule, heard = teams

    def fail(*targets):
        occur(schedule).dispatches.filter(target__in=targets).update(state="failed", error="It broke.")
        return {name: alert.get("reason", alert["type"]) for name, alert in heard().items()}

    assert fail("a.example") == dict.fromkeys(["shop", "all"], "No run could be finished for a.example. It broke.")
    assert fail(*TWO) == {"legal": "No run could be finished for b.example. It broke."}
    assert fail("b.example") == {"shop": "occurrence-recovered"}


def test_a_folded_group_is_muted_from_its_alert_and_its_problems_still_alert(providers, news, operator):
    schedule = watched(targets=["a.example"])
    previews = [f"pr{number}.dev.a.example" for number in range(12)]
    for names in ([], previews[:6]):
        providers.hosts("crtsh", "a.example", names)
        occur(schedule)
    assert len(news()) == 1
    form = visit(operator, f"/alerts/deliveries/{Delivery.objects.get().id}/").follow("Mute names like this")
    assert "It matches 6 changes" in form.text
    form.press("Mute")

    providers.hosts("crtsh", "a.example", [*previews, "vpn.a.example"])
    opens(previews[0], target="a.example")
    occur(schedule)
    (digest,) = news()
    assert (told(digest), digest["counts"]) == ([previews[0], "vpn.a.example"], {"new": 1})
    mutes.remove(mutes.Mute.objects.get().id, ALICE)
    occur(schedule)
    assert news() == []


def test_tags_and_the_report_are_set_in_the_pages_the_api_and_the_command(administrator, harvestview, api, webhook):
    def stored():
        reply = api.get(f"/channels/{webhook.id}").json()
        return reply["tags"], reply["weekly_report"]

    form = visit(administrator, "/alerts/").follow("Tags and report of hook")
    assert "Only targets tagged eu or shop" in form.press("Save", tags="Shop, eu", weekly_report="on").text
    assert stored() == (["eu", "shop"], True)
    assert api.patch(f"/channels/{webhook.id}", {"tags": []}).status_code == 403
    ApiClient.of(make_user("administrator")).patch(f"/channels/{webhook.id}", {"tags": ["it"]})
    assert stored() == (["it"], True)
    harvestview("channels", "set", "hook", "--no-weekly-report")
    assert stored() == (["it"], False)
    added = harvestview("channels", "add", "b", webhook.url, "--kind", "webhook", "--tags", "a,b", "--json").json
    assert added["tags"] == ["a", "b"]


@pytest.fixture
def reports_at(time_machine, listener):
    def reports_at(**since_monday):
        time_machine.move_to(MONDAY + timedelta(**since_monday))
        listener.requests.clear()
        weekly.send_due(), weekly.send_due()
        outbox.deliver()
        return listener.received

    return reports_at


def test_the_weekly_report_is_sent_once_a_week_even_when_nothing_happened(reports_at, webhook, time_machine):
    assert reports_at(days=-3) == []
    channels.subscribe(webhook, Subscription(weekly_report=True), ALICE)
    assert reports_at(days=-1) == reports_at(hours=5) == []
    stale = Channel.objects.get()
    (alert,) = reports_at(hours=6)
    assert alert["title"] == "Weekly report"
    assert messages.body(alert).splitlines()[:3] == [
        "From 2029-12-31 00:00 UTC to 2030-01-07 00:00 UTC.",
        "No check was planned.",
        "Problems: 0 opened, 0 resolved, 0 open now.",
    ]
    # As on a second machine, which had found it due at the same moment.
    weekly._send(stale, MONDAY)
    channels.subscribe(Channel.objects.get(), Subscription(weekly_report=True), ALICE)
    assert reports_at(days=6) == []
    (late,) = reports_at(days=22)
    assert (late["report"]["since"][:10], late["report"]["until"][:10]) == ("2030-01-07", "2030-01-28")


def test_the_report_says_what_came_of_a_teams_week(
    reports_at, webhook, providers, settings, time_machine, harvestview, api
):
    settings.BASE_URL = "https://watch.example"
    time_machine.move_to(MONDAY - timedelta(days=2))
    channels.subscribe(webhook, Subscription(tags=["shop"], weekly_report=True), ALICE)
    describe("a.example", owner="Ada", tags=["shop"])
    mutes.add(mutes.MuteRequest(pattern="pr-*"), ALICE)
    for target in TWO:
        checked(target, dns={"www": up()}, days_ago=20)
        checked(target, dns={"www": up(), "before": up()}, days_ago=10)
        checked(
            target, dns={**dict.fromkeys(["www", "before", "new", "pr-1"], up()), "old": dangling("gone.other.test")}
        )
    resolves(opens("fixed.a.example", target="a.example"))
    providers.script("crtsh", Answer(403))
    occur(watched(targets=TWO))

    (alert,) = reports_at(hours=7)
    lines = messages.body(alert).splitlines()
    assert lines[1:] == [
        "1 check planned: 1 unanswered.",
        "Problems: 2 opened, 1 resolved, 1 open now.",
        "New live hosts: 1.",
        "Assets: 4 awaiting review, 0 to investigate.",
        "Gaps in the checks: a.example.",
        "Opened: fixed.a.example (high), old.a.example (high).",
        "Resolved: fixed.a.example.",
        "New and live: new.a.example.",
        "https://watch.example/report/?since=2029-12-31&until=2030-01-06&tag=shop",
    ]
    period = {"since": "2029-12-31", "until": "2030-01-07", "tag": "shop"}
    assert api.get("/report", period).json() == alert["report"]
    assert (
        harvestview("report", *(f"--{name}={value}" for name, value in period.items())).out.splitlines() == lines[:-1]
    )

    page = visit(signed_in(make_user("viewer")), alert["url"].removeprefix(settings.BASE_URL))
    assert page.texts("#report .figure") == ["0 of 1", "2", "1", "1", "1", "4", "0"]
    assert page.rows("#hosts") == [["new.a.example", "Ada"]]


def test_the_report_does_not_count_the_assets_of_an_archived_target(harvestview):
    for target in TWO:
        checked(target, dns={"www": up()}, days_ago=2)
        checked(target, dns={"www": up(), "new": up()})
    assert "Assets: 2 awaiting review" in harvestview("report").out
    describe("a.example", archived=True)
    assert "Assets: 1 awaiting review" in harvestview("report").out


def test_the_report_says_how_many_targets_no_schedule_checks(harvestview):
    occur(watched(targets=["a.example"]))
    checked("by-hand.example", dns={"www": up()})
    describe("a.example", tags=["shop"]), describe("forgotten.example", tags=["shop"])
    describe("sold.example", tags=["shop"], archived=True)
    assert "1 check planned: 1 complete. No schedule listed 2 of today's targets." in harvestview("report").out
    assert "No schedule listed 1 of" in harvestview("report", "--tag", "shop").out
