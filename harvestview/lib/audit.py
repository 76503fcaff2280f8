"""How an operation says who did what. The project listens and keeps the record."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from django.dispatch import Signal


class Actor(NamedTuple):
    name: str
    door: Literal["pages", "api", "admin", "command", "system"]


SYSTEM = Actor("HarvestView", "system")

# Sent with the arguments of `report`, once the operation is done.
operation_performed = Signal()


def report(actor: Actor, action: str, *, kind: str, identifier: object, name: str, detail: str = "") -> None:
    """Says, for example, that `actor` "paused" the "schedule" with this ID and name."""
    operation_performed.send_robust(
        sender=None,
        actor=actor,
        action=action,
        kind=kind,
        identifier=str(identifier),
        name=name,
        detail=detail,
    )


@contextmanager
def reported(by: Actor) -> Iterator[list[str]]:
    """Collects the actions that are reported meanwhile with this very object, and so by no other request."""
    actions: list[str] = []

    def note(actor: Actor, action: str, **_: object) -> None:
        if actor is by:
            actions.append(action)

    operation_performed.connect(note)
    try:
        yield actions
    finally:
        operation_performed.disconnect(note)
