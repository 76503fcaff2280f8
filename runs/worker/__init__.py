"""Executes queued runs: claims one, supervises its child process, stores what it finds, and ends it."""

from runs.worker.lifecycle import fail_abandoned, startable_count
from runs.worker.supervisor import drain

__all__ = ["drain", "fail_abandoned", "startable_count"]
