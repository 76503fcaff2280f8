"""The fields that take a schedule's targets, and the account of how each line was read."""

import base64
import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django import forms

from harvestview.lib.messages import listed
from harvestview.lib.targets import is_address
from harvestview.lib.text import storable
from runs.engine import sources
from runs.triage.profiles import ProfileRequest
from schedules.request import MAX_TARGETS
from schedules.target_lists import MAX_BYTES, Line, Outcome, TargetList, UnreadableList, read_targets

_LISTED = 250
_MOST_PRESSING_FIRST: tuple[Outcome, ...] = ("rejected", "changed", "duplicate", "ignored", "taken")


@dataclass(frozen=True)
class Upload:
    """A browser never sends a chosen file twice, so from then on the form carries it."""

    name: str
    content: bytes

    @property
    def encoded(self) -> str:
        return base64.urlsafe_b64encode(self.content).decode()


class Group(NamedTuple):
    outcome: Outcome
    total: int
    lines: list[Line]


@dataclass
class Reading:
    """What came of the pasted text, or of the file."""

    title: str
    column_field: str
    column: str
    result: TargetList = field(default_factory=TargetList)
    problem: str = ""
    choices: list[str] = field(default_factory=list)

    def groups(self) -> list[Group]:
        grouped: dict[Outcome, list[Line]] = {outcome: [] for outcome in _MOST_PRESSING_FIRST}
        for line in self.result.lines:
            grouped[line.outcome].append(line)
        return [Group(outcome, len(lines), lines[:_LISTED]) for outcome, lines in grouped.items() if lines]


class _PastedText(forms.Field):
    """Unlike a CharField it keeps leading blank lines, which count, and leaves a NUL to the reader."""

    def to_python(self, value: Any) -> str:
        return value or ""


class TargetsForm(forms.Form):
    targets = _PastedText(
        required=False,
        label="Domains or IP addresses",
        help_text="One a line, or pasted straight from a spreadsheet. A URL or a wildcard gives its domain.",
        widget=forms.Textarea({"rows": 7, "placeholder": "example.com\nexample.org", "spellcheck": "false"}),
    )
    leave_out = forms.BooleanField(required=False)

    @cached_property
    def upload(self) -> Upload | None:
        if chosen := self.files.get("file"):
            return Upload(storable(chosen.name or "The file"), chosen.read(MAX_BYTES + 1))
        if "file_content" not in self.data or "remove_file" in self.data:
            return None
        try:
            return Upload(self.data.get("file_name", ""), base64.urlsafe_b64decode(self.data["file_content"]))
        except ValueError:
            return Upload(self.data.get("file_name", ""), b"")

    @cached_property
    def readings(self) -> list[Reading]:
        text = self["targets"].value() or ""
        readings = [self._read("The pasted list", text, "text_column")] if text.strip() else []
        if self.upload:
            readings.append(self._read(self.upload.name, self.upload.content, "file_column"))
        return readings

    def _read(self, title: str, content: str | bytes, column_field: str) -> Reading:
        reading = Reading(title, column_field, self.data.get(column_field, ""))
        try:
            reading.result = read_targets(content, column=reading.column or None)
        except UnreadableList as error:
            reading.problem, reading.choices, reading.column = str(error), error.choices, ""
        return reading

    @cached_property
    def taken(self) -> list[str]:
        return list(dict.fromkeys(target for reading in self.readings for target in reading.result.targets))

    @property
    def profiles(self) -> dict[str, ProfileRequest]:
        return {target: each for reading in self.readings for target, each in reading.result.profiles.items()}

    def address_warning(self) -> str:
        """An address that no chosen source can take is not watched at all."""
        if not (addresses := [target for target in self.taken if is_address(target)]):
            return ""
        able = [source.title for source in sources.registry().values() if "ip" in source.target_kinds]
        return (
            f"The list has {'an IP address' if len(addresses) == 1 else 'IP addresses'}: {listed(addresses)}. "
            f"Every source but {listed(able)} is skipped for an address, so make sure that it is ticked."
        )

    @property
    def rejected_count(self) -> int:
        return sum(len(reading.result.rejected) for reading in self.readings)

    @cached_property
    def surprises(self) -> str:
        """A digest of all that was not taken as written, or nothing. The account of the lines carries it."""
        lines = [line for reading in self.readings for line in reading.result.lines if line.outcome != "taken"]
        columns = [reading.column for reading in self.readings if reading.column]
        found = (lines, columns, self.upload)
        return hashlib.sha256(repr(found).encode()).hexdigest() if any(found) else ""

    def check_list(self) -> None:
        """Holds up saving until the operator has seen how the list was read, and accepted what it loses."""
        rejected = [str(line.number) for reading in self.readings for line in reading.result.rejected]
        is_seen = self.surprises in ("", self.data.get("seen"))
        if problems := [f"{reading.title}: {reading.problem}" for reading in self.readings if reading.problem]:
            self.add_error("targets", problems[0])
        elif rejected and not (is_seen and self.cleaned_data["leave_out"]):
            lines = f"Line {rejected[0]} is" if len(rejected) == 1 else f"Lines {listed(rejected, 10)} are"
            self.add_error("targets", f"{lines} rejected. Mend the list, or tick the box that leaves those out.")
        elif not self.taken:
            self.add_error("targets", "Give at least one target.")
        elif len(self.taken) > MAX_TARGETS:
            self.add_error("targets", f"These are {len(self.taken):,} targets. A schedule takes {MAX_TARGETS:,}.")
        elif not is_seen:
            self.add_error("targets", "Look over how the list was read, then save again.")
