"""Making schedules and runs through the real operations, and executing them in real child processes.

    def test_something(providers, worker):
        providers.hosts("crtsh", "example.com", ["www.example.com"])
        run = finished_run("example.com", sources=["crtsh"])

No test can reach a real provider or resolver: `settings.ENGINE` always points at stand-ins.
"""

from datetime import timedelta

import pytest
from django.utils import timezone

from harvestview.lib.audit import Actor
from runs.engine.config import EngineConfig
from tests.support.dns import DnsServer
from tests.support.providers import StandIn

ALICE = Actor("alice", "pages")
DAILY = {"frequency": "daily", "start_at": "2100-01-01T09:00:00+00:00"}


@pytest.fixture(scope="session")
def _shared_stand_ins():
    with StandIn() as providers, DnsServer() as dns:
        environment = providers.environment() | {"HARVESTVIEW_DNS_RESOLVERS": dns.address}
        yield environment, EngineConfig.from_environment(environment)


@pytest.fixture(autouse=True)
def _offline(settings, _shared_stand_ins):
    settings.ENGINE = _shared_stand_ins[1]


@pytest.fixture
def configure(settings, _offline, _shared_stand_ins):
    """Adds engine settings for this test: `configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/hour")`."""
    environment = dict(_shared_stand_ins[0])

    def configure(**variables):
        environment.update(variables)
        settings.ENGINE = EngineConfig.from_environment(environment)

    return configure


@pytest.fixture
def providers(configure):
    """A stand-in of this test's own, which runs will ask."""
    with StandIn() as stand_in:
        configure(**stand_in.environment())
        yield stand_in


@pytest.fixture
def worker(db, monkeypatch):
    """A heartbeat that stays fresh. Nothing is executed until the test calls `drain` or `tick`."""
    from runs.models import Heartbeat

    monkeypatch.setattr("runs.queue.health._MOST_AHEAD", timedelta(days=200 * 365))
    far_ahead = timezone.now().replace(year=2199, day=1)
    return Heartbeat.objects.create(holder="tests", host="tests", scheduler=True, worker=True, beat_at=far_ahead)


def queued_run(target="example.com", **fields):
    from runs.operations import submit_run
    from runs.request import RunRequest

    request = RunRequest.model_validate({"target": target, "sources": ["crtsh"]} | fields)
    return submit_run(request, ALICE, needs_worker=False)


def finished_run(target="example.com", **fields):
    from runs.queue.worker import drain

    run = queued_run(target, **fields)
    drain(only=run.id)
    run.refresh_from_db()
    return run


def schedule_body(**changes):
    body = {"name": "Watch", "targets": ["example.com"], "run": {"sources": ["crtsh"]}, "timing": DAILY}
    return body | changes


def make_schedule(**changes):
    from schedules.operations import create_schedule
    from schedules.request import ScheduleRequest

    return create_schedule(ScheduleRequest.model_validate(schedule_body(**changes)), ALICE)
