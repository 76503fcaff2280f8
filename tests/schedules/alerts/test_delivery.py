import hashlib
import hmac
import re
from datetime import timedelta

import pytest
from django.db.models.functions import Now
from django.urls import reverse

from harvestview.access.models import AuditEntry
from harvestview.lib import locks
from runs.queue import lifecycle
from runs.queue.lifecycle import fail_abandoned
from runs.queue.worker import drain
from schedules import operations
from schedules.alerts import channels, outbox, review
from schedules.alerts.models import Channel, Delivery
from tests.support.site import Reply, redirect
from tests.support.visits import visit
from tests.support.work import ALICE, make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")

HOSTILE = ["<script>alert(1)</script>", "@everyone <!channel>", "[link](https://evil.test) `*bold*`", "=1+1\nBcc: x"]


def queue_digest(channel, values=("new.example.com",), name="Watch"):
    changes = [
        {"kind": "new", "target": "example.com", "type": "record", "value": value, "reason": "first reported"}
        for value in values
    ]
    alert = outbox.new_alert("digest", schedule={"name": name}, counts={"new": len(values)}, changes=changes)
    outbox.add(alert, [channel])
    return alert


def test_a_webhook_is_signed_and_carries_text_exactly(webhook, listener):
    alert = queue_digest(webhook, HOSTILE)
    outbox.deliver()
    (request,) = listener.requests
    digest = hmac.new(webhook.signing_secret.encode(), request.body, hashlib.sha256).hexdigest()
    assert request.headers["X-HarvestView-Signature"] == f"sha256={digest}"
    assert request.headers["X-HarvestView-Id"] == alert["id"]
    assert [change["value"] for change in listener.received[0]["changes"]] == HOSTILE


def test_a_dead_channel_loses_nothing_and_holds_up_no_other(webhook, listener):
    listener.pages["/secret-path"] = Reply(status=503)
    waiting = [queue_digest(webhook)["id"] for _ in range(3)]
    queue_digest(channels.add("other", "webhook", listener.url("/other"), ALICE))
    outbox.deliver()
    assert sorted(listener.paths) == ["/other", "/secret-path"]
    assert Delivery.objects.get(alert_id=waiting[0]).last_error == "The webhook answered with status 503."

    listener.pages.clear()
    listener.requests.clear()
    Delivery.objects.filter(alert_id=waiting[0]).update(next_attempt_at=Now())
    outbox.deliver()
    assert [alert["id"] for alert in listener.received] == waiting
    assert not Delivery.objects.exclude(state="sent").exists()


def test_a_newer_alert_does_not_overtake_one_that_waited_for_its_channel(webhook, listener):
    older = queue_digest(webhook)
    Delivery.objects.update(attempts=12, last_error="Down.", next_attempt_at=Now() + timedelta(minutes=30))
    newer = queue_digest(webhook)
    outbox.deliver()
    assert [alert["id"] for alert in listener.received] == [older["id"], newer["id"]]


def test_an_alert_that_its_channel_always_refuses_holds_up_no_other_for_good(webhook, listener):
    queue_digest(webhook)
    Delivery.objects.update(attempts=12, last_error="Too large.", next_attempt_at=Now() + timedelta(minutes=30))
    newer = queue_digest(webhook)
    listener.pages["/secret-path"] = Reply(status=413)
    outbox.deliver()
    assert Delivery.objects.get(next_attempt_at__lte=Now() + timedelta(minutes=1)).alert["id"] == newer["id"]


def test_a_crash_while_sending_repeats_the_alert_under_the_same_id(webhook, listener, monkeypatch):
    alert = queue_digest(webhook)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patch.setattr(outbox, "_finish", lambda delivery, outcome: 1 / 0)
        outbox.deliver()
    outbox.release(locks.dead_holders())
    outbox.deliver()
    assert [received["id"] for received in listener.received] == [alert["id"]] * 2


def test_pruning_clears_the_log_and_keeps_what_is_waiting(webhook, harvestview):
    queue_digest(webhook)
    outbox.deliver()
    waiting = queue_digest(webhook)
    for options in (["--dry-run"], []):
        assert "and 1 delivered alert from" in harvestview("prune", "--older-than", "0s", *options).out
    assert Delivery.objects.get().alert == waiting


