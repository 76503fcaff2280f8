"""Runs a periodic task's independent steps, for a limited time."""

import time
from collections.abc import Callable, Iterable

from harvestview.lib.errors import Refused
from harvestview.lib.text import storable

_LONGEST_CAUSE = 200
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


def cause_of(error: BaseException) -> str:
    """A short sentence that can be stored and shown, with the step that failed if `run_steps` has noted it."""
    words = " ".join(str(error).split()).rstrip(".")
    words = words if isinstance(error, Refused) else f"{type(error).__name__}: {words}".removesuffix(": ")
    words = f"{words}." if len(words) <= _LONGEST_CAUSE else f"{words[:_LONGEST_CAUSE]}…"
    return storable(": ".join([*getattr(error, "__notes__", ())[-1:], words]))
