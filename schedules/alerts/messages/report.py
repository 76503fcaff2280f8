"""The weekly report, as the page, the API, the command and a channel give it."""

from datetime import timedelta
from typing import Literal

from pydantic import BaseModel, Field

from harvestview.lib.messages import counted
from harvestview.lib.web.api import Time
from schedules.alerts.messages.kind import AlertKind, Line, Quote, in_words

_NAMES_IN_A_MESSAGE = 5


class ReportedProblem(BaseModel):
    problem_id: str
    target: str
    owner: str | None
    subject: str
    severity: str
    title: str
    is_resolved: bool = Field(description="At present.")


class ReportedHost(BaseModel):
    target: str
    owner: str | None
    value: str


class Report(BaseModel):
    """Each list has at most 50 entries, and `counts` gives the whole numbers."""

    since: Time
    until: Time
    tags: list[str]
    owner: str | None
    coverage: dict[str, int] = Field(description="The checks: planned, and then by their result.")
    pruned_before: Time | None = Field(description="Pruning has removed checks from before this, which do not count.")
    counts: dict[str, int] = Field(
        description="Of the four lists, of the targets that no schedule listed in the period (unscheduled), "
        "and at present: open, unreviewed and investigate."
    )
    targets_with_gaps: list[str]
    opened: list[ReportedProblem]
    resolved: list[ReportedProblem]
    new_live_hosts: list[ReportedHost]

    def period(self) -> str:
        return f"From {in_words(self.since.isoformat())} to {in_words(self.until.isoformat())}."

    def last_moment(self) -> Time:
        return self.until - timedelta.resolution

    def checks_in_words(self) -> str:
        results = dict(self.coverage)
        unscheduled = self.counts.get("unscheduled")
        rest = f" No schedule listed {unscheduled:,} of today's targets." if unscheduled else ""
        if not (planned := results.pop("planned")):
            return ("No check is on record." if self.pruned_before else "No check was planned.") + rest
        parts = [f"{count:,} {result.replace('_', ' ')}" for result, count in results.items() if count]
        return f"{counted(planned, 'check')} planned: {', '.join(parts)}.{rest}"

    def sentences(self, quote: Quote, most: int) -> list[str]:
        """The figures first, since a message may have room for only some. Each list gives `most` names."""
        counts = self.counts
        lines = [
            self.checks_in_words() + " Pruning has removed some of the record." * bool(self.pruned_before),
            f"Problems: {counts['opened']:,} opened, {counts['resolved']:,} resolved, {counts['open']:,} open now.",
            f"New live hosts: {counts['new_live_hosts']:,}.",
            f"Assets: {counts['unreviewed']:,} awaiting review, {counts['investigate']:,} to investigate.",
        ]
        for key, label, names in (
            ("targets_with_gaps", "Gaps in the checks", self.targets_with_gaps),
            ("opened", "Opened", [f"{each.subject} ({each.severity})" for each in self.opened]),
            ("resolved", "Resolved", [each.subject for each in self.resolved]),
            ("new_live_hosts", "New and live", [each.value for each in self.new_live_hosts]),
        ):
            if shown := names[:most]:
                rest = f" and {counts[key] - len(shown):,} more" if counts[key] > len(shown) else ""
                lines.append(f"{label}: {', '.join(map(quote, shown))}{rest}.")
        return lines


class WeeklyReport(AlertKind):
    type: Literal["weekly-report"]
    report: Report

    def title(self, quote: Quote) -> str:
        return f"Weekly report for {quote(', '.join(self.report.tags))}" if self.report.tags else "Weekly report"

    def notes(self) -> list[str]:
        return [self.report.period()]

    def lines(self, quote: Quote) -> list[Line]:
        return [Line(text, items=0) for text in self.report.sentences(quote, _NAMES_IN_A_MESSAGE)]
