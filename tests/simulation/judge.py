"""Holds what a channel was told against what truly happened."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from schedules.alerts import messages
from tests.simulation import truth

UNDONE = "It undid an event that could not be seen"
# The events that undo each other, each with whether the name is gone, or has the problem, after it.
_TOGGLES = {"gone": True, "returned": False, "opened": True, "resolved": False}
_NOTHING = "does not resolve"


class Told(NamedTuple):
    day: int
    kind: str
    name: str
    old: str = ""
    new: str = ""


def read(day, alert):
    """What a digest tells. A change counts only if the chat message has it too, its group or its problem."""
    text, subjects = messages.body(alert), set()
    for problem in [*alert["problems"], *alert["resolved"]]:
        if problem["title"] in text:
            subjects.add(problem["subject"])
            yield Told(
                day, "resolved" if problem["resolved_at"] else "opened", problem["subject"], new=problem["check"]
            )
    for change in alert["changes"]:
        line = f"{change['group']}: " if change["group"] else f": {change['value']} "
        if line in text or change["value"] in subjects:
            yield Told(day, change["kind"], change["value"], str(change["old"] or ""), str(change["new"] or ""))


def _as(kind):
    return lambda told, event: told.kind == kind


def _as_new_value(told, event):
    return told.kind == "changed" and event.value in told.new and not (event.value and event.value in told.old)


def _as_return(told, event):
    # To someone who never heard that it went, a host that is back at another address has moved.
    has_moved = bool(event.value) and _as_new_value(told, event)
    had_no_record = _NOTHING in told.old or "through a wildcard" in told.old
    return told.kind == "returned" or has_moved or (had_no_record and event.value in told.new)


def _as_gone(told, event):
    # A target is no asset, so it is changed where a host is gone.
    return told.kind == "gone" or _NOTHING in told.new


# For each kind of true event: whether this is a way to tell it.
TOLD_AS = {
    "new": _as("new"),
    "gone": _as_gone,
    "returned": _as_return,
    "dangled": lambda told, event: "dangles" in told.new and event.value in told.new,
    "mended": lambda told, event: "dangles" in told.old and "dangles" not in told.new and event.value in told.new,
    **dict.fromkeys(("opened", "resolved"), lambda told, event: (told.kind, told.new) == (event.kind, event.value)),
    **dict.fromkeys(("woke", "moved", "repointed", "NS", "MX", "SPF"), _as_new_value),
}


@dataclass
class Verdict:
    # Of the events that could be seen: those told in time, with the days since they happened, and the others.
    told: list[tuple[truth.Event, int]] = field(default_factory=list)
    missed: list[truth.Event] = field(default_factory=list)
    # What was untrue, or had been told before.
    false: list[Told] = field(default_factory=list)
    unseen: Counter = field(default_factory=Counter)

    def __str__(self):
        return f"{len(self.told):,} told, {len(self.missed):,} missed, {len(self.false):,} false"

    def __add__(self, other):
        return Verdict(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))


def judge(events, heard):
    verdict, by_name = Verdict(), defaultdict(lambda: ([], []))
    for event in events:
        by_name[event.name][0].append(event)
    for told in heard:
        by_name[told.name][1].append(told)
    for of_name in by_name.values():
        _judge_name(verdict, *of_name)
    return verdict


def _judge_name(verdict, events, heard):
    told_on = {}
    for told in heard:
        current = (index for index, event in enumerate(events) if event.day <= told.day < event.until)
        fitting = [i for i in current if i not in told_on and TOLD_AS[events[i].kind](told, events[i])]
        told_on |= dict.fromkeys(fitting, told.day)
        if not fitting:
            verdict.false.append(told)

    # What the owner believes: by check, whether the name fails it, and under "" whether the name is gone.
    believed = defaultdict(bool)
    for index, event in enumerate(events):
        unseen = event.unseen
        if event.kind in _TOGGLES:
            matter = event.value if event.kind in ("opened", "resolved") else ""
            if index not in told_on and believed[matter] == _TOGGLES[event.kind]:
                unseen = unseen or UNDONE
            # A miss must not excuse what follows it.
            if index in told_on or not unseen:
                believed[matter] = _TOGGLES[event.kind]
        if unseen:
            verdict.unseen[unseen] += unseen != truth.EARLIER
        elif told_on.get(index, event.due + 1) <= event.due:
            verdict.told.append((event, told_on[index] - event.day))
        else:
            verdict.missed.append(event)
