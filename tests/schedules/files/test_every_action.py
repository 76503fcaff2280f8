"""A schedule of theHarvester's moves here whatever it has switched on."""

import json
from pathlib import Path
from uuid import uuid4

import pytest

from runs.models import Run
from runs.queue.worker import drain
from schedules import operations
from schedules.models import Schedule
from tests.schedules.alerts.conftest import listener, news, webhook  # noqa: F401
from tests.schedules.alerts.test_review import occur
from tests.support.every_action import ADDRESS, PERMIT, every_action
from tests.support.evidence_files import imported
from tests.support.pages import needs_chromium
from tests.support.visits import visit
from tests.support.work import ALICE, DAILY, finished_run, make_schedule, schedule_body

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker"), pytest.mark.slow]


@pytest.fixture
def options(providers, configure):
    with every_action(providers, configure) as options:
        yield options


def test_every_request_field_is_taken_and_given_back(api, options):
    for change in ({"proxies": True, "start": 5}, {}):
        reply = api.post("/runs", options | change | {"authorization": PERMIT})
        assert reply.status_code == 201, reply.text
        assert reply.json()["request"].items() >= (options | change).items()


@needs_chromium
def test_a_schedule_with_every_action_applies_and_runs(harvestview, api, options):
    theirs = schedule_body(run=options, timing=DAILY | {"timezone": "UTC", "interval": 1, "weekdays": []})
    theirs |= {"schedule_id": str(uuid4()), "enabled": True, "overlap_policy": "skip", "last_error": None}
    Path("schedules.json").write_text(json.dumps([theirs]))
    assert "--authorize" in harvestview("schedules", "apply", "schedules.json").err
    assert harvestview("schedules", "apply", "schedules.json", "--authorize", "P2").out.endswith("1 created.\n")

    operations.run_now(Schedule.objects.get().id, ALICE)
    drain()

    run = api.get(f"/runs/{Run.objects.get().id}").json()
    names = "dns-brute dns-recursive dns-resolve dns-lookup takeover screenshot shodan routeviews vhost api-scan"
    assert {each["action"]: each["status"] for each in run["action_executions"]} == dict.fromkeys(
        names.split(), "completed"
    )
    found = {(each["type"], each["value"]): each for each in run["results"]}
    assert "dns-recursive" in found["hostname", "api.shop.example.com"]["actions"]
    assert found["hostname", "intranet.example.com"]["observations"][0]["status"] == 401
    assert found["prefix", "192.0.2.0/24"]["scope"] == "external-relationship"
    assert found["shodan-host", ADDRESS]["details"]["services"] == [{"port": 443, "transport": "tcp"}]
    network = found["asn", "AS64500"]
    assert (network["actions"], len(network["observations"])) == (["routeviews", "shodan"], 1)
    assert [value.rpartition("/")[2] for type, value in found if type == "url"] == ["openapi.json"]
    assert {each["type"] for each in api.get("/assets").json()} == {"asn", "hostname", "ip", "prefix", "url"}

    exported = api.get(f"/runs/{run['run_id']}/export?format=theharvester").getvalue()
    imported(exported.replace(run["run_id"].encode(), str(copy := uuid4()).encode()))
    assert api.get(f"/runs/{copy}").json()["results"] == run["results"]


def test_a_new_port_is_told_in_the_digest(providers, options, webhook, news):  # noqa: F811
    schedule = make_schedule(run={"sources": ["hackertarget"], "shodan": True}, alerts={"channels": ["hook"]})
    occur(schedule)
    assert news() == []
    providers.networks.ports[ADDRESS].append(3389)
    occur(schedule)
    (digest,) = news()
    assert "Shodan newly lists the open port 3389/tcp" in json.dumps(digest)


def test_the_form_keeps_every_option_and_unticking_an_action_drops_its_settings(administrator, options):
    schedule = make_schedule(run=options, authorization=PERMIT)
    before = schedule.revision.run
    visit(administrator, f"/schedules/{schedule.id}/replace/").press("Save changes", name="Renamed")
    assert (Schedule.objects.get().name, Schedule.objects.get().revision.run) == ("Renamed", before)
    visit(administrator, f"/schedules/{schedule.id}/replace/").press("Save changes", vhost=None, dns_recursive=None)
    dropped = before.keys() - Schedule.objects.get().revision.run.keys()
    assert dropped == {name for name in before if name.startswith(("vhost", "dns_recursive"))}
    visit(administrator, f"/schedules/{schedule.id}/replace/").press(
        "Save changes", dns_recursive="on", dns_recursive_depth=""
    )
    assert Schedule.objects.get().revision.run["dns_recursive_depth"] == 1


def test_an_as_number_is_a_target_of_runs_and_schedules(api, providers, administrator):
    providers.networks.announced["192.0.2.0/24"] = [64500]
    run = finished_run("as064500", sources=[], routeviews=True)
    assert (run.target, run.evidence_status, run.result_count) == ("AS64500", "complete", 2)
    providers.networks.announced["198.51.100.0/24"] = [64500]
    occur(make_schedule(targets=["as64500"], run={"routeviews": True}))
    changes = api.get("/changes?target=as64500").json()
    assert [(each["kind"], each["value"]) for each in changes] == [("new", "198.51.100.0/24")]
    assert visit(administrator, "/changes/").follow("AS64500").texts("h1") == ["AS64500"]
    form = visit(administrator, f"/schedules/{Schedule.objects.get().id}/replace/")
    form.press("Save changes", targets="AS64500\nAS64501")
    assert Schedule.objects.get().revision.targets == ["AS64500", "AS64501"]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"dns_recursive_depth": 1, "authorization": None}, "P1 work needs"),
        ({"api_scan": True, "authorization": PERMIT | {"activity": "P1"}}, "P2 work needs"),
        ({"vhost_endpoint": "http://192.0.2.1", "authorization": None}, "P2 work needs"),
        ({"vhost_candidates": ["a.example.com"], "authorization": None}, "P2 work needs"),
        *(({name: 1, "no_hosts": True}, "no_hosts") for name in ("dns_recursive_depth", "vhost", "shodan")),
        ({"target": "AS64500", "routeviews": True}, "takes no source"),
        ({"target": "AS64500", "routeviews": True, "shodan": True, "sources": []}, "only action"),
        ({"target": "AS4294967296"}, "no AS number"),
        ({"target": "192.0.2.0/24", "routeviews": True}, "it is a network"),
        ({"target": "192.0.2.1", "vhost": True}, "needs a domain"),
        ({"vhost_candidates": ["a.other.example"]}, "not at or beneath example.com"),
        ({"vhost_candidates": ["a b.example.com"]}, "not hostnames"),
        *(
            ({"vhost_endpoint": endpoint}, "an IP address and at most a port")
            for endpoint in ("https://example.com", "http://192.0.2.1/a", "http://192.0.2.1:0", "http://[::1]:70000")
        ),
        *(({"api_scan_paths": [path]}, "not a path") for path in ("api", "/a?u=http://b", "/a\nb", "/" * 2049)),
        ({"vhost_request_limit": 4}, "vhost_request_limit"),
        ({"dns_recursive_query_limit": 0}, "dns_recursive_query_limit"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused_with_the_cause(api, fields, words):
    reply = api.post("/runs", {"target": "example.com", "sources": ["crtsh"], "authorization": PERMIT} | fields)
    assert (reply.status_code, words in reply.text) == (422, True), reply.text
