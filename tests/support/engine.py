"""Runs the engine in this process, over a real pipe, with the test in the worker's place."""

import threading
from dataclasses import dataclass, field
from multiprocessing import Pipe
from unittest import mock

from runs.engine import actions, child
from runs.engine.actions import registries
from runs.engine.channel import Channel
from runs.engine.config import EngineConfig
from runs.engine.messages import Done, Finished, Found, Happened, Job, Permit, PermitRequest

TARGET = "larkfield.example"


@dataclass
class Transcript:
    """Everything that the child said, in order."""

    messages: list = field(default_factory=list)

    def of(self, kind):
        return [message for message in self.messages if isinstance(message, kind)]

    @property
    def findings(self):
        return [finding for found in self.of(Found) for finding in found.findings]

    @property
    def finished(self):
        return {finished.producer.name: finished for finished in self.of(Finished)}

    @property
    def events(self):
        return self.of(Happened)

    def values(self, type="hostname"):
        return sorted({finding.value for finding in self.findings if finding.type == type})

    def outcome(self, name):
        return self.finished[name].status, self.finished[name].stop_reason


def make_job(environment=None, **fields):
    config = EngineConfig.from_environment(environment or {})
    # An action's options and inputs are given beside the job's own fields.
    others = {name: fields.pop(name) for name in fields.keys() - Job.__annotations__.keys()}
    derived = {"actions": actions.switched_on(others), "options": others, "inputs": others}
    return Job(**{"run_id": "test-run", "target": TARGET, "config": config, **derived, **fields})


def grant(request):
    return Permit(request.ticket)


def listen(connection, transcript, permits=grant, until=lambda message: isinstance(message, Done)):
    """Plays the worker until a message satisfies `until` or the pipe closes."""
    while True:
        try:
            message = connection.recv()
        except (EOFError, OSError):
            return
        transcript.messages.append(message)
        if isinstance(message, PermitRequest):
            connection.send(permits(message))
        if until(message):
            return


def run_job(*, environment=None, permits=grant, **fields):
    """Executes a `Job` with these fields, its actions in the calling thread, and returns the `Transcript`.

    Without `config`, settings come from the mapping `environment`. `permits` turns each `PermitRequest`
    into a `Permit`. Retries go ahead without their backoff.
    """
    job = make_job(environment, **fields)
    if "registration" in job.actions:
        assert job.config.rdap_url or "//127.0.0.1:" in registries.LIST_URL, "This would ask a real registry."
    for action in filter(None, map(actions.find, job.actions)):
        if action.provider:
            assert "//127.0.0.1:" in action.provider.base_url(job.config), "This would ask a provider."
    worker_end, child_end = Pipe()
    transcript = Transcript()
    worker = threading.Thread(target=listen, args=(worker_end, transcript, permits), daemon=True)
    worker.start()
    with worker_end, child_end, mock.patch("runs.engine.http.client._BACKOFF_SECONDS", 0):
        child.execute(job, Channel(child_end))
        worker.join()
    return transcript
