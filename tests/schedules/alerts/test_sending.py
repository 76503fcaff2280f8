"""Mail servers and webhooks on loopback that refuse, stall, or ask for TLS and a password."""

import socket
import threading
from contextlib import suppress

import pytest
from aiosmtpd.smtp import AuthResult
from django.db.models.functions import Now
from django.urls import reverse

from harvestview.lib.errors import Invalid
from schedules.alerts import channels, outbox
from schedules.alerts.models import Delivery
from schedules.alerts.sending import attempt
from tests.schedules.alerts.conftest import Listener, mail_server
from tests.schedules.alerts.test_delivery import queue_digest
from tests.support.certificates import self_signed
from tests.support.raw_site import closed_port
from tests.support.site import Reply
from tests.support.visits import visit
from tests.support.work import ALICE, make_schedule

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.slow]

ANN, BOB, EVE = (f"{name}@example.com" for name in ("ann", "bob", "eve"))


def mail(port, recipients=f"to={ANN}", start="mailto://", name="mail"):
    return channels.add(name, "apprise", f"{start}127.0.0.1:{port}?from=watch@example.com&{recipients}", ALICE)


def deliver(times=1):
    for _ in range(times):
        Delivery.objects.filter(state="pending").update(next_attempt_at=Now())
        outbox.deliver()


def page_of(client, delivery):
    return visit(client, reverse("alerts:delivery", args=[delivery.id]))


@pytest.mark.parametrize(
    "recipients", [f"to={ANN},{BOB},{EVE}", f"to={BOB},{ANN}&cc={EVE}", f"to={ANN},{EVE}&bcc={BOB}"]
)
def test_a_refused_recipient_ends_the_tries_and_is_shown_and_the_others_get_one_copy(recipients, mailbox, operator):
    make_schedule()
    mailbox.replies[BOB] = "550 No such user"
    queue_digest(mail(mailbox.port, recipients))
    deliver(3)
    delivery = Delivery.objects.get()
    assert (sorted(mailbox.recipients), delivery.state, delivery.attempts) == ([ANN, EVE], "failed", 1)
    assert f"refused the message for {BOB}. It said: “550 No such user”" in operator.get("/alerts/").text
    assert "refused for good" in operator.get("/").text

    mailbox.replies.clear()
    page_of(operator, delivery).press("Try again")
    deliver()
    assert (sorted(mailbox.recipients), Delivery.objects.get().state) == ([ANN, BOB, EVE], "sent")
    assert "refused for good" not in operator.get("/").text


def test_a_recipient_who_is_put_off_is_tried_alone_and_the_log_keeps_the_failures(mailbox, operator):
    mailbox.replies[BOB] = "451 Greylisted"
    queue_digest(mail(mailbox.port, f"to={ANN},{BOB},{EVE}"))
    deliver(2)
    mailbox.replies.clear()
    deliver()
    assert (mailbox.recipients, Delivery.objects.get().state) == ([ANN, EVE, BOB], "sent")
    assert "451 Greylisted" in operator.get("/alerts/").text
    shown = operator.get(reverse("alerts:delivery", args=[Delivery.objects.get().id])).text
    assert shown.partition("Latest tries that failed")[2].count("451 Greylisted") == 2


def test_a_room_of_a_chat_that_was_reached_gets_no_second_copy(listener):
    listener.fallback = lambda request: Reply("", status=500 if b'"two"' in request.body else 200)
    queue_digest(channels.add("chat", "apprise", f"mmost://127.0.0.1:{listener.port}/token?channel=one,two", ALICE))
    deliver(2)
    listener.fallback = Reply("ok")
    deliver()
    assert [sent["channel"] for sent in listener.received] == ["one", "two", "two", "two"]
    assert Delivery.objects.get().state == "sent"


def test_a_webhook_that_is_gone_is_not_tried_again(webhook, listener):
    listener.fallback = Reply(status=410)
    queue_digest(webhook)
    deliver(2)
    assert (len(listener.requests), Delivery.objects.get().state) == (1, "failed")


def test_waiting_alerts_can_be_discarded_one_or_all(webhook, listener, operator, viewer):
    for _ in range(3):
        queue_digest(webhook)
    first = Delivery.objects.first()
    assert viewer.post(reverse("alerts:discard", args=[first.id])).status_code == 403
    page_of(operator, first).press("Discard")
    assert Delivery.objects.filter(state="pending").count() == 2
    operator.post(reverse("alerts:discard-waiting", args=[webhook.id]), {"confirmed": "yes"})
    deliver()
    assert (listener.requests, Delivery.objects.filter(state="discarded").count()) == ([], 3)


