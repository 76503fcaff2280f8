"""Setting channels up without a browser, and changing a secret."""

import hmac
import io
import json

import pytest
from django.urls import reverse

from harvestview.access.models import AuditEntry
from schedules.alerts import outbox
from schedules.alerts.models import Channel
from tests.schedules.alerts.test_delivery import queue_digest
from tests.support.people import ApiClient, make_user
from tests.support.site import Reply
from tests.support.visits import visit
from tests.support.work import make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")


def is_signed(request, secret):
    expected = hmac.new(secret.encode(), request.body, "sha256").hexdigest()
    return request.headers["X-HarvestView-Signature"] == f"sha256={expected}"


def test_the_api_adds_lists_tests_and_removes_a_channel_and_shows_its_secret_once(listener):
    api, operator = (ApiClient.of(make_user(role)) for role in ("administrator", "operator"))
    body = {"name": "hook", "kind": "webhook", "url": listener.url("/private-path")}
    added = api.post("/channels", body)
    secret, path = added.json()["signing_secret"], f"/channels/{added.json()['channel_id']}"
    assert (added.status_code, api.post("/channels", body).status_code) == (201, 409)
    assert api.post(f"{path}/test").json() == {"delivered": True, "error": None}
    assert is_signed(listener.requests[0], secret)
    listener.fallback = Reply(status=500)
    assert api.post(f"{path}/test").json() == {"delivered": False, "error": "The webhook answered with status 500."}

    queue_digest(Channel.objects.get())
    listed = operator.get("/channels", {"q": "HOO"})
    assert (listed.json(), listed.json()[0]["waiting"]) == ([api.get(path).json()], 1)
    assert api.get("/channels", {"kind": "apprise"}).json() == []
    shown = listed.text + str(list(AuditEntry.objects.values()))
    assert (secret in shown, "private-path" in shown + added.text) == (False, False)

    refused = operator.post("/channels", body), operator.post(f"{path}/test"), operator.delete(path)
    assert [reply.status_code for reply in refused] == [403] * 3
    assert [api.delete(path).status_code for _ in range(2)] == [204, 404]


@pytest.mark.parametrize("wrong", [{"name": " "}, {"url": "nonsense"}, {"kind": "fax"}, {"signing_secret": "x" * 20}])
def test_the_api_refuses_a_channel_that_could_not_work(wrong):
    body = {"name": "team", "url": "json://127.0.0.1:9/"} | wrong
    assert ApiClient.of(make_user("administrator")).post("/channels", body).status_code == 422
    assert not Channel.objects.exists()


def test_the_command_adds_lists_tests_and_removes_a_channel(harvestview, listener, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{listener.url('/private-path')}\n"))
    secret = harvestview("channels", "add", "hook", "-", "--kind", "webhook").out.split()[-1]
    assert harvestview("channels", "test", "hook").out == "hook took the test alert.\n"
    assert (listener.paths, is_signed(listener.requests[0], secret)) == (["/private-path"], True)
    listener.fallback = Reply(status=500)
    failed = harvestview("channels", "test", "hook")
    assert (failed.status, "status 500" in failed.err) == (1, True)

    table, data = (harvestview("channels", "list", *flags).out for flags in ([], ["--json"]))
    assert (table.splitlines()[1].split()[:2], json.loads(data)[0]["name"]) == (["hook", "webhook"], "hook")
    assert (secret in table + data, "private-path" in table + data) == (False, False)

    schedule = make_schedule(alerts={"channels": ["hook"]})
    assert "still send alerts" in harvestview("channels", "remove", "hook").err
    harvestview("schedules", "delete", schedule.id, "--yes")
    assert harvestview("channels", "remove", "hook").out == "Removed hook.\n"
    assert "no channel named hook" in harvestview("channels", "test", "hook").err


@pytest.mark.parametrize("typed", ["", "a secret of our own choosing"])
def test_a_signing_secret_can_be_changed_and_what_is_waiting_is_signed_with_it(typed, administrator, webhook, listener):
    queue_digest(webhook)
    visit(administrator, "/alerts/").follow("Change secret")
    shown = administrator.post(
        reverse("alerts:change-secret", args=[webhook.id]), {"signing_secret": typed}, follow=True
    )
    secret = Channel.objects.get().signing_secret
    assert secret != webhook.signing_secret
    assert (secret in shown.text, secret == typed) == (not typed, bool(typed))
    outbox.deliver()
    assert is_signed(listener.requests[0], secret)
