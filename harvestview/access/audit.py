"""Keeps the record of what operations report."""

from typing import Any

from harvestview.access.models import AuditEntry
from runs.audit import Actor


def record(
    *, actor: Actor, action: str, kind: str, identifier: str, name: str, detail: str, **_: Any
) -> None:
    AuditEntry.objects.create(
        actor=_storable(actor.name),
        door=actor.door,
        action=action,
        kind=kind,
        identifier=_storable(identifier),
        name=_storable(name),
        detail=_storable(detail),
    )


def _storable(text: str) -> str:
    """A file name, for one, may hold what a database cannot. That must not keep an entry out of the log."""
    return text.encode(errors="replace").decode().replace("\0", "?")
