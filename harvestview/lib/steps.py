"""Runs a periodic task's independent steps, for a limited time."""

import time
from collections.abc import Callable, Iterable

# Well inside the cluster's time limit. The next call goes on with what is left.
_MOST_SECONDS = 20

# What it does, in words that follow "While", and the function that does it.
Step = tuple[str, Callable[[], object]]


def run_steps(steps: Iterable[Step]) -> None:
    """The first fault is raised only at the end, so that one broken step cannot keep the others waiting for ever."""
    stop_at, fault = time.monotonic() + _MOST_SECONDS, None
    for what, step in steps:
        try:
            step()
        except Exception as error:
            error.add_note(f"While {what}")
            fault = fault or error
        if time.monotonic() > stop_at:
            break
    if fault:
        raise fault
