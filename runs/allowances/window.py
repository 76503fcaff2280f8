"""A sliding window. A bucket that refills steadily would let twice the allowance into one period."""

from bisect import insort
from collections.abc import Iterable, Sequence
from itertools import groupby

from runs.engine.config import Allowance, Rate, rates_of

_MAX_ENTRIES = 200


def travel_seconds(rate: Rate) -> float:
    """How long a request is assumed to take to reach the provider, where it is counted."""
    return min(0.08 * rate.seconds, 2.0)


class Window:
    """Recent and promised requests, as (the latest moment at which they reach the provider, how many).

    They are kept for the allowance's longest period, and count against each of its rates.
    """

    def __init__(self, entries: Iterable[Sequence[float]], allowance: Allowance, now: float) -> None:
        self.rates = rates_of(allowance)
        self.entries = [(at, int(count)) for at, count in entries if at > now - self.rates[-1].seconds]
        self._now = now

    def left_of(self, rate: Rate) -> int:
        return max(0, rate.requests - sum(count for at, count in self.entries if at > self._now - rate.seconds))

    def opens_at(self, requests: int = 1) -> float:
        """The first moment with room for so many more requests, or for the whole allowance if that is less."""
        moments = [self._now]
        for rate in self.rates:
            may_stay = max(0, rate.requests - requests)
            for at, count in reversed(self.entries):
                may_stay -= count
                if may_stay < 0:
                    moments.append(at + rate.seconds)
                    break
        return max(moments)

    def add(self, at: float) -> None:
        insort(self.entries, (at, 1))
        if len(self.entries) > _MAX_ENTRIES * len(self.rates):
            # Neighbours count as the latest of them, which keeps a large allowance small and errs on the safe side.
            groups = [list(group) for _, group in groupby(self.entries, lambda entry: self._slice_of(entry[0]))]
            self.entries = [(group[-1][0], sum(count for _, count in group)) for group in groups]

    def correct(self, assumed: float, actual: float) -> None:
        if (assumed, 1) in self.entries:
            self.entries.remove((assumed, 1))
            self.add(actual)

    def _slice_of(self, at: float) -> tuple[float, float]:
        """A hundredth of the shortest period in which a request still counts."""
        seconds = next((rate for rate in self.rates if at > self._now - rate.seconds), self.rates[-1]).seconds
        return seconds, at // (2 * seconds / _MAX_ENTRIES)
