import json
from datetime import datetime, timedelta, timezone

import pytest
import time_machine
from django.contrib.auth.models import Permission
from django.db import OperationalError
from django.http import HttpResponse
from django.urls import include, path
from ninja import NinjaAPI, Query, Router
from pydantic import BaseModel, ConfigDict

from harvestview import api as root
from harvestview.lib import errors
from harvestview.lib.web.api import MIB, Paging, actor, needs
from tests.support.people import ApiClient, make_user

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.urls(__name__)]


class Note(BaseModel):
    model_config = ConfigDict(extra="forbid")
    text: str = ""
    count: int = 0


notes = Router()
FAILURES = {"validation": lambda: Note(count="many"), "bug": lambda: 1 / 0}


@notes.post("/notes", auth=needs("auth.add_user", body_limit=3 * MIB))
def add_note(request, note: Note):
    return {"length": len(note.text), "actor": actor(request)}


@notes.get("/notes", auth=needs("auth.view_user"))
def list_notes(request, response: HttpResponse, paging: Query[Paging]):
    return paging.cut(Permission.objects.order_by("pk").values_list("pk", flat=True), response)


@notes.get("/time", auth=needs("auth.view_user"))
def tell_time(request, microsecond: int):
    return [datetime(2027, 3, 15, 9, 0, 0, microsecond, timezone(timedelta(hours=1)))]


@notes.get("/fail/{kind}", auth=needs("auth.view_user"))
def fail(request, kind: str):
    if kind in FAILURES:
        FAILURES[kind]()
    raise getattr(errors, kind, OperationalError)("Not this time.")


@notes.get("/forgotten")
def forgotten(request):
    return "secret"


# The real root takes no more routers once it is in use, so these routes hang from a twin.
twin: NinjaAPI = type(root.api)(
    auth=root.api.auth, parser=root.api.parser, renderer=root.api.renderer, urls_namespace="twin"
)
twin._exception_handlers = root.api._exception_handlers
twin.add_router("", notes)
urlpatterns = [path("api/v1/", twin.urls), path("", include("harvestview.urls"))]


@pytest.fixture
def script():
    return ApiClient.of(make_user("administrator", "ada"), "nightly")


@pytest.mark.parametrize("address", ["/api/v1/notes", "/api/v1/nowhere", "/api/v1"])
@pytest.mark.parametrize("headers", [{}, {"X-API-Key": "hv_wrong"}, {"X-API-Key": "é"}])
def test_no_valid_key_is_a_401_even_when_signed_in(administrator, address, headers):
    reply = administrator.get(address, headers=headers)
    assert reply.status_code == 401
    assert "API key" in reply.json()["detail"]


def test_a_missing_permission_is_a_403_before_the_body_is_looked_at(viewer_api):
    reply = viewer_api.post("/notes", b"{")
    assert reply.status_code == 403
    assert "auth.add_user" in reply.json()["detail"]


def test_a_route_that_names_no_permission_is_closed(script):
    assert script.get("/forgotten").status_code == 403


def test_the_actor_names_the_user_and_the_key(script):
    assert script.post("/notes", {}).json()["actor"] == ["ada (key nightly)", "api"]


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b'{"text": "\\ud800"}',
        b'{"text": "a\\u0000"}',
        b'{"count": NaN}',
    ],
    ids=["cut short", "not text", "nested", "surrogate", "NUL", "NaN"],
)
def test_malformed_json_is_a_422(script, body):
    reply = script.post("/notes", body)
    assert reply.status_code == 422
    assert [(problem["type"], problem["loc"]) for problem in reply.json()["detail"]] == [("json_invalid", ["body"])]


@pytest.mark.parametrize("body", [b"", b"null", b"[]", b'{"count": 1e999}', b'{"text": ' + b"9" * 4000 + b"}"], ids=len)
def test_json_of_the_wrong_shape_is_a_422_in_valid_json(script, body):
    reply = script.post("/notes", body)
    assert reply.status_code == 422
    assert json.loads(reply.content, parse_constant=pytest.fail)["detail"][0]["loc"][0] == "body"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_is_read_as_windows_saves_it(script, encoding):
    assert script.post("/notes", '{"text": "é\\\\u0000"}'.encode(encoding)).json()["length"] == 7


