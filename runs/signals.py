"""Hooks on a run's lifecycle.

Each is sent after the change is committed, by the process that made it, with `transitions`: a list of
`Transition`, because a batch is queued or cancelled at once. A receiver that raises is logged and harms nothing.
A crash can swallow a signal, so a receiver that must miss nothing also catches up from the runs themselves.
"""

from typing import NamedTuple
from uuid import UUID

from django.dispatch import Signal

run_queued = Signal()
run_started = Signal()
run_cancelling = Signal()
run_finished = Signal()  # completed, failed or cancelled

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
