"""One run in a terminal: waiting for it, executing it if nobody else will, and printing it."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import UUID

from django.core.management import CommandError
from django.db.models import Max
from django.db.models.functions import Length

from harvestview.lib import locks, reserve
from harvestview.lib.cli.command import Command, printable
from harvestview.lib.errors import Conflict
from runs import operations
from runs.api import schemas
from runs.models import Execution, Run, Status
from runs.queue import lifecycle, worker
from runs.queue.health import health

_LOOK_SECONDS = 0.1
_WIDEST_VALUE = 60
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_ANSWERED = (Execution.Status.COMPLETED, Execution.Status.PARTIAL)


def follow(command: Command, run: Run, *, as_json: bool) -> None:
    """Sees the run to its end and prints what it found. Fails unless something gave an answer."""
    watch = _Watch(command, run.id)
    with watch.cancelling_on_signals():
        command.progress(f"Run {run.id} of {run.target}")
        watch.until_finished()
    run = operations.get_run(run.id)
    (write_json if as_json else write_findings)(command, run)
    if run.status != Status.COMPLETED:
        raise CommandError(printable(run.error or f"The run was {run.status}."), returncode=130 if watch.stop else 1)
    if not run.executions.filter(status__in=_ANSWERED).exists():
        raise CommandError("No source or action gave an answer.")
    command.progress(f"Findings: {run.result_count:,}. The evidence is {run.evidence_status}.")


def write_json(command: Command, run: Run) -> None:
    for piece in schemas.run_json(run):
        command.stdout.write(piece, ending="")
    command.stdout.write("\n")


def write_findings(command: Command, run: Run) -> None:
    """A table that is written as it is read, because it may have a million rows."""
    widths = run.findings.aggregate(type=Max(Length("type")), value=Max(Length("value")))
    if widths["type"] is None:
        return
    row = f"{{:{max(widths['type'], 4)}}}  {{:{min(max(widths['value'], 5), _WIDEST_VALUE)}}}  {{}}"
    command.stdout.write(row.format("TYPE", "VALUE", "FOUND BY"))
    for kind, value, sources, actions in run.findings.values_list("type", "value", "sources", "actions").iterator():
        command.stdout.write(row.format(*map(printable, (kind, value, ", ".join([*sources, *actions])))))


class _Watch:
    def __init__(self, command: Command, run_id: UUID) -> None:
        self.stop = False
        self._command = command
        self._run_id = run_id
        self._said: set[str] = set()

    @contextmanager
    def cancelling_on_signals(self) -> Iterator[None]:
        """A handler only takes note, because it may interrupt a transaction."""

        def take_note(*_: object) -> None:
            self.stop = True

        # What is ignored, as SIGHUP is under nohup, stays ignored.
        heeded = [number for number in _STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
        before = {number: signal.signal(number, take_note) for number in heeded}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    def until_finished(self) -> None:
        queued = Run.objects.filter(id=self._run_id, status=Status.QUEUED)
        while not operations.get_run(self._run_id).is_finished:
            self._look()
            # With no server to do it, a killed command's run would keep its slot for ever.
            lifecycle.fail_abandoned(locks.dead_holders())
            if queued.exists():
                if reserve.is_reached():
                    self._say("Waiting for room on the disk.")
                elif not lifecycle.startable_count():
                    self._say("Waiting for another run to free a slot.")
                elif not health().worker_available and worker.drain(should_stop=self._look, only=self._run_id):
                    continue
            time.sleep(_LOOK_SECONDS)
        self._look()

    def _look(self) -> bool:
        """Reports progress and passes Ctrl-C on. It never stops `drain`, so that the run ends as cancelled."""
        if self.stop:
            with suppress(Conflict):  # it has ended by itself
                operations.cancel_run(self._run_id, self._command.actor)
                self._say("Cancelling. What was found so far is kept.")
        for execution in Execution.objects.filter(run=self._run_id).exclude(status__in=Execution.UNFINISHED):
            reason = f" ({execution.stop_reason})" if execution.stop_reason else ""
            outcome = f"{execution.outcome}{reason}, {execution.result_count:,} found"
            self._say(f"{execution.name}: {outcome}. {execution.detail}".rstrip())
        return False

    def _say(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self._command.progress(text)
