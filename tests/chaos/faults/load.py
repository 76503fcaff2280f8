"""Work and clients that are many or slow, and must hold up nobody else."""

from contextlib import ExitStack
from http.client import HTTPResponse

import requests
from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client

from harvestview.cluster.connections import MOST_CONNECTIONS
from harvestview.lib.audit import SYSTEM
from runs.inventory.models import Asset
from runs.models import Run
from schedules.alerts import channels, outbox
from schedules.alerts.models import Channel
from tests.chaos.world import PACED_AN_HOUR
from tests.cluster.test_clients import connect
from tests.support.installation import wait_for
from tests.support.raw_site import raw_site


def pace_big_batch(world):
    """While it holds every slot, each machine must beat and another schedule must be dispatched."""
    sentinels = [world.cluster(name)[0] for name in world.machines]
    earlier = len(world.site.providers.requests)
    with world.side_schedule(size=200, run={"sources": ["certspotter"], "priority": "high"}) as (schedule, path, _):
        runs = Run.objects.filter(series=schedule.series)
        try:
            wait_for(lambda: runs.filter(held_for="certspotter").count() >= 10, "follow-ups to be held", pause=0.2)
            with world.side_schedule() as (other, *_):
                wait_for(other.occurrences.filter(outcome="dispatched").exists, "another schedule", pause=0.1)
            for name in world.machines:
                world.await_heartbeat(name)
            assert not schedule.occurrences.get().finished_at, "Others had to wait for the end of the batch"
        finally:
            for occurrence in schedule.occurrences.all():
                world.site.api("POST", f"{path}/occurrences/{occurrence.id}/cancel")
    assert all(sentinel.is_running() for sentinel in sentinels), "A cluster was restarted"
    asked = sum(request.source == "certspotter" for request in world.site.providers.requests[earlier:])
    assert asked <= PACED_AN_HOUR, f"The provider was asked {asked} times"


def trickle_webhook(world):
    with raw_site(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"x", pause=0.1) as site, world.webhook.reliable():
        slow = channels.add("slow", "webhook", f"http://127.0.0.1:{site.port}/", SYSTEM)
        try:
            outbox.add(outbox.new_alert("test"), [slow])
            stuck = slow.deliveries.filter(id=slow.deliveries.earliest("id").id)
            wait_for(stuck.filter(attempts=1).exists, "the slow try to begin", pause=0.1)
            outbox.add(alert := outbox.new_alert("test"), Channel.objects.filter(name="hook"))
            wait_for(lambda: alert["id"] in world.webhook.alerts, "the healthy channel's alert")
            assert not stuck.get().failures, "The healthy channel waited for the slow one"
            wait_for(stuck.filter(last_error__contains="did not finish").exists, "the slow try to end", pause=0.2)
        finally:
            channels.remove(slow, SYSTEM)


def stall_downloads(world):
    rows = Asset.objects.filter(target="large.example")
    times = dict.fromkeys(("first_seen", "last_seen"), world.clock.now())
    alike = {"target": "large.example", "type": "url", "state": "present", "sightings": {}, **times}
    with ExitStack() as stack:
        stack.callback(rows.delete)
        Asset.objects.bulk_create(Asset(value=f"{number}{'0' * 30_000}", **alike) for number in range(200))
        cookie, downloads = _sign_in(), []
        request = f"GET /assets.csv?target=large.example HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n"
        for _ in range(6):
            (client := connect(world.site, stack)).sendall(request.encode())
            downloads.append(stack.enter_context(HTTPResponse(client)))
            downloads[-1].begin()
        _assert_answers(world, cookie)
        assert downloads[0].read().count(b"\n") == rows.count() + 1, "A download that went on was incomplete"


def idle_connections(world):
    with ExitStack() as stack:
        for number in range(MOST_CONNECTIONS + 50):
            connect(world.site, stack).sendall(b"GET / HTT" * (number % 2))
        _assert_answers(world, _sign_in())
    world.site.session.close()  # Its own connection has had to make room.


def _sign_in():
    """Anew each time, since the clock passes the end of a sign-in."""
    (client := Client()).force_login(User.objects.get_or_create(username="ada", is_superuser=True)[0])
    return f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"


def _assert_answers(world, cookie):
    def status(path):
        return requests.get(world.site.url + path, headers={"Cookie": cookie}, timeout=20, allow_redirects=False)

    assert status("/schedules/").status_code == 200, "The pages did not answer"
    assert "status" in status("/healthz").json(), "The health check did not answer"
