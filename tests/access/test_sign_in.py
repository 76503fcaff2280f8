import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connections
from django.test import Client
from django.utils import timezone

from harvestview.access import users
from harvestview.access.models import AuditEntry
from harvestview.access.roles import role_of
from harvestview.access.setup import first_account_path
from tests.support.people import PASSWORD, make_user, signed_in

pytestmark = pytest.mark.django_db(databases="__all__")


def account(name="ada", password=PASSWORD):
    return {"username": name, "password1": password, "password2": password}


def attempt(client, password=PASSWORD, name="viewer", **options):
    return client.post("/sign-in/", {"username": name, "password": password}, **options)


def lock_out(client):
    return [attempt(client, "wrong").status_code for _ in range(5)]


def test_before_any_account_the_site_points_to_the_terminal_and_keeps_the_link_secret(stranger):
    page = stranger.get("/users/", follow=True).text
    assert "in the terminal" in page
    assert first_account_path() not in page


def test_the_link_makes_an_administrator_and_signs_them_in(stranger):
    stranger.post(first_account_path(), account())
    assert role_of(get_user(stranger)) == "administrator"


def test_the_link_works_once(stranger):
    link = first_account_path()
    Client().post(link, account())
    assert "has been used" in stranger.post(link, account("eve"), follow=True).text
    assert (User.objects.count(), first_account_path()) == (1, None)


@pytest.mark.parametrize("token", ["0" * 32, "é", "%00"])
def test_another_link_makes_nothing(stranger, token):
    assert stranger.post(f"/setup/{token}/", account()).status_code == 404
    assert not User.objects.exists()


def test_each_installation_has_its_own_link(settings):
    ours = first_account_path()
    settings.SECRET_KEY = "another installation"
    assert first_account_path() != ours


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_people_racing_for_the_link_make_one_account(monkeypatch):
    link, all_past_the_link, add = first_account_path(), threading.Barrier(4, timeout=30), users.add

    def add_together(*args, **kwargs):
        all_past_the_link.wait()
        return add(*args, **kwargs)

    def race(number):
        try:
            return Client().post(link, account(f"user{number}"))["Location"]
        finally:
            connections.close_all()

    monkeypatch.setattr(users, "add", add_together)
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(race, range(4))) == ["/", "/sign-in/", "/sign-in/", "/sign-in/"]
    assert User.objects.count() == 1


@pytest.mark.parametrize("password", ["short", "password123", "4815162342108", "adalovelace1"])
def test_a_weak_password_is_refused(stranger, password):
    assert "password2" in stranger.post(first_account_path(), account("adalovelace", password)).context["form"].errors
    assert not User.objects.exists()


@pytest.mark.parametrize(("wanted", "reached"), [("/runs/?q=1", "/runs/?q=1"), ("https://other.example/", "/")])
def test_signing_in_leads_back_but_never_to_another_site(stranger, wanted, reached):
    make_user("viewer")
    assert attempt(stranger, query_params={"next": wanted})["Location"] == reached


def test_our_cookies_have_names_of_their_own(stranger):
    make_user("viewer")
    assert set(attempt(stranger).cookies) == {"harvestview_session", "harvestview_csrf"}


@pytest.mark.parametrize("name", ["a\0b", "x" * 5000])
def test_a_name_that_no_database_can_hold_is_just_wrong(viewer, stranger, name):
    assert attempt(stranger, name=name).context["form"].errors


def test_five_wrong_passwords_lock_a_name_out_for_a_while(viewer, stranger):
    assert lock_out(stranger) == [200, 200, 200, 200, 429]
    assert "15 min" in attempt(stranger).text
    assert not get_user(stranger).is_authenticated
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert attempt(stranger).status_code == 302


def test_a_lock_out_spares_other_names_and_other_addresses(viewer, operator, stranger):
    lock_out(stranger)
    assert attempt(Client(), name="operator").status_code == 302
    assert attempt(Client(), REMOTE_ADDR="192.0.2.7").status_code == 302


def test_a_made_up_forwarding_header_does_not_escape_a_lock_out(viewer, stranger):
    lock_out(stranger)
    assert attempt(stranger, headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 429


def test_the_password_command_lifts_a_lock_out_and_is_audited(viewer, stranger, monkeypatch):
    lock_out(stranger)
    monkeypatch.setattr("getpass.getpass", lambda prompt: "another long phrase")
    call_command("changepassword", "viewer")
    assert attempt(stranger, "another long phrase").status_code == 302
    assert AuditEntry.objects.filter(door="command", action="changed the password of", name="viewer").exists()


def test_the_superuser_command_makes_an_administrator_and_is_audited():
    call_command("createsuperuser", "--noinput", "--username=ada", "--email=ada@example.com")
    assert role_of(User.objects.get()) == "administrator"
    assert AuditEntry.objects.filter(door="command", action="created", name="ada").exists()


def test_an_htmx_request_without_a_sign_in_gets_a_401_and_no_form(stranger):
    reply = stranger.get("/audit/", headers={"HX-Request": "true"})
    assert (reply.status_code, reply.text) == (401, "Your sign-in has expired.")


def test_a_post_needs_its_csrf_token():
    client = signed_in(make_user("administrator"), enforce_csrf_checks=True)
    assert client.post("/users/new/", account() | {"role": "viewer"}).status_code == 403
    assert User.objects.count() == 1


def test_signing_out_ends_the_sign_in(viewer):
    viewer.post("/sign-out/")
    assert not get_user(viewer).is_authenticated


def test_changing_a_password_needs_the_old_one_and_ends_other_sign_ins(viewer):
    elsewhere = signed_in(viewer.user)
    new = {"new_password1": "another long phrase", "new_password2": "another long phrase"}
    assert "old_password" in viewer.post("/password/", new | {"old_password": "wrong"}).context["form"].errors
    viewer.post("/password/", new | {"old_password": PASSWORD})
    assert (get_user(viewer).is_authenticated, get_user(elsewhere).is_authenticated) == (True, False)


@pytest.mark.parametrize("address", ["/sign-in/", "/nowhere", "/docs", "/api/v1/runs", "/static/harvestview/icon.svg"])
def test_every_reply_forbids_inline_code_and_other_hosts(stranger, address):
    policy = stranger.get(address)["Content-Security-Policy"]
    assert "default-src 'self';" in policy
    assert "unsafe" not in policy
