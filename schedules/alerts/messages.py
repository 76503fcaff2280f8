"""Declares each kind of alert with its words. Collected or typed text goes through the `quote` of each format."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, ClassVar, Literal, get_args

from pydantic import BaseModel

from harvestview.lib.messages import counted, listed

Alert = Mapping[str, Any]
Quote = Callable[[str], str]

_MOST_LINES = 50
_LONGEST_TEXT = 300
_SENT_ONCE = "You will hear again when an occurrence runs as planned."


class AlertKind(BaseModel):
    """A subclass lists its names in `type`. Its other fields are its payload, which a webhook receives."""

    type: str
    fixed_words: ClassVar[tuple[str, list[str]]]

    def words(self, quote: Quote) -> tuple[str, list[str]]:
        """Its title, and the lines of its text."""
        return self.fixed_words


class Digest(AlertKind):
    type: Literal["digest", "follow-up-digest"]
    counts: dict[str, int]
    changes: list[dict[str, Any]]
    incomplete_targets: int = 0

    def words(self, quote: Quote) -> tuple[str, list[str]]:
        news = ", ".join(f"{count:,} {kind}" for kind, count in sorted(self.counts.items()))
        lines = [f"Targets without a complete answer: {self.incomplete_targets:,}."] if self.incomplete_targets else []
        for change in self.changes[:_MOST_LINES]:
            type, target, value, reason = (quote(change[name]) for name in ("type", "target", "value", "reason"))
            lines.append(f"{change['kind'].capitalize()} {type} of {target}: {value} ({reason})")
        return news + ("" if self.type == "digest" else " from follow-ups"), lines + _rest(sum(self.counts.values()))


class Sources(AlertKind):
    type: Literal["sources-failing", "sources-recovered"]
    sources: list[dict[str, Any]]

    def words(self, quote: Quote) -> tuple[str, list[str]]:
        count, failing = len(self.sources), self.type == "sources-failing"
        one = f"{quote(self.sources[0]['name'])} {'is failing' if failing else 'has recovered'}"
        several = f"{count:,} sources {'are failing' if failing else 'have recovered'}"
        line = "{name} has failed in {in_a_row} occurrences in a row, for {targets}: {reason}"
        shown = [{**source, "targets": listed(source.get("targets", []), 3)} for source in self.sources[:_MOST_LINES]]
        quoted = [{name: quote(str(value)) for name, value in source.items()} for source in shown]
        lines = [(line if failing else "{name} answers again.").format_map(source) for source in quoted]
        return one if count == 1 else several, lines + _rest(count)


class NotRun(AlertKind):
    type: Literal["occurrence-skipped", "occurrence-failed", "occurrence-deferred"]
    reason: str

    def words(self, quote: Quote) -> tuple[str, list[str]]:
        return "a planned check did not happen", [quote(self.reason), _SENT_ONCE]


class Missed(AlertKind):
    type: Literal["occurrence-missed"]
    missed: int
    last_missed_at: str

    def words(self, quote: Quote) -> tuple[str, list[str]]:
        times = f"{counted(self.missed, 'later due time')}, up to {_in_words(self.last_missed_at)}"
        lines = [f"It was handled so late that it passed over {times}.", _SENT_ONCE]
        return f"{counted(self.missed, 'planned check')} did not happen", lines


class Recovered(AlertKind):
    type: Literal["occurrence-recovered"]
    fixed_words = "its checks are happening again", ["It ran as planned."]


class ChannelTest(AlertKind):
    type: Literal["test"]
    fixed_words = "A test from HarvestView", ["This channel works."]


KINDS = {name: kind for kind in AlertKind.__subclasses__() for name in get_args(kind.model_fields["type"].annotation)}


def title(alert: Alert, quote: Quote = str) -> str:
    news = KINDS[alert["type"]].model_validate(alert).words(quote)[0]
    return f"{quote(alert['schedule']['name'])}: {news}" if "schedule" in alert else news


def body(alert: Alert, quote: Quote = str) -> str:
    def one_line(text: str) -> str:
        text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
        return quote(text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…")

    lines = [alert["url"]] if alert.get("url") else []  # first, so that a service that cuts long messages keeps it
    if occurrence := alert.get("occurrence"):
        lines.append(f"Occurrence of {_in_words(occurrence['scheduled_for'])}.")
    return "\n".join(lines + KINDS[alert["type"]].model_validate(alert).words(one_line)[1])


def _in_words(moment: str) -> str:
    return f"{datetime.fromisoformat(moment):%Y-%m-%d %H:%M} UTC"


def _rest(total: int) -> list[str]:
    return [f"And {total - _MOST_LINES:,} more."] if total > _MOST_LINES else []
