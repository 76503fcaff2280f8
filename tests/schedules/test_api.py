from contextlib import ExitStack
from uuid import uuid4

import pytest
from django.db import connections
from django.test.utils import CaptureQueriesContext

from runs.models import Run
from runs.queue.worker import drain
from schedules.dispatch.claim import tick
from schedules.models import Occurrence, Schedule
from tests.support.providers import Answer
from tests.support.work import make_schedule, schedule_body

pytestmark = pytest.mark.django_db(databases="__all__")

WEEKLY = {
    "name": "Weekly  inventory",
    "targets": ["shop.example.test", "Example.com"],
    "run": {"target": "example.com", "sources": ["crtsh", "certspotter"]},
    "timing": {
        "frequency": "weekly",
        "start_at": "2100-03-15T09:00:00+01:00",
        "timezone": "Europe/Berlin",
        "weekdays": [4, 1],
    },
}
RESOLVING = {
    "targets": ["a.example", "b.example"],
    "run": {"dns_resolve": True},
    "authorization": {"activity": "P1", "targets": ["a.example", "b.example"]},
}


def path_of(**changes):
    return f"/schedules/{make_schedule(**changes).id}"


def test_a_new_schedule_has_the_fields_that_theharvester_gives(api):
    reply = api.post("/schedules", WEEKLY)
    schedule = reply.json()
    assert (reply.status_code, reply["ETag"]) == (201, '"1"')
    expected = {
        "name": "Weekly inventory",
        "targets": ["shop.example.test", "example.com"],
        "timing": WEEKLY["timing"] | {"interval": 1, "weekdays": [1, 4], "cron": None},
        "enabled": True,
        "overlap_policy": "skip",
        "next_run_at": "2100-03-15T08:00:00+00:00",
        "upcoming_occurrences": [
            f"2100-03-{time}:00:00+00:00" for time in ["15T08", "18T08", "22T08", "25T08", "29T07"]
        ],
        "last_run_at": None,
        "last_error": None,
        "updated_at": schedule["created_at"],
    }
    assert schedule.items() >= expected.items()
    assert schedule["run"].items() >= {"target": "shop.example.test", "limit": 500, "routeviews": False}.items()
    assert api.get("/schedules").json() == [api.get(f"/schedules/{schedule['schedule_id']}").json()] == [schedule]


def test_pause_resume_and_delete(api):
    path = path_of()
    paused, resumed = api.post(f"{path}/pause").json(), api.post(f"{path}/resume").json()
    assert (paused["enabled"], paused["next_run_at"], paused["upcoming_occurrences"]) == (False, None, [])
    assert (resumed["enabled"], resumed["next_run_at"]) == (True, "2100-01-01T09:00:00+00:00")
    reply = api.delete(path)
    assert (reply.status_code, reply.content) == (204, b"")
    assert api.get(path).status_code == api.delete(path).status_code == 404


@pytest.mark.parametrize(
    ("tag", "status"),
    [(None, 200), ("*", 200), ('"2"', 200), ('W/"2"', 200), ('"1", "2"', 200), ('"1"', 409), ('"x2"', 409)],
)
def test_a_replacement_needs_a_current_etag_if_it_has_one(api, tag, status):
    path = path_of()
    assert api.put(path, schedule_body(name="Second"))["ETag"] == '"2"'
    assert api.put(path, schedule_body(name="Third"), headers={"If-Match": tag} if tag else {}).status_code == status
    assert api.get(path).json()["name"] == ("Third" if status == 200 else "Second")


def test_recipe_headers_are_masked_and_survive_being_sent_back(api):
    recipe = {"name": "a", "url": "https://{target}/", "fields": {"b": {"css": "h1"}}, "headers": {"Cookie": "hush"}}
    path = path_of(run={"pages": [recipe]}, authorization={"activity": "P2", "targets": ["example.com"]})
    shown = api.get(path)
    assert "hush" not in shown.text + api.get("/schedules").text
    body = {name: shown.json()[name] for name in ("name", "targets", "run", "timing", "authorization", "alerts")}
    assert api.put(path, body).status_code == 200
    assert Schedule.objects.get().revision.run["pages"][0]["headers"] == {"Cookie": "hush"}


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        ({"targets": ["example.com", "EXAMPLE.com"]}, ["targets"], "at index 1"),
        ({"timing": WEEKLY["timing"] | {"start_at": "2100-01-01T00:00:00"}}, ["timing", "start_at"], "timezone"),
        ({"timing": WEEKLY["timing"] | {"start_at": "9999-12-31T00:00:00Z"}}, ["timing", "start_at"], "2200"),
        ({"run": {"sources": ["nope"]}}, ["run", "sources"], "Unknown source"),
        (RESOLVING | {"targets": ["a.example", "c.example"]}, [], "none covers c.example"),
    ],
)
def test_a_bad_schedule_is_neither_created_nor_put_in_place(api, change, place, words):
    path = path_of()
    for reply in (api.post("/schedules", WEEKLY | change), api.put(path, WEEKLY | change)):
        (problem,) = reply.json()["detail"]
        assert (reply.status_code, problem["loc"]) == (422, ["body", *place])
        assert words in problem["msg"]
    assert [schedule["revision"] for schedule in api.get("/schedules").json()] == [1]


