"""What another app can rely on: the four signals, and the steps that upgrade stored events."""

import pytest
from django.db import connections

from runs import events, signals
from runs.models import Run
from runs.operations import cancel_run
from runs.queue.worker import drain
from schedules.operations import run_now
from tests.support.providers import Answer
from tests.support.work import ALICE, finished_run, make_schedule, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")

SIGNALS = ("run_queued", "run_started", "run_cancelling", "run_finished")


@pytest.fixture
def listen():
    receivers = []

    def listen(name, receiver):
        receivers.append((getattr(signals, name), receiver))
        getattr(signals, name).connect(receiver)

    yield listen
    for signal, receiver in receivers:
        signal.disconnect(receiver)


@pytest.fixture
def heard(listen):
    """Each signal's name and its transitions, in order."""
    heard = []
    for name in SIGNALS:
        listen(name, lambda transitions, name=name, **_: heard.append((name, transitions)))
    return heard


def test_a_run_that_completes_is_announced_three_times(heard):
    run = finished_run()
    known = {"run_id": run.id, "target": "example.com", "batch": "", "evidence_status": "", "error": ""}
    assert [(name, transition._asdict()) for name, (transition,) in heard] == [
        ("run_queued", known | {"status": "queued"}),
        ("run_started", known | {"status": "running"}),
        ("run_finished", known | {"status": "completed", "evidence_status": "complete"}),
    ]


def test_a_run_that_fails_is_announced_with_its_error(heard, providers):
    providers.script("crtsh", Answer(hang=True))
    run = queued_run()
    drain(should_stop=lambda: bool(providers.requests))
    name, (transition,) = heard[-1]
    assert (name, transition.run_id, transition.status) == ("run_finished", run.id, "failed")
    assert "its worker was stopped" in transition.error


def test_a_batch_is_announced_at_once(heard, worker):
    run_now(make_schedule(targets=["a.example", "b.example"]).id, ALICE)
    ((name, transitions),) = heard
    assert name == "run_queued"
    assert sorted(each[:3] for each in transitions) == sorted(Run.objects.values_list("id", "target", "batch"))
    assert [bool(each.batch) for each in transitions] == [True, True]


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_each_signal_is_sent_after_its_change_is_committed(listen, providers):
    seen = []
    for name in SIGNALS:

        def look(name=name, **_):
            seen.append((name, Run.objects.get().status, connections["runs"].in_atomic_block))

        listen(name, look)
    providers.script("crtsh", Answer(hang=True))
    run = queued_run()

    def cancel_once_it_asks():
        if providers.requests and len(seen) == 2:
            cancel_run(run.id, ALICE)
        return False

    drain(should_stop=cancel_once_it_asks)
    assert seen == [
        ("run_queued", "queued", False),
        ("run_started", "running", False),
        ("run_cancelling", "cancelling", False),
        ("run_finished", "cancelled", False),
    ]


def test_a_receiver_that_raises_is_logged_and_harms_nothing(listen, caplog):
    def fail(**_):
        raise RuntimeError("Our receiver is broken")

    for name in SIGNALS:
        listen(name, fail)
    assert finished_run().status == "completed"
    assert cancel_run(queued_run().id, ALICE).status == "cancelled"
    assert sum("Our receiver is broken" in record.getMessage() for record in caplog.records) == 5


def test_a_stored_event_is_read_through_the_steps_that_it_has_not_had(viewer_api, monkeypatch):
    def first_event(run):
        return viewer_api.get(f"/runs/{run.id}/events").json()[0]["data"]

    oldest = queued_run()
    monkeypatch.setitem(events.UPGRADES, "run.queued", [lambda data: {"steps": "first"}])
    older = queued_run()
    events.UPGRADES["run.queued"].append(lambda data: {"steps": f"{data.get('steps', 'only')}-second"})
    assert (first_event(oldest), first_event(older)) == ({"steps": "first-second"}, {"steps": "only-second"})
    assert (oldest.events.get().version, oldest.events.get().data["priority"]) == (1, "high")
