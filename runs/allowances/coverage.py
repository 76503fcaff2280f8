"""How long the allowances make it take to ask about every target once."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta

from harvestview.lib.messages import counted
from runs.allowances.messages import rate_in_words, span_in_words
from runs.allowances.permits import LONGEST_WAIT
from runs.engine import sources
from runs.engine.config import rates_of
from runs.engine.messages import Rate
from runs.source_settings import engine_config


@dataclass(frozen=True)
class Coverage:
    """For one source, if its allowance is unused at the start and nothing else draws on it."""

    source: sources.Source
    rate: Rate
    target_count: int

    @property
    def requests(self) -> int:
        return self.target_count * self.source.requests_per_answer

    @property
    def at_once(self) -> int:
        """How many targets are answered before anything has to wait."""
        return min(self.target_count, self.rate.requests // self.source.requests_per_answer)

    @property
    def duration(self) -> timedelta:
        """From the first request to the last."""
        return timedelta(seconds=max(0, self.requests - 1) // self.rate.requests * self.rate.seconds)

    @property
    def needs_follow_ups(self) -> bool:
        return bool(self.duration) and self.rate.seconds > LONGEST_WAIT

    def __str__(self) -> str:
        allowance = f"{self.source.name} allows {rate_in_words(self.rate)}"
        if self.source.requests_per_answer > 1:
            allowance += f", and a target takes {self.source.requests_per_answer}"
        if not self.duration:
            return f"{allowance}, so nothing has to wait."
        targets = counted(self.target_count, "target")
        sentence = f"{allowance}, so full coverage of {targets} takes about {span_in_words(self.duration)}"
        if self.needs_follow_ups:
            sentence += f": {self.at_once:,} at once, and {self.target_count - self.at_once:,} by follow-ups"
        return f"{sentence}."


def estimate(source_names: Iterable[str], target_count: int) -> list[Coverage]:
    """Slowest first. Leaves out the sources that are unlimited, unknown or not ready, since they hold nothing up."""
    known = {source for name in source_names if (source := sources.find(name))}
    config = engine_config()
    limited = [
        # Of several rates, the one that takes longest.
        max((Coverage(source, rate, target_count) for rate in rates), key=lambda coverage: coverage.duration)
        for source in known
        if source.is_ready(config) and (rates := rates_of(source.rate(config)))
    ]
    return sorted(limited, key=lambda coverage: (-coverage.duration, coverage.source.name))
