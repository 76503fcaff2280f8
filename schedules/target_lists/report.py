"""What reading a list gives: its targets, and an account of every line."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from runs.triage.profiles import ProfileRequest

Outcome = Literal["taken", "changed", "duplicate", "rejected", "ignored"]

MAX_ENTRIES = 200_000
TOO_MANY_ENTRIES = f"The list has more than {MAX_ENTRIES:,} entries. Split it into smaller lists."


class UnreadableList(ValueError):
    """The message holds the remedy. `choices` are the values of `column` that would settle a doubt."""

    def __init__(self, message: str, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.choices = list(choices)


class Line(NamedTuple):
    """One entry. Several share a number when they share a line. `text` has no control characters."""

    number: int
    text: str
    outcome: Outcome
    target: str | None = None
    reason: str = ""


@dataclass
class TargetList:
    targets: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # For the targets beside which a spreadsheet gives an owner, tags or a note.
    profiles: dict[str, ProfileRequest] = field(default_factory=dict)

    @property
    def rejected(self) -> list[Line]:
        return [line for line in self.lines if line.outcome == "rejected"]
