"""A run's append-only event log."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from harvestview.lib.bulk import insert_rows
from runs.models import Run, RunEvent

Data = Mapping[str, Any]

# Stored events are never rewritten. To change a type's data, add a step here: the first turns version 1 into 2.
UPGRADES: dict[str, list[Callable[[Data], Data]]] = {}


class Event(NamedTuple):
    type: str
    data: Data


def version_of(event_type: str) -> int:
    return 1 + len(UPGRADES.get(event_type, ()))


def current(event: RunEvent) -> RunEvent:
    """The event as today's code would have written it."""
    for step in UPGRADES.get(event.type, [])[event.version - 1 :]:
        event.data = step(event.data)
        event.version += 1
    return event


def record(run: Run, events: Sequence[Event], **changes: Any) -> None:
    """Changes the run and logs why. The caller's transaction must have locked the row when it read it."""
    first = run.last_sequence + 1
    changes["last_sequence"] = run.last_sequence + len(events)
    for name, value in changes.items():
        setattr(run, name, value)
    run.save(update_fields=list(changes))
    rows = [(first + index, kind, version_of(kind), data) for index, (kind, data) in enumerate(events)]
    insert_rows(RunEvent, ("sequence", "type", "version", "data"), rows, run=run.id, at=timezone.now())


def record_for_many(places: Iterable[tuple[UUID, int]], event: Event, at: datetime) -> None:
    """Logs one event at each run ID and sequence number. The caller changes the runs, in the same transaction."""
    insert_rows(RunEvent, ("run", "sequence"), places, version=version_of(event.type), at=at, **event._asdict())
