"""Keeps the record of what operations report."""

from typing import Any

from harvestview.access.models import AuditEntry
from harvestview.lib.audit import Actor
from harvestview.lib.text import storable_data


def record(*, actor: Actor, action: str, kind: str, identifier: str, name: str, detail: str, **_: Any) -> None:
    typed = storable_data({"actor": actor.name, "identifier": identifier, "name": name, "detail": detail})
    AuditEntry.objects.create(door=actor.door, action=action, kind=kind, **typed)
