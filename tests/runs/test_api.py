import json
from uuid import uuid4

import pytest
from django.db import connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from harvestview.lib.bulk import insert_rows
from runs.api.schemas import RunDetail
from runs.models import Finding, Resolution, Run, Screenshot
from runs.queue.worker import drain
from tests.support.people import ApiClient, make_user
from tests.support.providers import Answer
from tests.support.work import finished_run, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")

BODY = {"target": "Example.COM.", "sources": ["crtsh", "CertSpotter"]}
RECIPE = {
    "name": "home",
    "url": "https://{target}/",
    "fields": {"title": {"css": "h1"}},
    "headers": {"Authorization": "Bearer hush"},
}


def permit(activity, *targets):
    return {"authorization": {"activity": activity, "targets": list(targets)}}


def test_a_new_run_has_the_fields_that_theharvester_gives(api, worker):
    reply = api.post("/runs", BODY)
    assert reply.status_code == 201
    run = reply.json()
    expected = {
        "target": "example.com",
        "status": "queued",
        "origin": "local",
        "sources": ["certspotter", "crtsh"],
        "activities": ["P0"],
        "result_count": 0,
        "log": "",
        **dict.fromkeys(["started_at", "completed_at", "cancellation_requested_at", "error", "evidence_status"]),
        **{name: [] for name in ("results", "source_executions", "action_executions", "artifacts", "screenshots")},
    }
    assert run.items() >= expected.items()
    assert run["created_at"].endswith("+00:00")
    defaults = {"target": "example.com", "limit": 500, "deadline_seconds": 1800, "vhost_request_limit": 100}
    assert run["request"].items() >= defaults.items()


def test_a_request_can_be_sent_back_as_it_was_shown(api, worker):
    shown = api.post("/runs", BODY).json()["request"]
    assert api.post("/runs", shown).json()["request"] == shown


def test_a_finished_run_gives_findings_executions_and_events(api, providers):
    providers.hosts("certspotter", "example.com", ["www.example.com", "cdn.example.com"])
    providers.script("crtsh", Answer(403))
    path = f"/runs/{finished_run(sources=['crtsh', 'certspotter']).id}"
    run = api.get(path).json()
    RunDetail.model_validate(run)
    assert (run["status"], run["evidence_status"], run["result_count"]) == ("completed", "partial", 2)
    assert run["results"] == [
        {"type": "hostname", "value": f"{label}.example.com", "sources": ["certspotter"], "actions": []}
        for label in ("cdn", "www")
    ]
    outcomes = [(e["source"], e["status"], e["result_count"], bool(e["stop_reason"])) for e in run["source_executions"]]
    assert outcomes == [("certspotter", "completed", 2, False), ("crtsh", "failed", 0, True)]

    page = api.get(f"{path}/results", {"limit": 1, "offset": 1})
    assert (page.json(), page["X-Total-Count"]) == (run["results"][1:], "2")
    assert api.get(f"{path}/results", {"q": "CDN", "type": "hostname"}).json() == run["results"][:1]
    assert api.get(f"{path}/results", {"type": "ip"}).json() == []

    events = api.get(f"{path}/events").json()
    assert [event["sequence"] for event in events] == list(range(1, len(events) + 1))
    assert (events[0]["type"], events[-1]["type"], events[0]["version"]) == ("run.queued", "run.completed", 1)
    assert events[0]["at"].endswith("+00:00")
    assert api.post(f"{path}/cancel").status_code == 409


def test_a_retry_asks_only_the_source_that_failed(api, providers, worker):
    providers.script("crtsh", Answer(403))
    run = finished_run(sources=["crtsh", "certspotter"])
    reply = api.post(f"/runs/{run.id}/retry")
    assert (reply.status_code, reply.json()["sources"], reply.json()["retry_of"]) == (201, ["crtsh"], str(run.id))
    assert api.post(f"/runs/{reply.json()['run_id']}/retry").status_code == 409


def test_a_large_run_is_streamed_whole_and_in_order(api):
    run = queued_run()
    names = [f"h{number:05}.example.com" for number in range(5001)]
    insert_rows(Finding, ("value",), [(name,) for name in reversed(names)], run=run.id, type="hostname")
    Run.objects.update(result_count=len(names))
    reply = api.get(f"/runs/{run.id}")
    assert [finding["value"] for finding in json.loads(b"".join(reply.streaming_content))["results"]] == names


def test_details_and_imported_fields_are_given_exactly(api):
    run = queued_run()
    more = {"details": {"fields": {"a": "=1+1 <script>"}}, "observations": [{"type": "x"}]}
    Finding.objects.create(
        run=run, type="record", value="a", details=more["details"], imported_fields={"observations": [{"type": "x"}]}
    )
    expected = [{"type": "record", "value": "a", "sources": [], "actions": []} | more]
    assert api.get(f"/runs/{run.id}").json()["results"] == api.get(f"/runs/{run.id}/results").json() == expected


def test_a_screenshot_is_listed_and_served(api):
    run = queued_run()
    Screenshot.objects.create(run=run, hostname="www.example.com", size=3, png=b"png", taken_at=timezone.now())
    shown = api.get(f"/runs/{run.id}").json()
    assert shown["artifacts"][0]["file"]["path"] == "screenshots/www.example.com.png"
    picture = api.get(shown["screenshots"][0]["url"].removeprefix("/api/v1"))
    assert (picture["Content-Type"], picture.content) == ("image/png", b"png")
    assert api.get(f"/runs/{run.id}/screenshots/other.png").status_code == 404


def test_resolutions_are_listed(api):
    run = queued_run()
    Resolution.objects.create(run=run, name="www.example.com", status="resolved", a=["192.0.2.1"])
    assert [row["a"] for row in api.get(f"/runs/{run.id}/resolutions").json()] == [["192.0.2.1"]]


