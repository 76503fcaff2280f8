"""What a replacement changes, in words."""

from collections.abc import Iterable

from harvestview.lib.messages import listed
from schedules.models import Revision

_PARTS = {"name": "name", "run": "run options", "overlap_policy": "overlap policy", "alerts": "alerts"}


def differences(old: Revision, new: Revision) -> list[str]:
    sentences = target_differences(old.targets, new.targets)
    if old.recurrence != new.recurrence:
        sentences.append(f"Changed the timing to: {new.recurrence.describe()}.")
    if parts := [words for part, words in _PARTS.items() if getattr(old, part) != getattr(new, part)]:
        sentences.append(f"Changed the {', '.join(parts)}.")
    return sentences


def target_differences(old: Iterable[str], new: Iterable[str]) -> list[str]:
    before, after = set(old), set(new)
    return [
        f"{verb} {listed(sorted(targets), 5)}."
        for verb, targets in (("Added", after - before), ("Removed", before - after))
        if targets
    ]
