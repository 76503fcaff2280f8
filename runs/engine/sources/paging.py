"""Paging that always ends, says so when it ends before the answer does, and reads on in a later try."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any
from urllib.parse import unquote

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply
from runs.engine.stop import Stop

MAX_PAGES = 300
_MAX_SECONDS = 600
_MAX_CURSOR_LENGTH = 8192
# After these, no later try would get any further.
_DEAD_ENDS = ("result-limit", "page-limit", "repeated-cursor")
# How providers turn down a cursor that has expired.
_REFUSAL = re.compile(r"invalid-response|http-(?!429)4..")


@dataclass
class _Place:
    """How far an answer has been read, over all its tries. Each checkpoint holds the whole of it."""

    cursor: Any
    parts: list[str]
    part: int = 0
    pages: int = 0
    has_findings: bool = False
    # This part's entries so far, the number that the provider says it has, and a checksum of the last page's.
    size: int = 0
    total: int = 0
    checksum: int | None = None
    # The reason and detail, if the pages read so far already lack something.
    shortfall: list[str] | None = None


class Pages:
    """The pages of one answer: `first`, and then each cursor that is passed to `continue_at`.

    `read` goes on where an earlier try stopped. A loop over the object gives the cursors from the top every time.
    """

    def __init__(self, execution: Execution, first: Any = None) -> None:
        self._execution = execution
        self._first = first
        self._stores = False
        self._has_checkpoint = False
        self._go_to(_Place(first, [""]))
        # Whether an earlier try read the first pages.
        self.is_resumed = False

    def __iter__(self) -> Iterator[Any]:
        while self._next:
            yield self._next.pop()

    def read(self, read_page: Callable[[Execution, Pages, Any], None], parts: Sequence[str] = ("",)) -> None:
        """Calls `read_page` with each cursor. An answer in `parts` pages through each of them from `first`."""
        self._stores = True
        self._resume(list(parts))
        try:
            self._read_parts(read_page)
        except Stop as stop:
            if stop.reason in _DEAD_ENDS:
                self._end()
            raise
        if self._place.shortfall:
            self._execution.cut_short(*self._place.shortfall)
        self._end()

    def continue_at(self, cursor: object, reply: Reply) -> None:
        """Asks for another page after `reply`. Raises `Stop` if that would be one too many."""
        if not isinstance(cursor, str | int):
            raise reply.invalid("a page without a usable cursor")
        # A provider that ignores its page number never repeats a cursor, but it does repeat itself.
        if str(cursor) in self._cursors or hash(reply.body) in self._bodies:
            raise Stop("repeated-cursor", f"{reply.sender} offered the same page again, so paging stopped.")
        self._bodies.add(hash(reply.body))
        self._advance(cursor, reply.sender)

    def tally(self, entries: list[Any], total: object) -> None:
        """Counts a page's entries towards the provider's own `total`. A page that comes again counts once."""
        place, checksum = self._place, zlib.crc32(ascii(entries).encode())
        if checksum != place.checksum:
            place.size, place.checksum = place.size + len(entries), checksum
        if isinstance(total, int):
            place.total = max(place.total, total)

    def continue_to_total(self, entries: list[Any], total: object, cursor: object, reply: Reply) -> None:
        """Tallies a page and, while the provider says that it has more, goes on. An empty page then means a cap."""
        self.tally(entries, total)
        if self.is_short and entries:
            self.continue_at(cursor, reply)
        elif self.is_short:
            note_cap(self._execution, reply, self.size)

    @property
    def size(self) -> int:
        """How many entries have been tallied."""
        return self._place.size

    @property
    def is_short(self) -> bool:
        """Whether the provider says that it has more entries than have been tallied."""
        return self._place.total > self._place.size

    @property
    def part(self) -> str:
        return self._place.parts[self._place.part]

    def _go_to(self, place: _Place) -> None:
        self._place = place
        self._next = [place.cursor]
        self._cursors = {str(place.cursor)}
        self._bodies: set[int] = set()

    def _resume(self, parts: list[str]) -> None:
        last = self._execution.checkpoints[-1] if self._execution.checkpoints else {}
        self.is_resumed = self._has_checkpoint = last.get("parts") == parts
        self._go_to(_Place(**last) if self.is_resumed else _Place(self._first, parts))
        if self._place.has_findings:
            self._execution.note_results()

    def _read_parts(self, read_page: Callable[[Execution, Pages, Any], None]) -> None:
        is_stored = self.is_resumed
        for cursor in self:
            try:
                read_page(self._execution, self, cursor)
            except Stop as stop:
                if not (is_stored and _REFUSAL.fullmatch(stop.reason)):
                    raise
                # The pages stay counted, or cursors that always expire could be followed for ever.
                self._go_to(_Place(self._first, self._place.parts, pages=self._place.pages))
                self.is_resumed = False
                self._store()
            is_stored = False
            if not self._next and self._place.part + 1 < len(self._place.parts):
                self._place.part += 1
                self._place.size, self._place.total, self._place.checksum = 0, 0, None
                self._cursors, self._bodies = set(), set()
                self._advance(self._first, self._execution.producer.name)

    def _advance(self, cursor: Any, sender: str) -> None:
        self._place.pages += 1
        if self._place.pages >= MAX_PAGES:
            raise Stop("page-limit", f"{sender} has more than {MAX_PAGES} pages; the rest were not read.")
        self._place.cursor = cursor
        self._store()
        _check_room(self._execution, sender)
        self._cursors.add(str(cursor))
        self._next.append(cursor)

    def _store(self) -> None:
        """A cursor that is not fit to be kept is passed over, so that a later try goes on from the one before."""
        execution, text = self._execution, str(self._place.cursor)
        holds_key = execution.key and (execution.key in text or execution.key in unquote(text))
        if self._stores and text.isprintable() and len(text) <= _MAX_CURSOR_LENGTH and not holds_key:
            self._place.has_findings |= execution.count > 0 and not execution.job.no_hosts
            if stop := execution.shortfall:
                self._place.shortfall = [stop.reason, stop.detail]
            execution.checkpoint(asdict(self._place))
            self._has_checkpoint = True

    def _end(self) -> None:
        """Leaves a later try nothing to go on from, so that it asks afresh."""
        if self._has_checkpoint:
            self._execution.checkpoint({"ended": True})


def check_room(execution: Execution, reply: Reply) -> None:
    """Raises `Stop` if the source has had its share of findings or of time."""
    _check_room(execution, reply.sender)


def _check_room(execution: Execution, sender: str) -> None:
    if (limit := execution.job.limit) is not None and execution.count >= limit:
        detail = f"{sender} may hold more than the run's limit of {limit:,}."
        raise Stop("result-limit", f"{detail} Raise the limit to read on.")
    if execution.elapsed > _MAX_SECONDS:
        raise Stop("runtime-limit", f"{sender} had more to send after {_MAX_SECONDS // 60} minutes.")


def note_cap(execution: Execution, reply: Reply, size: int) -> None:
    """Marks an answer that the provider itself has cut off, so that what is missing is not taken as gone."""
    execution.cut_short("result-limit", f"{reply.sender} stopped at {size:,} entries and may hold more.")


def exceeds(total: object, size: int) -> bool:
    """Whether a provider's own count says that it holds more than `size` entries."""
    return isinstance(total, int) and total > size
