"""Watches over one child at a time: answers it, stores its messages, and enforces deadline and cancellation."""

import logging
import math
import time
from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from harvestview.lib import locks
from runs import signals
from runs.allowances import permits
from runs.engine import messages
from runs.engine.forkserver import Child, expect_actions
from runs.models import Run, Status
from runs.queue import lifecycle
from runs.queue.job import with_history
from runs.queue.lifecycle import Interruption
from runs.queue.recorder import LeaseLost, Recorder

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 0.1
# How long a message may wait for others to share its transaction. That something has started is the least urgent.
_FLUSH_SECONDS = 0.2
_FLUSH_STARTED_SECONDS = 0.5
_FLUSH_BACKLOG = 10_000
_RENEW_SECONDS = 5
_GRACE_SECONDS = 2

_CHILD_DIED = Interruption("interrupted", "The run was interrupted: its process died.")
_WORKER_STOPPED = Interruption("interrupted", "The run was interrupted: its worker was stopped.")


def drain(*, should_stop: Callable[[], bool] = lambda: False, only: UUID | None = None) -> int:
    """Executes runs, or just the run `only`, until none can start. Gives how many it executed."""
    count = 0
    with locks.lease_holder() as holder, permits.session():
        while not should_stop():
            # The child is forked while the claim is being written.
            with Child() as child:
                claim = lifecycle.claim(holder, only)
                if claim is None:
                    break
                try:
                    _Supervision(claim, child, should_stop).run()
                except LeaseLost:
                    logger.warning("%s was ended by another worker.", claim.run, extra={"run_id": claim.run.id})
            count += 1
    return count


class _Supervision:
    def __init__(self, claim: lifecycle.Claim, child: Child, should_stop: Callable[[], bool]) -> None:
        self._claim = claim
        self._child = child
        self._should_stop = should_stop
        self._recorder = Recorder(claim)
        self._looked_at = time.monotonic()
        self._flush_at = self._looked_at + _RENEW_SECONDS
        self._deadline = self._looked_at + (claim.job.deadline_seconds or math.inf)
        self._interruption: Interruption | None = None
        self._kill_at = math.inf

    def run(self) -> None:
        job, taken_over = with_history(self._claim.job, self._claim.run, self._claim.executions)
        for message in taken_over:
            self._record(message)
        self._send(job)
        # Only now, so that the child starts up meanwhile.
        lifecycle.announce(signals.run_started, self._claim.run)
        if any(producer.kind == "action" for producer in job.producers):
            expect_actions()
        while self._listen() and time.monotonic() < self._kill_at:
            self._look_around()
        self._child.kill()
        self._recorder.finish(self._interruption or _CHILD_DIED)

    def _send(self, message: messages.Job | messages.Permit) -> None:
        # If the child is dead, the next read says so.
        with suppress(OSError):
            self._child.pipe.send(message)

    def _listen(self) -> bool:
        """Handles the next message, if one comes soon. False means that no more will."""
        try:
            if not self._child.pipe.poll(_LOOK_SECONDS):
                return True
            message = self._child.pipe.recv()
        except (EOFError, OSError):
            return False
        match message:
            case messages.Done():
                return False
            case messages.PermitRequest():
                self._send(permits.request_permit(message, self._deadline - time.monotonic()))
            case messages.RequestReport():
                permits.record_request(message, self._claim.run.target)
            case messages.Finished():
                permits.record_execution(message)
                self._record(message)
            case _:
                self._record(message)
        return True

    def _record(self, message: messages.Message) -> None:
        self._recorder.add(message)
        wait = _FLUSH_STARTED_SECONDS if isinstance(message, messages.Started) else _FLUSH_SECONDS
        self._flush_at = min(self._flush_at, time.monotonic() + wait)

    def _look_around(self) -> None:
        permits.flush_if_due()
        now = time.monotonic()
        if now - self._looked_at >= _LOOK_SECONDS and not self._interruption:
            self._looked_at = now
            self._interruption = self._reason_to_stop(now)
            if self._interruption:
                self._child.ask_to_stop()
                self._kill_at = now + _GRACE_SECONDS
        if self._recorder.heard_everything:
            # The last outcome is stored together with the run's end, so that an interrupted run can never
            # read as complete. The child has only its clearing up left to do.
            self._kill_at = min(self._kill_at, now + _GRACE_SECONDS)
            return
        if now >= self._flush_at or self._recorder.backlog >= _FLUSH_BACKLOG:
            self._recorder.flush()
            self._flush_at = time.monotonic() + _RENEW_SECONDS

    def _reason_to_stop(self, now: float) -> Interruption | None:
        if self._should_stop():
            return _WORKER_STOPPED
        if now >= self._deadline:
            seconds = self._claim.job.deadline_seconds
            return Interruption("runtime-limit", f"The run passed its deadline of {seconds} seconds.")
        if not Run.objects.filter(id=self._claim.run.id, status=Status.RUNNING).exists():
            return lifecycle.CANCELLED
        return None
