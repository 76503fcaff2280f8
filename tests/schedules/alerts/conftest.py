import json
from contextlib import contextmanager
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller

from schedules.alerts import channels, outbox
from schedules.alerts.review import review
from tests.support.certificates import serving
from tests.support.postgres import free_port
from tests.support.site import Reply, Site
from tests.support.work import ALICE


class Listener(Site):
    @property
    def received(self):
        return [json.loads(request.body) for request in self.requests]


@pytest.fixture
def listener():
    with Listener(fallback=Reply("ok")) as site:
        yield site


@pytest.fixture
def webhook(db, listener):
    return channels.add("hook", "webhook", listener.url("/secret-path"), ALICE)


@pytest.fixture
def news(listener):
    """The alerts that have arrived since it was last called."""

    def news():
        listener.requests.clear()
        review()
        review()
        outbox.deliver()
        return listener.received

    return news


@pytest.fixture
def tls(monkeypatch, tmp_path):
    """For a server at 127.0.0.1, from an authority that senders trust."""
    authority, path = trustme.CA(), str(tmp_path / "authority.pem")
    authority.cert_pem.write_to_path(path)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", path)
    monkeypatch.setenv("SSL_CERT_FILE", path)
    return serving(authority, "127.0.0.1")


class Mailbox(list):
    """Its messages. `replies` has what it says to the recipients that it does not take."""

    def __init__(self):
        self.recipients, self.replies, self.port = [], {}, free_port()
        self.url = f"mailto://127.0.0.1:{self.port}?from=harvestview@example.com&to=team@example.com"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.replies:
            envelope.rcpt_tos.append(address)
        return self.replies.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        self.recipients += envelope.rcpt_tos
        return "250 OK"


@contextmanager
def mail_server(**options):
    box = Mailbox()
    server = Controller(box, hostname="127.0.0.1", port=box.port, server_hostname="mail.test", **options)
    server.start()
    try:
        yield box
    finally:
        server.stop()


@pytest.fixture
def mailbox():
    with mail_server() as box:
        yield box