def test_cancelling_twice_is_fine(api):
    run = queued_run()
    replies = [api.post(f"/runs/{run.id}/cancel") for _ in range(2)]
    assert [(reply.status_code, reply.json()["status"]) for reply in replies] == [(200, "cancelled")] * 2


def test_the_list_is_newest_first_filtered_and_counted_in_two_queries(api):
    for target in ("a.example", "bücher.example", "c.example"):
        last = queued_run(target)
    api.post(f"/runs/{last.id}/cancel")

    def targets(**query):
        return [run["target"] for run in api.get("/runs", query).json()]

    with CaptureQueriesContext(connections["runs"]) as queries:
        assert targets(target="", status="", evidence_status="") == ["c.example", "xn--bcher-kva.example", "a.example"]
    assert len(queries) == 2
    assert targets(target="Bücher.Example.") == ["xn--bcher-kva.example"]
    assert targets(status="cancelled") == ["c.example"]
    assert targets(evidence_status="complete") == targets(origin="imported") == targets(target="no target") == []
    assert targets(limit=1, offset=2) == ["a.example"]
    assert api.get("/runs", {"status": "queued", "limit": 1})["X-Total-Count"] == "2"
    assert api.get("/runs", {"status": "lost"}).status_code == api.get("/runs", {"limit": 501}).status_code == 422


@pytest.mark.parametrize(
    ("change", "kind", "place", "words"),
    [
        ({"target": "https://example.com/"}, "value_error", ["target"], "not a target"),
        ({"x": 1}, "extra_forbidden", ["x"], "not permitted"),
        ({"vhost": True}, "value_error", [], "P2 work needs"),
        ({"takeover": True, "no_hosts": True}, "value_error", [], "cannot be combined with no_hosts"),
        ({"sources": []}, "value_error", [], "at least one"),
        ({"dns_resolve": True}, "value_error", [], "none covers example.com"),
        ({"dns_resolve": True} | permit("P2", "other.example"), "value_error", [], "none covers example.com"),
        ({"pages": [RECIPE]} | permit("P1", "example.com"), "value_error", [], "P2 work needs"),
    ],
)
def test_a_bad_request_says_what_is_wrong_and_stores_nothing(api, worker, change, kind, place, words):
    reply = api.post("/runs", BODY | change)
    (problem,) = reply.json()["detail"]
    assert (reply.status_code, problem["type"], problem["loc"]) == (422, kind, place)
    assert words in problem["msg"]
    assert not Run.objects.exists()


def test_a_source_that_is_left_out_is_explained(api, worker):
    reply = api.post("/runs", {"target": "example.com", "sources": ["crtsh", "Tomba"]})
    assert reply.status_code == 422
    assert reply.json()["detail"].startswith("The source tomba is left out on purpose, because it returns data about")


def test_an_unknown_source_is_a_sentence(api, worker):
    reply = api.post("/runs", BODY | {"sources": ["nope"]})
    assert reply.status_code == 422
    assert reply.json()["detail"].startswith("Unknown source 'nope'")


@pytest.mark.parametrize("body", [b"", b"null", b"[]", b"7", b"{", b"[" * 100_000, b'{"target": "\\ud800"}'], ids=len)
def test_a_body_that_is_no_request_is_a_422(api, worker, body):
    assert api.post("/runs", body).status_code == 422


def test_a_request_past_1_mib_is_refused(api, worker):
    reply = api.post("/runs", b" " * (2**20 + 1))
    assert (reply.status_code, "1 MiB" in reply.json()["detail"]) == (413, True)


def test_without_a_worker_nothing_is_queued(api):
    assert api.post("/runs", BODY).status_code == 503
    assert not Run.objects.exists()


def test_an_idempotency_key_makes_one_run_for_each_caller(api, worker):
    key = {"headers": {"Idempotency-Key": "nightly-7"}}
    assert api.post("/runs", BODY, **key).json()["run_id"] == api.post("/runs", BODY, **key).json()["run_id"]
    assert api.post("/runs", BODY | {"limit": 5}, **key).status_code == 409
    assert ApiClient.of(make_user("operator", "otto")).post("/runs", BODY, **key).status_code == 201
    assert Run.objects.count() == 2


def test_recipe_headers_are_masked_and_the_grant_is_shown(api, worker):
    reply = api.post("/runs", BODY | {"pages": [RECIPE]} | permit("P2", "example.com"))
    assert "hush" not in reply.text
    assert reply.json()["request"]["pages"][0]["headers"] == {"Authorization": "********"}
    assert reply.json()["authorization"]["granted_by"] == "operator (key tests)"


def test_a_retry_after_the_authorization_expired_contacts_nobody(api, providers, worker):
    run = queued_run(dns_resolve=True, **permit("P1", "example.com"))
    api.post(f"/runs/{run.id}/cancel")
    run.grant.expires_at = timezone.now()
    run.grant.save()
    retry = api.post(f"/runs/{run.id}/retry").json()
    drain()
    assert api.get(f"/runs/{retry['run_id']}").json()["error"].startswith("Not authorized")
    assert providers.requests == []


@pytest.mark.parametrize("rest", ["", "/results", "/events", "/screenshots/a.png"])
def test_an_unknown_run_is_a_404(api, rest):
    assert api.get(f"/runs/{uuid4()}{rest}").status_code == api.get(f"/runs/nonsense{rest}").status_code == 404


def test_a_selector_that_picks_nothing_is_refused_only_when_nothing_else_is_picked(api, worker):
    assert api.post("/runs", BODY | {"sources": ["people", "crtsh"]}).json()["sources"] == ["crtsh"]
    assert "No source that is ready gives people" in api.post("/runs", BODY | {"sources": ["people"]}).text
