"""Which changes a channel is told: those that a schedule asks for, unless the channel knows of them already."""

import hashlib
import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from runs.inventory.state import Kind


@dataclass(slots=True)
class Change:
    """A change as a digest carries it."""

    kind: str
    target: str
    type: str
    value: str
    reason: str
    run_id: str = ""
    at: str = ""
    old: dict[str, Any] | None = None
    new: dict[str, Any] | None = None
    live: bool = False
    # The pattern of the `folding.Group` that stands for it in a message.
    group: str | None = None


@dataclass(slots=True)
class Problem:
    """A problem as a digest carries it."""

    problem_id: str
    target: str
    check: str
    subject: str
    severity: str
    title: str
    # Once it is resolved, this is what shows the fix.
    evidence: str
    remedy: str
    opened_at: str
    resolved_at: str | None
    run_id: str


class Told(NamedTuple):
    """What is remembered of a change that a channel was told."""

    target: str
    type: str
    value: str
    kind: str
    at: datetime
    # Of the fields that it left, which can be long.
    fingerprint: str

    @classmethod
    def of(cls, change: Change) -> "Told":
        fields = change.new and json.dumps(change.new["fields"], sort_keys=True).encode()
        fingerprint = hashlib.sha256(fields).hexdigest()[:16] if fields else ""
        at = datetime.fromisoformat(change.at)
        return cls(change.target, change.type, change.value, change.kind, at, fingerprint)


def topics(choice: Mapping[str, Any]) -> set[str]:
    """What a schedule's `alerts` ask for. Two schedules may ask for different ones, so each is followed apart."""
    return {_topic(type, sampled) for type in choice["types"] for sampled in (False, choice["sampled"])}


def topic_of(kind: str, type: str, sampled: bool) -> str | None:
    """None for a change that nobody is told."""
    if (kind, type) == (Kind.CHANGED, "ip"):
        # It has a new port. Who hears of a host's must hear of it when no name is known for the host.
        type = "hostname"
    return None if kind == Kind.LATE and not sampled else _topic(type, sampled)


def _topic(type: str, sampled: bool) -> str:
    return f"sampled {type}" if sampled else type


def without_repeats(changes: Iterable[Change], told: Iterable[Told]) -> list[Change]:
    """Those that are news to a channel which has been `told` these. Give the changes oldest first."""
    earlier = defaultdict[tuple[str, str], list[Told]](list)
    for each in told:
        earlier[each.type, each.value].append(each)
    news = []
    for change in changes:
        # Whoever asks for samples has accepted that what is new to them may be old.
        change = replace(change, kind=Kind.NEW.value) if change.kind == Kind.LATE else change
        this, history = Told.of(change), earlier[change.type, change.value]
        if not any(_repeats(this, change.live, other) for other in _neighbours(this, history)):
            news.append(change)
            history.append(this)
    return news


def _neighbours(this: Told, history: Iterable[Told]) -> list[Told]:
    """What was told of the value just before and just after, since either target may have been the first to see it."""
    related = sorted((each for each in history if _are_nested(each.target, this.target)), key=lambda each: each.at)
    if this.kind == Kind.NEW:
        # A value that was found late can change before it counts as new.
        related = [each for each in related if each.target != this.target or each.kind == Kind.NEW]
    index = bisect_right(related, this.at, key=lambda each: each.at)
    return related[max(index - 1, 0) : index + 1]


def _are_nested(one: str, other: str) -> bool:
    return f".{one}".endswith(f".{other}") or f".{other}".endswith(f".{one}")


def _repeats(this: Told, is_live: bool, other: Told) -> bool:
    if this.kind == Kind.NEW:
        # A source that lags may bring a name that has since gone, and only DNS can say that it is back.
        return not (other.kind == Kind.GONE and other.at < this.at and is_live)
    if this.target == other.target:
        return False
    if this.kind == Kind.GONE:
        return other.kind == Kind.GONE
    if this.kind == Kind.RETURNED:
        return other.kind != Kind.GONE
    return this.fingerprint == other.fingerprint
