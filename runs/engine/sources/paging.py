"""Paging that always ends, and says so when it ends before the answer does."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply
from runs.engine.stop import Stop

MAX_PAGES = 300
_MAX_SECONDS = 600


class Pages:
    """Yields `first`, and then each cursor that the loop's body passes to `continue_at`."""

    def __init__(self, execution: Execution, first: Any = None) -> None:
        self._execution = execution
        self._next = [first]
        self._cursors = {str(first)}
        self._bodies: set[int] = set()

    def __iter__(self) -> Iterator[Any]:
        while self._next:
            yield self._next.pop()

    def continue_at(self, cursor: object, reply: Reply) -> None:
        """Asks for another page after `reply`. Raises `Stop` if that would be one too many."""
        if not isinstance(cursor, str | int):
            raise reply.invalid("a page without a usable cursor")
        # A provider that ignores its page number never repeats a cursor, but it does repeat itself.
        if str(cursor) in self._cursors or hash(reply.body) in self._bodies:
            raise Stop("repeated-cursor", f"{reply.sender} offered the same page again, so paging stopped.")
        if len(self._cursors) >= MAX_PAGES:
            raise Stop("page-limit", f"{reply.sender} has more than {MAX_PAGES} pages; the rest were not read.")
        check_room(self._execution, reply)
        self._cursors.add(str(cursor))
        self._bodies.add(hash(reply.body))
        self._next.append(cursor)


def check_room(execution: Execution, reply: Reply) -> None:
    """Raises `Stop` if the source has had its share of findings or of time."""
    if execution.count >= execution.job.limit:
        detail = f"{reply.sender} may hold more than the run's limit of {execution.job.limit:,}."
        raise Stop("result-limit", f"{detail} Raise the limit to read on.")
    if execution.elapsed > _MAX_SECONDS:
        raise Stop("runtime-limit", f"{reply.sender} had more to send after {_MAX_SECONDS // 60} minutes.")


def note_cap(execution: Execution, reply: Reply, size: int) -> None:
    """Marks an answer that the provider itself has cut off, so that what is missing is not taken as gone."""
    execution.cut_short("result-limit", f"{reply.sender} stopped at {size:,} entries and may hold more.")


def exceeds(total: object, size: int) -> bool:
    """Whether a provider's own count says that it holds more than `size` entries."""
    return isinstance(total, int) and total > size