def test_a_problem_is_located_by_what_was_sent(script):
    (problem,) = script.post("/notes", {"x": 1}).json()["detail"]
    assert (problem["type"], problem["loc"], problem["input"]) == ("extra_forbidden", ["body", "x"], 1)
    (problem,) = script.get("/notes?limit=501").json()["detail"]
    assert (problem["type"], problem["loc"], problem["input"]) == (
        "less_than_equal",
        ["query", "limit"],
        "501",
    )


def test_huge_input_is_not_echoed(script):
    reply = script.post("/notes", {"count": "x" * 500_000, "y" * 500_000: ["z" * 500] * 1000})
    assert reply.status_code == 422
    assert len(reply.content) < 3000


def test_a_body_past_the_limit_is_a_413_that_names_it(script):
    assert script.post("/notes", {"text": "x" * (3 * MIB - 20)}).status_code == 200
    reply = script.post("/notes", {"text": "x" * 3 * MIB})
    assert reply.status_code == 413
    assert "3 MiB" in reply.json()["detail"]


@pytest.mark.parametrize("address", ["/fail/a%00", "/notes?q=%00", f"/notes?offset={2**64}"])
def test_what_a_database_cannot_take_is_a_422(script, address):
    assert script.get(address).status_code == 422


def test_a_list_is_cut_and_gives_its_total(script):
    everything = sorted(Permission.objects.values_list("pk", flat=True))
    reply = script.get("/notes?limit=2&offset=3")
    assert (reply.json(), reply["X-Total-Count"]) == (everything[3:5], str(len(everything)))


def test_times_are_utc_and_keep_their_microseconds(script):
    assert script.get("/time?microsecond=123456").json() == ["2027-03-15T08:00:00.123456+00:00"]
    assert script.get("/time?microsecond=0").json() == ["2027-03-15T08:00:00+00:00"]


@pytest.mark.parametrize(
    ("kind", "status"),
    [
        ("BadFile", 400),
        ("NotFound", 404),
        ("Conflict", 409),
        ("TooLarge", 413),
        ("Invalid", 422),
        ("Unavailable", 503),
    ],
)
def test_a_refusal_keeps_its_message(script, kind, status):
    reply = script.get(f"/fail/{kind}")
    assert (reply.status_code, reply.json()) == (status, {"detail": "Not this time."})


def test_validation_inside_a_route_is_a_422(script):
    assert script.get("/fail/validation").json()["detail"][0]["loc"] == ["count"]


@pytest.mark.parametrize(("address", "status"), [("/nowhere", 404), ("/fail/bug", 500), ("/fail/database", 503)])
def test_every_error_is_json(script, address, status):
    script._client.raise_request_exception = False
    reply = script.get(address)
    assert reply.status_code == status
    assert list(reply.json()) == ["detail"]


def test_a_wrong_method_is_told_the_right_ones(script):
    reply = script.delete("/time")
    assert (reply.status_code, reply["Allow"], list(reply.json())) == (405, "GET", ["detail"])


def test_a_trailing_slash_is_redirected_with_its_method(script):
    reply = script.post("/notes/?a=1", {})
    assert (reply.status_code, reply["Location"]) == (307, "/api/v1/notes?a=1")


def test_each_key_has_its_own_rate_limit_which_passes(script, viewer_api, settings):
    settings.API_RATE = 2
    with time_machine.travel("2027-01-01T00:00:45Z", tick=False) as clock:
        replies = [script.get("/notes") for _ in range(3)]
        assert [reply.status_code for reply in replies] == [200, 200, 429]
        assert replies[-1]["Retry-After"] == "15"
        assert viewer_api.get("/nowhere").status_code == 404
        clock.shift(15)
        assert script.get("/notes").status_code == 200


def test_the_description_needs_no_key_and_its_browser_no_other_host(stranger):
    assert stranger.get("/openapi.json").json()["info"]["title"] == "HarvestView"
    assert stranger.get("/redoc")["Location"] == "/docs"
    page = stranger.get("/docs").text
    assert "/static/ninja/swagger-ui-bundle.js" in page
    assert "//" not in page
