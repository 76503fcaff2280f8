"""The alerts which say that checks are failing, or work again."""

from typing import Literal

from pydantic import BaseModel

from harvestview.lib.messages import counted, listed
from schedules.alerts.messages.kind import AlertKind, Line, Quote, in_words

_SENT_ONCE = Line("You will hear again when an occurrence runs as planned.", items=0)


class RecoveredSource(BaseModel):
    name: str


class FailingSource(BaseModel):
    name: str
    in_a_row: int
    targets: list[str]
    reason: str


class SourcesFailing(AlertKind):
    type: Literal["sources-failing"]
    sources: list[FailingSource]

    def title(self, quote: Quote) -> str:
        count = len(self.sources)
        return f"{quote(self.sources[0].name)} is failing" if count == 1 else f"{count:,} sources are failing"

    def lines(self, quote: Quote) -> list[Line]:
        return [
            Line(
                f"{quote(source.name)} has failed in {source.in_a_row} occurrences in a row, for "
                f"{quote(listed(source.targets, 3))}: {quote(source.reason)}"
            )
            for source in self.sources
        ]


class SourcesRecovered(AlertKind):
    type: Literal["sources-recovered"]
    sources: list[RecoveredSource]

    def title(self, quote: Quote) -> str:
        count = len(self.sources)
        return f"{quote(self.sources[0].name)} has recovered" if count == 1 else f"{count:,} sources have recovered"

    def lines(self, quote: Quote) -> list[Line]:
        return [Line(f"{quote(source.name)} answers again.") for source in self.sources]


class OccurrenceNotRun(AlertKind):
    type: Literal["occurrence-skipped", "occurrence-failed", "occurrence-deferred"]
    reason: str

    def title(self, quote: Quote) -> str:
        return "a planned check did not happen"

    def lines(self, quote: Quote) -> list[Line]:
        return [Line(quote(self.reason), items=0), _SENT_ONCE]


class OccurrenceMissed(AlertKind):
    type: Literal["occurrence-missed"]
    missed: int
    last_missed_at: str

    def title(self, quote: Quote) -> str:
        return f"{counted(self.missed, 'planned check')} did not happen"

    def lines(self, quote: Quote) -> list[Line]:
        times = f"{counted(self.missed, 'later due time')}, up to {in_words(self.last_missed_at)}"
        return [Line(f"It was handled so late that it passed over {times}.", items=0), _SENT_ONCE]


class OccurrenceRecovered(AlertKind):
    type: Literal["occurrence-recovered"]

    def title(self, quote: Quote) -> str:
        return "its checks are happening again"

    def lines(self, quote: Quote) -> list[Line]:
        return [Line("It ran as planned.", items=0)]
