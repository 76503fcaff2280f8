"""The child as a real process, in a session of its own, with the test as its worker."""

import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from multiprocessing import Pipe
from pathlib import Path

import psutil
import pytest

from runs.engine.messages import Done, Finished, Found, PermitRequest, Started
from tests.support.engine import TARGET, Transcript, listen, make_job, run_job
from tests.support.providers import Answer

CHILD = """
import dataclasses, os, subprocess, sys, time
from contextlib import contextmanager
from multiprocessing.connection import Connection
from runs.engine import actions, child

def endless_action(execution):
    @contextmanager
    def resource():
        try:
            yield
        finally:
            execution.event("closed")

    execution.run_resources.get("resource", resource)
    if execution.job.run_id == "flood":
        for number in range(10**6):
            execution.add("hostname", f"h{number}.{execution.target}")
    if execution.job.run_id == "helper":
        execution.event("helper", pid=subprocess.Popen(["sleep", "200"]).pid)
    execution.add("hostname", f"unsent.{execution.target}")
    if execution.job.run_id == "terminate":
        os.kill(os.getpid(), 15)
    time.sleep(60)

action = dataclasses.replace(actions.find("screenshot"), run=endless_action)
actions.find = lambda name: action
child._DEADLINE_GRACE_SECONDS = 0
child.serve(Connection(int(sys.argv[1])))
os._exit(0)
"""


@pytest.fixture
def start(providers):
    with ExitStack() as stack:

        def start(**fields):
            connection, child_end = Pipe()
            with child_end:
                process = subprocess.Popen(
                    [sys.executable, "-c", CHILD, str(child_end.fileno())],
                    cwd=Path(__file__).parents[3],
                    pass_fds=[child_end.fileno()],
                    start_new_session=True,
                )
            stack.enter_context(process)
            stack.callback(process.kill)
            stack.enter_context(connection).send(make_job(providers.environment(), **fields))
            return process, connection, Transcript()

        yield start


def a(kind):
    return lambda message: isinstance(message, kind)


def test_it_executes_a_job_and_says_done(start):
    process, connection, transcript = start(sources=["crtsh"])
    listen(connection, transcript)
    kinds = [type(message).__name__ for message in transcript.messages]
    assert kinds == ["Started", "PermitRequest", "RequestReport", "Found", "Finished", "Done"]
    assert process.wait() == 0


def test_sigterm_stops_a_hung_source_and_leaves_its_execution_open(start, providers):
    providers.script("certspotter", Answer(), Answer(hang=True))
    process, connection, transcript = start(sources=["certspotter", "crtsh"], source_workers=1)
    listen(connection, transcript, until=lambda message: len(transcript.of(PermitRequest)) == 2)
    assert len(transcript.findings) == 3
    process.terminate()
    listen(connection, transcript)
    assert process.wait() == 0
    assert (len(transcript.of(Started)), transcript.of(Finished), transcript.of(Done)) == (1, [], [])


def test_sigterm_sends_the_findings_in_hand_and_closes_the_runs_resources(start):
    process, connection, transcript = start(run_id="terminate", screenshot=True)
    listen(connection, transcript)
    assert transcript.values() == [f"unsent.{TARGET}"]
    assert ([event.type for event in transcript.events], process.wait()) == (["closed"], 0)


def test_sigterm_never_breaks_a_message_in_two(start):
    process, connection, transcript = start(run_id="flood", screenshot=True)
    listen(connection, transcript, until=a(Found))
    # With nobody reading, the only thing that puts it to sleep is a full pipe in the middle of a message.
    while psutil.Process(process.pid).status() != psutil.STATUS_SLEEPING:
        time.sleep(0.01)
    process.terminate()
    listen(connection, transcript)
    values = [finding.value for finding in transcript.findings]
    assert values == [f"h{number}.{TARGET}" for number in range(len(values))]
    assert [event.type for event in transcript.events] == ["closed"]


def test_it_ends_its_whole_group_when_the_worker_is_gone(start):
    process, connection, transcript = start(run_id="helper", screenshot=True)
    # Findings and events leave by themselves, even when nothing is sent after them.
    listen(connection, transcript, until=lambda message: transcript.events and transcript.findings)
    helper = psutil.Process(transcript.events[0].data["pid"])
    connection.close()
    assert process.wait() == -signal.SIGKILL
    with suppress(psutil.NoSuchProcess):
        while helper.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.01)


def test_it_ends_itself_after_the_deadline_if_the_worker_does_not(start):
    process, _, _ = start(sources=["crtsh"], deadline_seconds=1)
    assert process.wait() == -signal.SIGKILL


@pytest.mark.parametrize("workers", [1, 2])
def test_no_more_sources_are_asked_at_once_than_source_workers(workers, providers):
    sources = ["crtsh", "thc", "shodanct", "rapiddns"]
    transcript = run_job(sources=sources, source_workers=workers, environment=providers.environment())
    at_work = [0]
    for message in transcript.of((Started, Finished)):
        at_work.append(at_work[-1] + (1 if isinstance(message, Started) else -1))
    assert (max(at_work) <= workers, set(transcript.finished)) == (True, set(sources))


def test_a_source_that_is_not_installed_still_gets_its_execution():
    assert run_job(sources=["retired"]).outcome("retired") == ("failed", "unknown-source")
