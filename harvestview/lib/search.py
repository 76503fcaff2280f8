"""Finding rows by what people type: a target in any spelling, or the start of an ID."""

import re
from uuid import UUID

from django.db.models import Q

from harvestview.lib.targets import InvalidTarget, normalise_target
from harvestview.lib.text import storable


def stored_spelling(text: str) -> str:
    """Text that is no target stays as it is, because an imported run may be about anything."""
    try:
        return normalise_target(text)
    except InvalidTarget:
        return storable(text.strip())


def id_starts_with(text: str, field: str = "id") -> Q:
    """A range, which both databases answer from the index. Text that starts no UUID matches nothing."""
    digits = text.strip().lower().replace("-", "")
    if not re.fullmatch(r"[0-9a-f]{1,32}", digits):
        return Q(pk__in=[])
    return Q(**{f"{field}__range": (UUID(digits.ljust(32, "0")), UUID(digits.ljust(32, "f")))})