def test_a_redirect_is_not_followed(webhook, listener):
    listener.pages["/secret-path"] = redirect("/elsewhere", 307)
    assert channels.send_test(webhook, ALICE).state == "failed"
    assert listener.paths == ["/secret-path"]


@pytest.mark.parametrize("form", ["text", "html"])
def test_collected_text_stays_text_in_an_e_mail(mailbox, form):
    queue_digest(channels.add("mail", "apprise", f"{mailbox.url}&format={form}", ALICE), HOSTILE)
    outbox.deliver()
    (message,) = mailbox
    assert (message["Subject"], message["Bcc"]) == ("Watch: 4 new", None)
    body = message.get_body(["html", "plain"])
    assert ("&lt;script&gt;" if form == "html" else HOSTILE[0]) in body.get_content()
    assert body.get_content_subtype() == form.replace("text", "plain")


def test_collected_text_makes_no_markup_or_mention_in_a_chat(listener):
    chat = channels.add("chat", "apprise", f"mmost://127.0.0.1:{listener.port}/token", ALICE)
    queue_digest(chat, HOSTILE, name="@channel *now*")
    outbox.deliver()
    text = listener.received[0]["text"]
    assert not re.search(r"@\w|<[!\w]", text)
    assert "evil.test" in text
    assert not re.search(r"[*\[<@]", re.sub("`[^`\n]*`", "", text))


def test_a_channel_is_added_tested_and_never_shown(administrator, operator, listener, caplog):
    url = f"json://user:hunter2-secret@127.0.0.1:{listener.port}/secret-path"
    administrator.post(reverse("alerts:add-channel"), {"name": "team", "kind": "apprise", "url": url})
    test = reverse("alerts:test", args=[Channel.objects.get().id])
    assert "took the test alert" in administrator.post(test, follow=True).text

    listener.fallback = Reply("no such secret-path", status=404)
    pages = [administrator.post(test, follow=True).text, operator.get(reverse("alerts:channels")).text]
    assert "did not take the test alert" in pages[0]
    pages.append(administrator.get(reverse("alerts:delivery", args=[Delivery.objects.last().id])).text)
    assert "secret" not in " ".join([*pages, caplog.text, str(list(AuditEntry.objects.values()))])
    assert operator.post(test).status_code == 403


def test_an_alert_leads_to_its_occurrence(operator, worker, listener):
    channel = channels.add("team", "webhook", listener.url(), ALICE)
    schedule = make_schedule(alerts={"channels": ["team"]})
    occurrence = operations.run_now(schedule.id, ALICE)
    lifecycle.claim("dead")
    fail_abandoned(["dead"])
    drain()
    review.review()

    page = visit(operator, reverse("alerts:delivery", args=[channel.deliveries.get().id]))
    assert page.follow("See the occurrence").path == f"/schedules/{schedule.id}/occurrences/{occurrence.id}/"


def test_a_new_signing_secret_is_shown_once(administrator, listener):
    shown = administrator.post(reverse("alerts:add-channel"), {"name": "a", "kind": "webhook", "url": listener.url()})
    assert Channel.objects.get().signing_secret in shown.text


@pytest.mark.parametrize(
    ("kind", "url"), [("apprise", "nonsense"), ("webhook", "ftp://a.test"), ("webhook", "http://[")]
)
def test_a_bad_url_is_refused_and_kept_in_the_form(administrator, kind, url):
    page = administrator.post(reverse("alerts:add-channel"), {"name": "a", "kind": kind, "url": url})
    assert (bool(page.context["form"].errors), url in page.text, Channel.objects.count()) == (True, True, 0)


def test_a_channel_in_use_cannot_be_deleted(administrator, webhook):
    make_schedule(name="Still here", alerts={"channels": ["hook"]})
    page = administrator.post(reverse("alerts:delete", args=[webhook.id]), {"confirmed": "yes"}, follow=True)
    assert ("Still here" in page.text, Channel.objects.count()) == (True, 1)
