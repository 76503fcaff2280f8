import json
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from schedules.alerts import channels, outbox
from schedules.alerts.review import review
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
def mailbox():
    class Mailbox(list):
        async def handle_DATA(self, server, session, envelope):
            self.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    box, port = Mailbox(), free_port()
    box.url = f"mailto://127.0.0.1:{port}?from=harvestview@example.com&to=team@example.com"
    server = Controller(box, hostname="127.0.0.1", port=port, server_hostname="mail.test")
    server.start()
    yield box
    server.stop()
