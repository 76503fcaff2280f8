"""Allowances and waits, as a sentence gives them."""

from datetime import timedelta

from harvestview.lib.messages import counted
from runs.engine.config import DAY, MONTH, Allowance, rates_of
from runs.engine.messages import Rate

_PERIODS: dict[float, str] = {1: "a second", 60: "a minute", 3600: "an hour", DAY: "a day", MONTH: "a month"}


def rate_in_words(rate: Rate) -> str:
    period = _PERIODS.get(rate.seconds) or f"in {span_in_words(timedelta(seconds=rate.seconds))}"
    return f"{counted(rate.requests, 'request')} {period}"


def allowance_in_words(allowance: Allowance) -> str:
    return ", ".join(map(rate_in_words, rates_of(allowance))) or "unlimited"


def span_in_words(span: timedelta) -> str:
    """In one unit, which is small enough for rounding to lose little: 39 hours, and not 2 days."""
    seconds = span.total_seconds()
    for unit, size, used_from in (("day", 86_400, 3), ("hour", 3600, 3), ("minute", 60, 3), ("second", 1, 0)):  # noqa: B007
        if seconds >= size * used_from or (seconds >= size and seconds % size == 0):
            break
    count = max(1, round(seconds / size))
    return counted(count, unit)
