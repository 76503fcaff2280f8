"""Runs in real child processes. `should_stop` is called as a run goes on, which gives a test its moment to act."""

from datetime import timedelta
from uuid import uuid4

import psutil
import pytest
from django.db import DatabaseError, IntegrityError, transaction
from django.db.models.functions import Now

from harvestview.lib.errors import Conflict
from runs import events, signals
from runs.engine import forkserver
from runs.engine.messages import Finding, Found, Producer
from runs.engine.pipeline import read_date
from runs.engine.sources import Source
from runs.inventory.models import Change
from runs.inventory.replay import rebuild
from runs.models import Execution, Run, RunEvent, RunTemplate
from runs.operations import cancel_run, retry_run
from runs.queue import lifecycle, worker
from runs.queue.lifecycle import fail_abandoned, startable_count
from runs.queue.recorder import Recorder
from runs.queue.submission import Batch, PlannedRun, submit
from runs.queue.worker import drain
from tests.support.providers import Answer
from tests.support.work import ALICE, finished_run, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")

BOTH = ["crtsh", "hackertarget"]


def outcomes(run):
    return {row.name: (row.status, row.stop_reason) for row in run.executions.all()}


def half_done(providers, act):
    """Executes a run whose second source hangs, and calls `act` once the first one's findings are stored."""
    providers.script("hackertarget", Answer(hang=True))
    run, acted = queued_run(sources=BOTH), []

    def at_the_moment():
        if not acted and Execution.objects.filter(run=run, status="completed").exists():
            assert run.findings.count() == 3
            acted.append(act(run))
        return acted == ["stop"]

    drain(should_stop=at_the_moment)
    run.refresh_from_db()
    assert (run.evidence_status, run.findings.count(), run.slot) == ("partial", 3, None)
    return run


def the_child():
    return max(psutil.Process(forkserver._process.pid).children(), key=lambda child: child.num_threads())


def test_findings_are_merged_and_attributed(providers):
    providers.hosts("crtsh", "example.com", ["a.example.com", "b.example.com"])
    providers.hosts("certspotter", "example.com", ["b.example.com", "elsewhere.test"])
    run = finished_run(sources=["crtsh", "certspotter"])
    assert (run.status, run.evidence_status, run.result_count) == ("completed", "complete", 2)
    assert list(run.findings.values_list("value", "sources")) == [
        ("a.example.com", ["crtsh"]),
        ("b.example.com", ["certspotter", "crtsh"]),
    ]
    assert {row.name: row.result_count for row in run.executions.all()} == {"crtsh": 2, "certspotter": 1}


def test_a_run_whose_sources_all_fail_is_completed_with_failed_evidence(providers):
    providers.script("crtsh", Answer(404))
    run = finished_run()
    assert (run.status, run.evidence_status) == ("completed", "failed")
    assert outcomes(run) == {"crtsh": ("failed", "http-404")}


def test_each_transition_is_logged_and_signalled(providers):
    heard = []

    def hear(transitions, **_):
        heard.extend(transition.status for transition in transitions)

    for signal in (signals.run_queued, signals.run_started, signals.run_cancelling, signals.run_finished):
        signal.connect(hear)
    run = half_done(providers, lambda run: cancel_run(run.id, ALICE))
    assert heard == ["queued", "running", "cancelling", "cancelled"]
    log = list(run.events.all())
    assert [event.sequence for event in log] == list(range(1, run.last_sequence + 1))
    lifecycle_events = [event.type for event in log if event.type.startswith("run.")]
    assert lifecycle_events == ["run.queued", "run.started", "run.cancelling", "run.cancelled"]
    assert outcomes(run)["hackertarget"] == ("failed", "cancelled")


def test_a_child_that_does_not_listen_is_killed(providers, monkeypatch):
    monkeypatch.setattr(worker, "_GRACE_SECONDS", 0.2)
    frozen = []

    def freeze_and_cancel(run):
        frozen.append(the_child())
        frozen[0].suspend()
        cancel_run(run.id, ALICE)

    assert half_done(providers, freeze_and_cancel).status == "cancelled"
    assert not psutil.wait_procs(frozen, timeout=30)[1]


@pytest.mark.parametrize(
    ("act", "error"),
    [
        (lambda run: the_child().kill(), "its process died"),
        (lambda run: "stop", "its worker was stopped"),
    ],
)
def test_an_interrupted_run_fails_and_keeps_its_evidence(providers, act, error):
    run = half_done(providers, act)
    assert (run.status, outcomes(run)["hackertarget"]) == ("failed", ("failed", "interrupted"))
    assert error in run.error


def test_a_worker_that_has_lost_its_lease_writes_nothing_more(providers):
    def take_over(run):
        Run.objects.update(lease_expires_at=Now() - timedelta(seconds=1))
        assert fail_abandoned([]) == 1

    run = half_done(providers, take_over)
    assert run.status == "failed"
    assert [event.type for event in run.events.all()].count("run.failed") == 1
    assert run.events.last().type == "run.failed"


