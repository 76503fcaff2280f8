"""An alert in words. Text that was collected or typed goes through `quote`, which each format supplies."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from harvestview.lib.messages import counted, listed

Alert = Mapping[str, Any]
Quote = Callable[[str], str]

_MOST_LINES = 50
_LONGEST_TEXT = 300
_SENT_ONCE = "You will hear again when an occurrence runs as planned."


def title(alert: Alert, quote: Quote = str) -> str:
    if alert["type"] == "test":
        return "A test from HarvestView"
    match alert["type"]:
        case "digest" | "follow-up-digest":
            news = ", ".join(f"{count:,} {kind}" for kind, count in sorted(alert["counts"].items()))
            news += " from follow-ups" if alert["type"] == "follow-up-digest" else ""
        case "sources-failing" | "sources-recovered":
            count, failing = len(alert["sources"]), alert["type"] == "sources-failing"
            one = f"{quote(alert['sources'][0]['name'])} {'is failing' if failing else 'has recovered'}"
            news = one if count == 1 else f"{count:,} sources {'are failing' if failing else 'have recovered'}"
        case "occurrence-missed":
            news = f"{counted(alert['missed'], 'planned check')} did not happen"
        case "occurrence-recovered":
            news = "its checks are happening again"
        case _:
            news = "a planned check did not happen"
    return f"{quote(alert['schedule']['name'])}: {news}"


def body(alert: Alert, quote: Quote = str) -> str:
    def one_line(text: str) -> str:
        text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
        return quote(text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…")

    # The link comes first, so that a service that cuts long messages keeps it.
    lines = [alert["url"]] if alert.get("url") else []
    if occurrence := alert.get("occurrence"):
        lines.append(f"Occurrence of {_in_words(occurrence['scheduled_for'])}.")
    match alert["type"]:
        case "test":
            lines.append("This channel works.")
        case "digest" | "follow-up-digest":
            if incomplete := alert.get("incomplete_targets"):
                lines.append(f"Targets without a complete answer: {incomplete:,}.")
            lines += [_change(change, one_line) for change in alert["changes"][:_MOST_LINES]]
            lines += _rest(sum(alert["counts"].values()))
        case "sources-failing":
            lines += [
                f"{one_line(source['name'])} has failed in {source['in_a_row']} occurrences in a row, for "
                f"{one_line(listed(source['targets'], 3))}: {one_line(source['reason'])}"
                for source in alert["sources"][:_MOST_LINES]
            ]
            lines += _rest(len(alert["sources"]))
        case "sources-recovered":
            lines += [f"{one_line(source['name'])} answers again." for source in alert["sources"][:_MOST_LINES]]
            lines += _rest(len(alert["sources"]))
        case "occurrence-missed":
            times = f"{counted(alert['missed'], 'later due time')}, up to {_in_words(alert['last_missed_at'])}"
            lines += [f"It was handled so late that it passed over {times}.", _SENT_ONCE]
        case "occurrence-recovered":
            lines.append("It ran as planned.")
        case _:
            lines += [one_line(alert["reason"]), _SENT_ONCE]
    return "\n".join(lines)


def _in_words(moment: str) -> str:
    return f"{datetime.fromisoformat(moment):%Y-%m-%d %H:%M} UTC"


def _change(change: Mapping[str, str], quote: Quote) -> str:
    kind, reason = change["kind"].capitalize(), quote(change["reason"])
    return f"{kind} {quote(change['type'])} of {quote(change['target'])}: {quote(change['value'])} ({reason})"


def _rest(total: int) -> list[str]:
    return [f"And {total - _MOST_LINES:,} more."] if total > _MOST_LINES else []
