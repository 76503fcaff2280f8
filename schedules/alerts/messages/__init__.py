"""Every kind of alert, and an alert as a message.

`digest` and `problems` word a digest, `report` the weekly report, and `failures` the rest.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal, get_args

from harvestview.lib.messages import shortened
from schedules.alerts.messages import digest, failures, installation, report
from schedules.alerts.messages.kind import AlertKind, Line, Quote, in_words

__all__ = ["KINDS", "Alert", "Quote", "body", "title"]

# As it is stored, and as a webhook receives it.
Alert = Mapping[str, Any]

_MOST_LINES = 50
_LONGEST_TEXT = 300


class ChannelTest(AlertKind):
    type: Literal["test"]

    def title(self, quote: Quote) -> str:
        return "A test from HarvestView"

    def lines(self, quote: Quote) -> list[Line]:
        return [Line("This is only a test, and nothing needs to be done.", items=0)]


KINDS: dict[str, type[AlertKind]] = {
    name: kind
    for kind in (
        digest.Digest,
        failures.SourcesFailing,
        failures.SourcesRecovered,
        failures.OccurrenceNotRun,
        failures.OccurrenceMissed,
        failures.OccurrenceRecovered,
        report.WeeklyReport,
        installation.InstallationUnwell,
        installation.InstallationRecovered,
        ChannelTest,
    )
    for name in get_args(kind.model_fields["type"].annotation)
}


def title(alert: Alert, quote: Quote = str) -> str:
    news = KINDS[alert["type"]].model_validate(alert).title(quote)
    return f"{quote(alert['schedule']['name'])}: {news}" if "schedule" in alert else news


def body(alert: Alert, quote: Quote = str, fits: Callable[[str], bool] = lambda text: True) -> str:
    """As many whole lines as `fits` allows. It always ends with what was left out, and the link."""

    def one_line(text: str) -> str:
        text = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
        return quote(shortened(text, _LONGEST_TEXT))

    def message(notes: list[str], shown: list[Line]) -> str:
        ending = [payload.left_out(shown), *dict.fromkeys([*payload.links(), alert.get("url")])]
        return "\n".join(filter(None, [*notes, *(line.text for line in shown), *ending]))

    payload = KINDS[alert["type"]].model_validate(alert)
    notes = payload.notes()
    if occurrence := alert.get("occurrence"):
        notes.insert(0, f"Occurrence of {in_words(occurrence['scheduled_for'])}.")
    # A line that no message could hold must not keep out those after it.
    lines = [line for line in payload.lines(one_line)[:_MOST_LINES] if fits(message([], [line]))]
    if not fits(message(notes, lines[:1])):
        notes = []
    while lines and not fits(message(notes, lines)):
        lines.pop()
    return message(notes, lines) or "It is too long for this service. The Alerts page has it whole."
