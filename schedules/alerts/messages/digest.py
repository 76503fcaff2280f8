"""The words of a digest."""

from collections.abc import Iterator
from typing import Any, Literal

from harvestview.lib.messages import around_difference, counted
from schedules.alerts.choosing import Change
from schedules.alerts.folding import Group, by_risk
from schedules.alerts.messages.kind import AlertKind, Line, Quote

# These keep one change from filling a message.
_MOST_FIELDS = 3
_LONGEST_FIELD = 80
_LONGEST_REASON = 200


class Digest(AlertKind):
    type: Literal["digest", "follow-up-digest"]
    counts: dict[str, int]
    changes: list[Change]
    groups: list[Group] = []
    incomplete_targets: int = 0

    def title(self, quote: Quote) -> str:
        news = ", ".join(f"{count:,} {kind}" for kind, count in sorted(self.counts.items()))
        return news if self.type == "digest" else f"{news} between occurrences"

    def notes(self) -> list[str]:
        return [f"Targets without a complete answer: {self.incomplete_targets:,}."] if self.incomplete_targets else []

    def lines(self, quote: Quote) -> list[Line]:
        entries: list[Change | Group] = [*(change for change in self.changes if not change.group), *self.groups]
        return [
            _group(entry, quote) if isinstance(entry, Group) else _change(entry, quote) for entry in by_risk(entries)
        ]

    def left_out(self, shown: list[Line]) -> str:
        rest = sum(self.counts.values()) - sum(line.items for line in shown)
        return f"And {counted(rest, 'more change')}." if rest else ""


def _group(group: Group, quote: Quote) -> Line:
    return Line(f"{quote(group.pattern)}: {group.count:,} {group.kind}{', live' if group.live else ''}", group.count)


def _change(change: Change, quote: Quote) -> Line:
    what = f"live {change.type}" if change.live and change.kind == "new" else change.type
    reason = change.reason if len(change.reason) <= _LONGEST_REASON else f"{change.reason[:_LONGEST_REASON]}…"
    text = (
        f"{change.kind.capitalize()} {quote(what)} of {quote(change.target)}: {quote(change.value)} ({quote(reason)})"
    )
    differences = list(_differences(change, reason, quote))
    if (rest := len(differences) - _MOST_FIELDS) > 0:
        differences[_MOST_FIELDS:] = [counted(rest, "more field")]
    return Line("; ".join([text, *differences]))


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
