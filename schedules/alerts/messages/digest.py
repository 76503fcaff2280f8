"""The words of a digest."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal

from harvestview.lib.messages import around_difference, counted, listed, shortened
from schedules.alerts.choosing import Change, Problem
from schedules.alerts.folding import Group, ProblemCount, by_risk
from schedules.alerts.messages.kind import AlertKind, Line, Quote
from schedules.alerts.messages.problems import NOUNS, problem_lines, problem_summary, told_by

# These keep one change from filling a message.
_MOST_FIELDS = 3
_MOST_OWNERS = 3
_LONGEST_FIELD = 80
_LONGEST_REASON = 200


class Digest(AlertKind):
    type: Literal["digest", "follow-up-digest"]
    counts: dict[str, int]
    changes: list[Change]
    groups: list[Group] = []
    incomplete_targets: int = 0
    problems: list[Problem] = []
    resolved: list[Problem] = []
    problem_counts: list[ProblemCount] = []
    problems_url: str | None = None
    owners: dict[str, str] = {}

    @cached_property
    def _told_by_problems(self) -> list[Change]:
        return told_by([*self.problems, *self.resolved], [change for change in self.changes if not change.group])

    def title(self, quote: Quote) -> str:
        # A reader would look in vain for their lines. That a name is new stands in its problem's.
        told = Counter(change.kind for change in self._told_by_problems if change.kind != "new")
        changes = [f"{count:,} {kind}" for kind, count in sorted((Counter(self.counts) - told).items())]
        news = ", ".join([*problem_summary(self.problem_counts), *changes])
        return f"{news} between occurrences" if changes and self.type == "follow-up-digest" else news

    def notes(self) -> list[str]:
        return [f"Targets without a complete answer: {self.incomplete_targets:,}."] if self.incomplete_targets else []

    def lines(self, quote: Quote) -> list[Line]:
        told = {*map(id, self._told_by_problems)}
        entries: list[Change | Group] = [each for each in self.changes if not each.group and id(each) not in told]
        new = {change.value for change in self._told_by_problems if change.kind == "new"}
        lines = problem_lines([*self.problems, *self.resolved], self.problem_counts, new, quote) + [
            _group(entry, quote) if isinstance(entry, Group) else _change(entry, quote)
            for entry in by_risk([*entries, *self.groups])
        ]
        return [self._with_owners(line, quote) for line in lines]

    def _with_owners(self, line: Line, quote: Quote) -> Line:
        if not (owners := sorted({self.owners[target] for target in line.targets if target in self.owners})):
            return line
        names = f"Owner{'s' * (len(owners) > 1)}: {quote(listed(owners, _MOST_OWNERS))}"
        # Either may end with a full stop of its own, inside the marks that quote it.
        sentences = (text if text.removesuffix("`").endswith(".") else f"{text}." for text in (line.text, names))
        return line._replace(text=" ".join(sentences))

    def links(self) -> list[str]:
        return [self.problems_url] if self.problems_url else []

    def left_out(self, shown: list[Line]) -> str:
        rest = dict.fromkeys(NOUNS.values(), 0) | {"change": sum(self.counts.values()) - len(self._told_by_problems)}
        for alike in self.problem_counts:
            rest[NOUNS[alike.state]] += alike.count
        for line in shown:
            rest[line.noun or "change"] -= line.items
        parts = [counted(count, f"more {noun}") for noun, count in rest.items() if count]
        return f"And {' and '.join(parts)}." if parts else ""


def _group(group: Group, quote: Quote) -> Line:
    return Line(
        f"{quote(group.pattern)}: {group.count:,} {group.kind}{', live' if group.live else ''}",
        group.count,
        targets=(group.target,),
    )


def _change(change: Change, quote: Quote) -> Line:
    what = f"live {change.type}" if change.live and change.kind == "new" else change.type
    reason = shortened(change.reason, _LONGEST_REASON)
    text = (
        f"{change.kind.capitalize()} {quote(what)} of {quote(change.target)}: {quote(change.value)} ({quote(reason)})"
    )
    differences = list(_differences(change, reason, quote))
    if (rest := len(differences) - _MOST_FIELDS) > 0:
        differences[_MOST_FIELDS:] = [counted(rest, "more field")]
    return Line("; ".join([text, *differences]), targets=(change.target,))


def _differences(change: Change, reason: str, quote: Quote) -> Iterator[str]:
    """Each field that differs, unless the reason has given its values."""
    if not (change.old and change.new):
        return
    old, new = change.old["fields"], change.new["fields"]
    for name in sorted({*old, *new}):
        before, after = _text(old.get(name)), _text(new.get(name))
        # A hostname's field `DNS` says in other words what its reason does.
        is_given = name == "DNS" or all(value in reason for value in {*before.split(", ")} ^ {*after.split(", ")})
        if before != after and not (change.type == "hostname" and is_given):
            was, now = around_difference(before, after, _LONGEST_FIELD)
            yield f"{quote(name)}: {quote(was or 'nothing')} → {quote(now or 'nothing')}"


def _text(field: Any) -> str:
    return ", ".join(str(value) for value in (field if isinstance(field, list) else [field]) if value is not None)
