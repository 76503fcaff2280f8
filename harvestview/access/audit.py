"""Keeps the record of what operations report."""

from typing import Any

from harvestview.access.models import AuditEntry
from harvestview.lib.audit import Actor
from harvestview.lib.text import storable


def record(*, actor: Actor, action: str, kind: str, identifier: str, name: str, detail: str, **_: Any) -> None:
    AuditEntry.objects.create(
        actor=storable(actor.name),
        door=actor.door,
        action=action,
        kind=kind,
        identifier=storable(identifier),
        name=storable(name),
        detail=storable(detail),
    )
