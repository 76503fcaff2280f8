from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db import OperationalError, connections
from django.db.models import F
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from harvestview.access import keys
from harvestview.lib.audit import SYSTEM
from runs.models import Heartbeat
from runs.queue import health
from schedules.dispatch.claim import tick
from tests.support.evidence_files import RICH, imported
from tests.support.work import finished_run, make_schedule, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")


def outage(alias):
    def refuse(*_):
        raise OperationalError("db.internal.example is away")

    return connections[alias].execute_wrapper(refuse)


def scrape(client, api):
    reply = client.get("/metrics", headers={"X-API-Key": api.key})
    assert reply.status_code == 200
    return {
        (sample.name.removeprefix("harvestview_"), *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(reply.text)
        for sample in family.samples
    }


def test_health_follows_the_heartbeat_of_each_role_that_is_on(stranger, worker, settings):
    reply = stranger.get("/healthz", headers={"Host": "10.1.2.3:5000"})
    assert (reply.status_code, reply.json()) == (200, {"status": "ok"})
    Heartbeat.objects.update(worker=False)
    assert stranger.get("/healthz").status_code == 503
    settings.WORKER_ENABLED = False
    assert stranger.get("/healthz").status_code == 200
    Heartbeat.objects.update(beat_at=timezone.now() - timedelta(minutes=1))
    assert stranger.get("/healthz").status_code == 503


def test_setting_the_clock_back_does_not_keep_a_dead_cluster_alive(stranger):
    health.beat("cluster")
    Heartbeat.objects.update(beat_at=F("beat_at") + timedelta(hours=2))
    assert stranger.get("/healthz").status_code == 503
    health.beat("cluster")
    assert stranger.get("/healthz").status_code == 200


@pytest.mark.parametrize("alias", ["default", "schedules", "runs"])
def test_health_needs_every_database_and_reveals_nothing(stranger, worker, alias):
    with outage(alias):
        reply = stranger.get("/healthz")
    assert (reply.status_code, reply.json()) == (503, {"status": "unavailable"})


def test_metrics_need_a_key_that_may_view(administrator, viewer_api):
    def status(**headers):
        return administrator.get("/metrics", headers=headers).status_code

    assert status() == status(Authorization="Bearer wrong") == status(Authorization=f"Basic {viewer_api.key}") == 401
    assert status(Authorization=f"Bearer {viewer_api.key}") == 200
    assert status(Authorization=f"Bearer {keys.create(User.objects.create(username='roleless'), 'a', SYSTEM)}") == 403


def test_metrics_of_runs_and_providers(stranger, api, providers):
    providers.hosts("crtsh", "example.com", ["www.example.com"])
    finished_run()
    imported(RICH)
    waiting = queued_run()
    waiting.created_at -= timedelta(minutes=5)
    waiting.save()
    for holder, age in (("old", 600), ("new", 60)):
        beat_at = timezone.now() - timedelta(seconds=age)
        Heartbeat.objects.create(holder=holder, host="one", scheduler=True, worker=True, beat_at=beat_at)

    found = scrape(stranger, api)
    assert [found["runs", status] for status in ("queued", "running", "completed")] == [1, 0, 2]
    assert (found["queue_depth", "slot"], found["queue_depth", "allowance"]) == (1, 0)
    assert 300 <= found["queue_oldest_seconds",] < 600
    assert {key: value for key, value in found.items() if key[0] == "run_outcomes"} == {
        ("run_outcomes", "complete", "completed"): 1
    }
    assert found["provider_requests_total", "answered", "crtsh", "200"] >= 1
    assert 59 <= found["heartbeat_age_seconds", "one"] < 599
    assert found["available", "worker"] == 0


def test_lateness_shows_while_a_schedule_waits_and_after_it_is_dispatched(stranger, api, worker):
    make_schedule(timing={"frequency": "daily", "start_at": (timezone.now() - timedelta(minutes=10)).isoformat()})
    assert 599 <= scrape(stranger, api)["schedule_lateness_seconds",] < 1200
    tick()
    found = scrape(stranger, api)
    assert (found["schedule_lateness_seconds",], found["occurrences", "dispatched"]) == (0, 1)
    assert 599 <= found["dispatch_lateness_seconds",] < 1200


def test_metrics_of_a_database_that_is_away_are_left_out_rather_than_zero(stranger, api):
    with outage("runs"):
        found = scrape(stranger, api)
    assert (found["database_up", "runs"], found["database_up", "schedules"]) == (0, 1)
    assert ("runs", "queued") not in found
