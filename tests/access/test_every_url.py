"""Walks the URLconf, so that a URL added later is covered without anyone remembering to."""

import re
from contextlib import ExitStack, contextmanager
from itertools import product

import pytest
from django.contrib.auth.decorators import login_not_required
from django.db import connections
from django.http import HttpResponse
from django.test import Client
from django.urls import Resolver404, URLResolver, get_resolver, include, path, resolve
from django.utils.regex_helper import normalize

from harvestview.access import keys
from harvestview.lib.audit import SYSTEM
from runs.models import Run
from schedules.operations import run_now
from tests.support.people import make_user, signed_in
from tests.support.work import make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")

WRITING = ("POST", "PUT", "PATCH", "DELETE")
OPEN_TO_ALL = {"healthz", "docs", "openapi", "access:sign-in", "access:first-account"}
# A viewer's own sign-in and password are theirs to change.
OWN_ACCOUNT = {"access:sign-out", "access:password", "admin:logout"}

# For the tests that the walk can fail.
urlpatterns = [
    path("leak/<int:number>/", login_not_required(lambda request, number: HttpResponse()), name="leak"),
    path("unguarded/", lambda request: HttpResponse(), name="unguarded"),
    path("", include("harvestview.urls")),
]


def patterns(resolver, regex="", namespace=""):
    for entry in resolver.url_patterns:
        whole = regex + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from patterns(entry, whole, f"{namespace}{entry.namespace}:" if entry.namespace else namespace)
        else:
            yield f"{namespace}{entry.name}", whole


@pytest.fixture
def addresses(worker):
    """A function that gives each URL's name and an address for it, which names real rows where it can."""
    schedule = make_schedule()
    occurrence = run_now(schedule.id, SYSTEM)
    known = {"schedule_id": schedule.id, "occurrence_id": occurrence.id, "run_id": Run.objects.get().id}
    known |= {"target": "example.com", "app_label": "runs", "extension": "csv"}

    def address_of(name, regex):
        template, parameters = normalize(regex)[0]
        guesses = [1, schedule.id, *re.findall(r"\w+", regex)]
        choices = [[known[each]] if each in known else guesses for each in parameters]
        for values in product(*choices):
            address = "/" + template % dict(zip(parameters, values, strict=True))
            try:
                resolve(address)
            except Resolver404:
                continue
            return address
        pytest.fail(f"No address could be made for {name}. Give its parameters a value in `known`.")

    return lambda: [(name, address_of(name, regex)) for name, regex in patterns(get_resolver())]


@contextmanager
def recording_writes():
    writes = []

    def note(execute, sql, *rest):
        if sql.lstrip().upper().startswith(("INSERT", "UPDATE", "DELETE")) and "django_session" not in sql:
            writes.append(sql)
        return execute(sql, *rest)

    with ExitStack() as stack:
        for database in connections.all():
            stack.enter_context(database.execute_wrapper(note))
        yield writes


def open_to_a_stranger(addresses):
    make_user("administrator")
    stranger, found = Client(), set()
    for (name, address), method in product(addresses, ("GET", *WRITING)):
        reply = stranger.generic(method, address)
        is_sent_to_sign_in = reply.get("Location", "").startswith(("/sign-in/", "/admin/login/"))
        if not (reply.status_code == 401 or is_sent_to_sign_in):
            found.add(name)
    return found - OPEN_TO_ALL


def writable_by_a_viewer(addresses):
    user = make_user("viewer")
    viewer = signed_in(user, headers={"X-API-Key": keys.create(user, "walk", SYSTEM)})
    viewer.get("/api/v1/runs")  # The key's first use is noted, which is a write.
    found = set()
    for (name, address), method in product(addresses, ("GET", *WRITING)):
        if name in OPEN_TO_ALL | OWN_ACCOUNT:
            continue
        with recording_writes() as writes:
            status = viewer.generic(method, address).status_code
        # The admin's pages answer any method as if it were GET. Its actions have tests of their own.
        is_refused = status in (401, 403, 405) or name.startswith("admin:") or name == "api:api-root"
        if writes or (method in WRITING and not is_refused):
            found.add(name)
    return found


def test_no_url_is_open_to_a_stranger(addresses):
    assert open_to_a_stranger(addresses()) == set()


def test_no_url_lets_a_viewer_write(addresses):
    assert writable_by_a_viewer(addresses()) == set()


@pytest.mark.urls(__name__)
def test_the_walk_finds_views_that_lack_a_guard(addresses):
    planted = addresses()[:2]
    assert open_to_a_stranger(planted) == {"leak"}
    assert writable_by_a_viewer(planted) == {"leak", "unguarded"}
