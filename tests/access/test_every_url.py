"""Walks the URLconf, so that a URL added later is covered without anyone remembering to."""

import re
from contextlib import ExitStack, contextmanager
from itertools import product

import pytest
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.db import connections
from django.http import HttpResponse
from django.test import Client
from django.urls import Resolver404, include, path, resolve
from django.utils.regex_helper import normalize

from harvestview.access import keys
from harvestview.lib.audit import SYSTEM
from runs.models import Run
from schedules.operations import run_now
from tests.support.people import make_user, signed_in
from tests.support.routes import routes
from tests.support.work import make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")

WRITING = ("POST", "PUT", "PATCH", "DELETE")
OPEN_TO_ALL = {"healthz", "docs", "redoc", "openapi", "access:sign-in", "access:first-account"}
# A user's own sign-in and password are theirs to change.
OWN_ACCOUNT = {"access:sign-out", "access:password", "admin:logout"}
# Any request may renew its session, and note that its key was used.
BOOKKEEPING = re.compile('django_session|^UPDATE "access_apikey" SET "last_used_at" = %s WHERE')

# For the tests that the walk can fail.
urlpatterns = [
    path("leak/<int:number>/", login_not_required(lambda request, number: HttpResponse()), name="leak"),
    path("unguarded/", lambda request: HttpResponse(), name="unguarded"),
    path("", include("harvestview.urls")),
]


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

    return lambda: [(name, address_of(name, regex)) for name, _, regex in routes()]


@contextmanager
def recording_writes():
    writes = []

    def note(execute, sql, *rest):
        if sql.lstrip().upper().startswith(("INSERT", "UPDATE", "DELETE")) and not BOOKKEEPING.search(sql):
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


def visits(user, addresses):
    """Asks for each address in every way, with the user's session for the pages and their key for the API."""
    client = signed_in(user, headers={"X-API-Key": keys.create(user, "walk", SYSTEM)})
    for (name, address), method in product(addresses, ("GET", *WRITING)):
        if name not in OPEN_TO_ALL | OWN_ACCOUNT:
            with recording_writes() as writes:
                reply = client.generic(method, address)
            assert reply.status_code != 401, f"The walk has lost its key at {address}."
            assert not reply.get("Location", "").startswith("/sign-in/") or name == "admin:login", address
            yield name, method, reply, writes


def writable_by_a_viewer(addresses):
    found = set()
    for name, method, reply, writes in visits(make_user("viewer"), addresses):
        # The admin's pages answer any method as if it were GET. Its actions have tests of their own.
        is_refused = reply.status_code in (403, 405) or name.startswith("admin:") or name == "api:api-root"
        if writes or (method in WRITING and not is_refused):
            found.add(name)
    return found


def open_without_a_role(addresses):
    found = set()
    for name, _, reply, writes in visits(User.objects.create_user("roleless"), addresses):
        # The admin sends whoever it turns away to its own sign-in address, which refuses them.
        is_refused = reply.status_code in (403, 405) or reply.get("Location", "").startswith("/admin/login/")
        if writes or not (is_refused or name == "api:api-root"):
            found.add(name)
    return found


def test_no_url_is_open_to_a_stranger(addresses):
    assert open_to_a_stranger(addresses()) == set()


def test_no_url_lets_a_viewer_write(addresses):
    assert writable_by_a_viewer(addresses()) == set()


def test_no_url_lets_a_user_without_a_role_read_or_write(addresses):
    assert open_without_a_role(addresses()) == set()


@pytest.mark.urls(__name__)
def test_the_walk_finds_views_that_lack_a_guard(addresses):
    planted = addresses()[:2]
    assert open_to_a_stranger(planted) == {"leak"}
    assert writable_by_a_viewer(planted) == {"leak", "unguarded"}
    assert open_without_a_role(planted) == {"leak", "unguarded"}


def test_signing_in_never_leads_to_an_address_that_only_a_button_may_use(addresses):
    client = signed_in(make_user("administrator"))
    pages = [
        address for name, address in addresses() if not name.startswith(("api:", "admin:")) and name not in OPEN_TO_ALL
    ]
    for_buttons = [address for address in pages if client.head(address).status_code == 405]
    assert len(for_buttons) > 10
    for address in for_buttons:
        assert client.get("/sign-in/", {"next": address})["Location"] == "/", address
    assert client.get("/sign-in/", {"next": "/runs/?q=a"})["Location"] == "/runs/?q=a"