def test_a_request_may_be_8_mib(api):
    assert api.post("/schedules", b" " * 2**23).status_code == 422
    assert "8 MiB" in api.post("/schedules", b" " * (2**23 + 1)).json()["detail"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"targets": [[]] * 300_000}, "limit of 500,000 values"),
        (dict.fromkeys(map(str, range(20_000))), "keys in the request, more than the limit of 128"),
        ({"run": {"pages": [{"fields": dict.fromkeys(map(str, range(200)))}]}}, "200 keys in fields"),
        ({"run": {"pages": [{}] * 2001}}, "more than the limit of 2,000"),
        ({"run": {"pages": [1] * 2000}}, "valid dictionary"),
        ({"targets": [1] * 10_000, "run": {"sources": [1] * 500}}, "10,500 problems"),
        ({"timing": WEEKLY["timing"] | {"weekdays": [9] * 1000}}, "less than or equal to 7"),
    ],
)
def test_a_flood_of_mistakes_is_one_problem(api, change, words):
    (problem,) = api.post("/schedules", WEEKLY | change).json()["detail"]
    assert words in problem["msg"]


def test_the_list_is_newest_first_and_filtered(api):
    for name in ("One", "Two", "Three"):
        make_schedule(name=name, enabled=name != "Two")

    def names(**query):
        return [schedule["name"] for schedule in api.get("/schedules", query).json()]

    assert names(enabled="") == ["Three", "Two", "One"]
    assert names(enabled="false") == names(q="tw") == names(limit=1, offset=1) == ["Two"]
    assert api.get("/schedules", {"limit": 1})["X-Total-Count"] == "3"


def test_health_follows_the_heartbeat(api, worker):
    assert set(api.get("/schedules/health").json().values()) == {True}
    worker.delete()
    assert api.get("/schedules/health").json() == {
        "scheduler_enabled": True,
        "scheduler_available": False,
        "worker_enabled": True,
        "worker_available": False,
    }


def test_run_now_works_while_paused_and_its_dispatches_are_listed(api, worker):
    path = path_of(targets=["b.example", "a.example"], enabled=False)
    first, second = api.post(f"{path}/run-now"), api.post(f"{path}/run-now")
    batch = second.json()
    assert (first.status_code, batch["skipped_targets"], batch["errors"]) == (202, [], [])
    assert [Run.objects.get(id=run_id).target for run_id in batch["run_ids"]] == ["b.example", "a.example"]

    reply = api.get(f"{path}/dispatches")
    assert [row["run_id"] for row in reply.json()] == (first.json()["run_ids"] + batch["run_ids"])[::-1]
    expected = {name: batch[name] for name in ("schedule_id", "scheduled_for", "occurrence_id")}
    assert reply.json()[0].items() >= (expected | {"target": "a.example", "state": "queued", "error": None}).items()
    assert reply["X-Total-Count"] == "4"
    narrowed = api.get(f"{path}/dispatches", {"target": "A.example", "occurrence_id": batch["occurrence_id"]})
    assert (narrowed.json(), narrowed["X-Total-Count"]) == (reply.json()[:1], "1")
    assert api.get(f"{path}/dispatches", {"state": "failed", "limit": 5000}).json() == []
    assert api.get(f"{path}/dispatches", {"limit": 5001}).status_code == 422


def test_run_now_without_a_worker_creates_nothing(api):
    assert api.post(f"{path_of()}/run-now").status_code == 503
    assert not Occurrence.objects.exists()


def test_run_now_honours_an_idempotency_key(api, worker):
    path = path_of()
    first, again = (api.post(f"{path}/run-now", headers={"Idempotency-Key": "k"}).json() for _ in range(2))
    assert first == again
    assert Run.objects.count() == 1


