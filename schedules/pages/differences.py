from runs.authorization import listed
from schedules.models import Revision

_PARTS = {"name": "name", "run": "run options", "overlap_policy": "overlap policy", "alerts": "alerts"}


def differences(old: Revision, new: Revision) -> list[str]:
    """What a replacement changed, as sentences."""
    before, after = set(old.targets), set(new.targets)
    sentences = [
        f"{verb} {listed(sorted(targets), 5)}."
        for verb, targets in (("Added", after - before), ("Removed", before - after))
        if targets
    ]
    if old.recurrence != new.recurrence:
        sentences.append(f"Changed the timing to: {new.recurrence.describe()}.")
    if parts := [words for part, words in _PARTS.items() if getattr(old, part) != getattr(new, part)]:
        sentences.append(f"Changed the {', '.join(parts)}.")
    return sentences
