"""Hooks on a run's lifecycle.

Each is sent after the change is committed, by the process that made it, with `transitions`: a list of
`Transition`, because a batch is queued or cancelled at once. A receiver that raises is logged and harms nothing.
A crash can swallow a signal, so a receiver that must miss nothing also catches up from the runs themselves.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, NamedTuple
from uuid import UUID

from django.dispatch import Signal

_waiting: ContextVar[list[Callable[[], object]] | None] = ContextVar("waiting", default=None)


class _Hook(Signal):
    def send_robust(self, sender: Any, **named: Any) -> list[tuple[Any, Any]]:
        if (waiting := _waiting.get()) is None:
            return super().send_robust(sender, **named)
        waiting.append(partial(self.send_robust, sender, **named))
        return []


@contextmanager
def held_back() -> Iterator[None]:
    """Put it around a transaction of another database in which runs are changed, so that no receiver runs inside it.

    Unlike `on_commit`, it also sends them if that transaction is rolled back, since the runs have changed even so.
    """
    waiting: list[Callable[[], object]] = []
    token = _waiting.set(waiting)
    try:
        yield
    finally:
        _waiting.reset(token)
        for send in waiting:
            send()


run_queued = _Hook()
run_started = _Hook()
run_cancelling = _Hook()
run_finished = _Hook()  # completed, failed or cancelled

# Not of the lifecycle: each receiver returns targets that it means to run, and that may have had no run yet.
targets_wanted = Signal()


class Transition(NamedTuple):
    """A run's state, after a change."""

    run_id: UUID
    target: str
    batch: str
    status: str
    evidence_status: str = ""
    error: str = ""
