import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from runs.allowances import permits
from runs.allowances.models import Provider, RequestTotal
from runs.engine.messages import PermitRequest, Rate, RequestReport
from runs.models import Execution
from runs.queue.worker import drain
from tests.support.providers import Answer
from tests.support.work import finished_run, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")


@pytest.fixture(autouse=True)
def _session(db):
    with permits.session():
        yield


def ask(rate, provider="crtsh", **more):
    return permits.request_permit(PermitRequest(1, provider, rate), **more)


def test_a_burst_goes_at_once_and_the_next_is_refused_until_there_is_room(pass_time):
    rate = Rate(10, 3600)
    assert [(permit.wait, permit.refusal) for permit in (ask(rate) for _ in range(10))] == [(0, None)] * 10
    pass_time(1800)
    refused = ask(rate)
    assert (refused.refusal, refused.wait) == ("allowance", pytest.approx(1800, abs=30))
    pass_time(refused.wait - 30)
    granted = ask(rate)
    assert (granted.refusal, granted.wait > 0) == (None, True)


def test_a_wait_past_the_deadline_is_refused(pass_time):
    ask(Rate(1, 3600))
    pass_time(3545)
    assert ask(Rate(1, 3600), seconds_left=30).refusal == "allowance"
    assert ask(Rate(1, 3600), seconds_left=300).refusal is None


def test_a_changed_rate_takes_effect_and_still_counts_what_was_used():
    assert [ask(Rate(2, 3600)).refusal for _ in range(3)] == [None, None, "allowance"]
    assert [ask(Rate(3, 3600)).refusal for _ in range(2)] == [None, "allowance"]
    assert ask(None).refusal is None


def test_a_new_key_ends_the_pause_that_the_old_one_earned(configure):
    ask(None)
    permits.record_request(RequestReport("crtsh", "throttled", 1, 429, retry_after=5000))
    assert ask(None).refusal == "provider-throttled"
    configure(HARVESTVIEW_SOURCE_CRTSH_KEY="new")
    assert ask(None).refusal is None


def test_a_site_keeps_its_pause_whatever_rate_is_asked_for():
    ask(Rate(1, 10), "host:example.com")
    permits.record_request(RequestReport("host:example.com", "throttled", 1, 429, retry_after=5000))
    assert ask(Rate(2, 1), "host:example.com").refusal == "provider-throttled"


def test_a_request_that_left_late_counts_from_then(monkeypatch):
    ask(Rate(1, 3600))
    [[promised, _]] = Provider.objects.get().window
    real = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: real() + 100)
    permits.record_request(RequestReport("crtsh", "answered", 1, 200))
    [[actual, _]] = Provider.objects.get().window
    assert actual - promised > 90


def test_an_unlimited_healthy_provider_costs_no_write_and_loses_no_count():
    with CaptureQueriesContext(connections["runs"]) as queries:
        for _ in range(50):
            ask(None, "host:example.com")
            permits.record_request(RequestReport("host:example.com", "answered", 20, 200))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    permits.flush()
    total = RequestTotal.objects.values_list("provider", "outcome", "http_status", "count", "seconds").get()
    assert total == ("sites", "answered", 200, 50, pytest.approx(1))


def test_idle_sites_are_forgotten_but_sources_are_not(pass_time):
    for name in ("crtsh", "host:old.example"):
        ask(Rate(2, 1), name)
    pass_time(3 * 86_400)
    ask(Rate(2, 1), "host:new.example")
    assert set(Provider.objects.values_list("name", flat=True)) == {"crtsh", "host:new.example"}


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_workers_that_ask_at_once_share_one_allowance():
    def ask_ten_times(_):
        try:
            return [ask(Rate(15, 3600)).refusal for _ in range(10)].count(None)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(ask_ten_times, range(4))) == 15


def test_a_source_past_its_allowance_is_reported_and_the_run_goes_on(providers, configure):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/hour")
    finished_run("one.example")
    run = finished_run("two.example", sources=["crtsh", "rapiddns"])
    crtsh, rapiddns = run.executions.all()
    assert (crtsh.status, crtsh.stop_reason, rapiddns.status) == ("rate-limited", "allowance", "completed")
    assert crtsh.retry_at > timezone.now() + timedelta(minutes=55)
    assert [request.target for request in providers.requests if request.source == "crtsh"] == ["one.example"]


def test_a_dead_provider_costs_a_batch_a_few_timeouts_and_is_asked_again_later(providers, configure, pass_time):
    configure(HARVESTVIEW_REQUEST_SECONDS="0.1")
    providers.script("crtsh", Answer(hang=True))
    for index in range(8):
        queued_run(f"t{index}.example")
    drain()
    left_alone = Execution.objects.filter(status="failed", stop_reason="provider-failing", retry_at__isnull=False)
    assert left_alone.count() == 4
    assert RequestTotal.objects.get(provider="crtsh", outcome="failed", http_status=0).count == 4

    providers.script("crtsh")
    configure(HARVESTVIEW_REQUEST_SECONDS="60")
    pass_time(31)
    assert [finished_run().evidence_status for _ in range(2)] == ["complete", "complete"]