@pytest.mark.parametrize(
    ("recipients", "named"),
    [
        (f"to={ANN},bob.example.com,{EVE}", "bob.example.com"),
        (f"to={ANN},bob@example,com", "bob@example"),
        (f"to={ANN}&cc=bob@@example.com", "bob@"),
        ("to=bob", "bob"),
        (f"to={ANN}&to={BOB}", "more than once"),
    ],
)
def test_a_mistyped_recipient_is_refused_when_it_is_saved(recipients, named):
    with pytest.raises(Invalid, match=named):
        mail(25, recipients)


def test_recipients_may_have_names_and_spaces(mailbox):
    channels.send_test(mail(mailbox.port, f"to=Ann Lee <{ANN}>, {BOB}&cc=Eve <{EVE}>"), ALICE)
    assert sorted(mailbox.recipients) == [ANN, BOB, EVE]


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_mail_goes_over_starttls_with_a_password_and_each_fault_has_its_own_words(tls, mailbox, operator):
    def sign_in(server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"watch", b"open-sesame"), handled=False)

    def error(port, password="open-sesame", to=ANN):
        channel = mail(port, f"to={to}", f"mailtos://watch:{password}@", name=f"mail {Delivery.objects.count()}")
        return channels.send_test(channel, ALICE).last_error

    with (
        mail_server(tls_context=tls, require_starttls=True, auth_required=True, authenticator=sign_in) as secure,
        mail_server(tls_context=self_signed("mail.test")) as untrusted,
        closed_port() as closed,
    ):
        secure.replies[BOB] = "550 No such user"
        assert (error(secure.port), secure.recipients) == ("", [ANN])
        assert "user name and password" in error(secure.port, "wrong-sesame")
        assert f"refused the message for {BOB}" in error(secure.port, to=BOB)
        assert "refused the connection" in error(closed.port)
        assert "certificate" in error(untrusted.port)
        assert "does not offer the STARTTLS" in error(mailbox.port)
    assert (len(secure), untrusted, mailbox) == (1, [], [])
    assert "sesame" not in operator.get("/alerts/").text
    assert "works" not in operator.get(reverse("alerts:delivery", args=[Delivery.objects.last().id])).text


def test_a_webhook_goes_over_https_and_only_to_a_certificate_that_is_trusted(tls):
    with Listener(fallback=Reply("ok"), tls=tls) as good, Listener(tls=self_signed("hook.test")) as bad:
        alert = queue_digest(channels.add("good", "webhook", good.url(), ALICE))
        queue_digest(channels.add("bad", "webhook", bad.url(), ALICE))
        deliver()
    assert ([each["id"] for each in good.received], bad.requests) == ([alert["id"]], [])
    assert "certificate" in Delivery.objects.get(state="pending").last_error


@pytest.fixture
def dripping():
    """Answers one connection a byte at a time, until the other side hangs up."""

    def drip():
        with suppress(OSError), server.accept()[0] as connection:
            drip.has_begun.set()
            while not drip.has_ended.wait(0.02):
                connection.sendall(b"2")
        drip.has_ended.set()

    with socket.create_server(("127.0.0.1", 0)) as server:
        drip.port, drip.has_begun, drip.has_ended = server.getsockname()[1], threading.Event(), threading.Event()
        threading.Thread(target=drip, daemon=True).start()
        yield drip
        drip.has_ended.set()


@pytest.mark.parametrize("url", ["http://{}/", "json://{}/", "mailto://{}?from=a@example.com&to=b@example.com"])
def test_a_server_that_answers_a_byte_at_a_time_is_hung_up_on(url, dripping, monkeypatch):
    kind = "webhook" if url.startswith("http") else "apprise"
    queue_digest(channels.add("slow", kind, url.format(f"127.0.0.1:{dripping.port}"), ALICE))
    monkeypatch.setattr(attempt, "MOST_SECONDS", 2)
    deliver()
    assert Delivery.objects.get(state="pending").last_error.endswith("did not finish answering within 2 seconds.")
    assert dripping.has_ended.wait(10)


def test_an_alert_that_is_made_while_another_channel_stalls_does_not_wait_for_it(
    dripping, webhook, listener, monkeypatch
):
    def answer(request):
        was_stalling.append(not dripping.has_ended.is_set())
        dripping.has_ended.set()
        return "ok"

    def wait(*arguments, wait=outbox.wait):
        if dripping.has_begun.is_set() and not webhook.deliveries.exists():
            queue_digest(webhook)
        return wait(*arguments)

    was_stalling, listener.fallback = [], answer
    monkeypatch.setattr(outbox, "wait", wait)
    queue_digest(channels.add("slow", "webhook", f"http://127.0.0.1:{dripping.port}/", ALICE))
    deliver()
    assert (was_stalling, webhook.deliveries.get().state) == ([True], "sent")
    assert "finish answering" not in Delivery.objects.get(state="pending").last_error