def test_an_occurrence_is_counted_and_only_its_incomplete_targets_are_retried(api, providers, worker):
    providers.script("crtsh", Answer(403), target="b.example")
    path = path_of(targets=["a.example", "b.example"], timing={"frequency": "once", "start_at": "2020-01-01T00:00Z"})
    tick()
    drain()
    (occurrence,) = api.get(f"{path}/occurrences").json()
    facts = {"trigger": "due", "outcome": "dispatched", "reason": None, "missed": 0, "revision": 1}
    assert occurrence.items() >= (facts | {"scheduled_for": "2020-01-01T00:00:00+00:00"}).items()
    assert (occurrence["state_counts"]["completed"], occurrence["state_counts"]["queued"]) == (2, 0)
    assert occurrence["evidence_counts"] == {"complete": 1, "partial": 0, "failed": 1}
    own_path = f"{path}/occurrences/{occurrence['occurrence_id']}"
    assert api.get(own_path).json() == occurrence

    retry = api.post(f"{own_path}/retry")
    assert (retry.status_code, retry.json()["retry_of"]) == (202, occurrence["occurrence_id"])
    assert [Run.objects.get(id=run_id).target for run_id in retry.json()["run_ids"]] == ["b.example"]
    assert api.post(f"{own_path}/retry").status_code == 409
    assert api.get(f"{path}/occurrences", {"trigger": "due"}).json() == [occurrence]


def test_a_batch_is_cancelled_only_through_its_own_schedule(api, worker):
    path = path_of(targets=["a.example", "b.example"])
    rest = f"/occurrences/{api.post(f'{path}/run-now').json()['occurrence_id']}/cancel"
    assert api.post(f"{path_of()}{rest}").status_code == 404
    assert api.post(f"{path}{rest}").json()["state_counts"]["cancelled"] == 2


def test_a_withdrawn_target_gets_no_run(api, worker):
    path = path_of(**RESOLVING)
    assert api.delete(f"{path}/authorization?target=B.example").status_code == 204
    assert api.get(path).json()["authorization"]["targets"] == ["a.example"]
    batch = api.post(f"{path}/run-now").json()
    assert (len(batch["run_ids"]), batch["skipped_targets"]) == (1, ["b.example"])

    assert [api.delete(f"{path}/authorization").status_code for _ in range(2)] == [204, 404]
    batch = api.post(f"{path}/run-now").json()
    assert (batch["outcome"], batch["run_ids"], batch["skipped_targets"]) == ("failed", [], RESOLVING["targets"])
    assert batch["errors"][0].startswith("Not authorized")


@pytest.mark.parametrize("address", ["/schedules", "{path}/dispatches", "{path}/occurrences"])
def test_more_rows_take_no_more_queries(api, worker, address):
    path = path_of(**RESOLVING)

    def queries_after_adding():
        make_schedule(**RESOLVING)
        api.post(f"{path}/run-now")
        with ExitStack() as stack:
            logs = [stack.enter_context(CaptureQueriesContext(connections[name])) for name in ("runs", "schedules")]
            assert api.get(address.format(path=path)).json()
        return sum(map(len, logs))

    assert queries_after_adding() == queries_after_adding()


@pytest.mark.parametrize("rest", ["", "/dispatches", "/occurrences"])
def test_an_unknown_schedule_is_a_404(api, rest):
    assert api.get(f"/schedules/{uuid4()}{rest}").status_code == 404


def places(value, trail=()):
    yield trail
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*trail, key))


def with_value(value, trail, new):
    if not trail:
        return new
    changed = value.copy()
    changed[trail[0]] = with_value(value[trail[0]], trail[1:], new)
    return changed


@pytest.mark.slow
def test_no_odd_value_in_any_field_is_a_500(api):
    recipe = {"name": "a", "url": "https://{target}/", "fields": {"b": {"css": "h1"}}, "targets": ["example.com"]}
    body = WEEKLY | {
        "run": {"sources": ["crtsh"], "limit": 5, "dns_resolvers": ["192.0.2.53"], "pages": [recipe]},
        "authorization": {"activity": "P2", "targets": WEEKLY["targets"], "expires_at": "2100-01-01T00:00:00Z"},
    }
    odd = [None, 10**30, "", "http:x", "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", [{}]]
    statuses = {api.post("/schedules", with_value(body, at, new)).status_code for at in places(body) for new in odd}
    assert statuses == {201, 422}
    assert api.get("/schedules").status_code == 200