def test_a_run_past_its_deadline_fails(providers):
    providers.script("crtsh", Answer(drip=0.1))
    run = queued_run()
    RunTemplate.objects.update(options=run.template.options | {"deadline_seconds": 1})
    RunTemplate.cached.cache_clear()
    drain()
    RunTemplate.cached.cache_clear()
    run.refresh_from_db()
    assert (run.status, outcomes(run)) == ("failed", {"crtsh": ("failed", "runtime-limit")})
    assert "deadline" in run.error


def test_a_second_wake_up_finds_no_slot(providers):
    def wake_up_again(run):
        other = queued_run("other.example")
        assert (startable_count(), drain()) == (0, 0)
        cancel_run(other.id, ALICE)
        cancel_run(run.id, ALICE)

    half_done(providers, wake_up_again)
    assert [request.source for request in providers.requests].count("crtsh") == 1


def test_higher_priority_goes_first_and_batches_take_turns(settings):
    settings.SLOTS = 10
    template = queued_run("low.example", priority="low").template_id
    for series, targets in (("large", "abcd"), ("small", "xy")):
        submit(Batch([PlannedRun(uuid4(), target, template) for target in targets], "normal", series))
    queued_run("high.example")
    order = [claim.run.target for claim in iter(lambda: lifecycle.claim("holder"), None)]
    assert order == ["high.example", "a", "b", "x", "c", "y", "d", "low.example"]


def test_cancelling_twice_is_harmless_and_a_completed_run_cannot_be():
    run = queued_run()
    assert [cancel_run(run.id, ALICE).status for _ in range(2)] == ["cancelled"] * 2
    assert (run.events.count(), drain()) == (2, 0)
    with pytest.raises(Conflict):
        cancel_run(finished_run().id, ALICE)


def test_a_retry_is_checked_against_the_authorization_again(providers, worker):
    run = finished_run(dns_resolve=True, authorization={"activity": "P1", "targets": ["example.com"]})
    type(run.grant).objects.update(withdrawn_at=Now(), withdrawn_by="bob")
    providers.requests.clear()
    retry = retry_run(run.id, ALICE)
    drain()
    retry.refresh_from_db()
    assert (retry.status, retry.error, providers.requests) == (
        "failed",
        "Not authorized: bob withdrew the authorization.",
        [],
    )


def test_the_database_refuses_to_rewrite_an_event():
    queued_run()
    with pytest.raises(DatabaseError), transaction.atomic(using="runs"):
        RunEvent.objects.update(type="run.completed")


@pytest.mark.parametrize("change", [{"status": "running"}, {"status": "completed"}, {"slot": 0}, {"status": "odd"}])
def test_the_database_refuses_an_impossible_run(change):
    queued_run()
    with pytest.raises(IntegrityError), transaction.atomic(using="runs"):
        Run.objects.update(**change)


def test_an_older_event_is_upgraded_when_read(monkeypatch):
    older = queued_run().events.get()
    monkeypatch.setitem(events.UPGRADES, "run.queued", [lambda data: {"urgency": data["priority"]}])
    upgraded = events.current(older)
    assert (upgraded.version, upgraded.data) == (2, {"urgency": "high"})
    assert queued_run().events.get().version == 2


def test_two_producers_of_one_value_both_keep_their_details():
    run = queued_run(sources=BOTH)
    recorder = Recorder(lifecycle.claim("holder"))
    for source, fields in (("crtsh", {"a": 1, "b": 1}), ("hackertarget", {"b": 2, "c": 2})):
        recorder.add(Found(Producer("source", source), [Finding("record", "one", {"fields": fields, source: True})]))
    recorder.flush()
    assert run.findings.get().details == {"fields": {"a": 1, "b": 1, "c": 2}, "crtsh": True, "hackertarget": True}


def test_the_earliest_date_of_a_value_is_kept():
    run = queued_run(sources=BOTH)
    recorder = Recorder(lifecycle.claim("holder"))
    for source, years in (("crtsh", (2024, 2021)), ("hackertarget", (2022,)), ("crtsh", (2020,))):
        dated = [Finding("hostname", "a.example.com", dated=read_date(f"{year}-05-01")) for year in years]
        recorder.add(Found(Producer("source", source), dated))
        recorder.flush()
    assert run.findings.get().dated.isoformat() == "2020-05-01T00:00:00+00:00"
    assert [execution.result_count for execution in run.executions.all()] == [1, 1]


def test_a_later_declaration_does_not_change_who_was_a_witness(providers, monkeypatch):
    for names in (["a.example.com", "b.example.com"], ["a.example.com"], ["a.example.com"]):
        providers.hosts("crtsh", "example.com", names)
        finished_run(sources=["crtsh"])
    monkeypatch.setattr(Source, "witness_of", ())
    rebuild("example.com")
    assert list(Change.objects.values_list("kind", "value")) == [("gone", "b.example.com")]
