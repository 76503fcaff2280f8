"""A sliding window. A bucket that refills steadily would let twice the allowance into one period."""

from bisect import insort
from collections.abc import Iterable, Sequence
from itertools import groupby

from runs.engine.messages import Rate

_MAX_ENTRIES = 200


def travel_seconds(rate: Rate) -> float:
    """How long a request is assumed to take to reach the provider, where it is counted."""
    return min(0.08 * rate.seconds, 2.0)


class Window:
    """Recent and promised requests, as (the latest moment at which they reach the provider, how many)."""

    def __init__(self, entries: Iterable[Sequence[float]], rate: Rate, now: float) -> None:
        self.entries = [(at, int(count)) for at, count in entries if at > now - rate.seconds]
        self._rate = rate
        self._now = now

    @property
    def left(self) -> int:
        return max(0, self._rate.requests - sum(count for _, count in self.entries))

    def opens_at(self, requests: int = 1) -> float:
        """The first moment with room for so many more requests, or for the whole allowance if that is less."""
        may_stay = max(0, self._rate.requests - requests)
        for at, count in reversed(self.entries):
            may_stay -= count
            if may_stay < 0:
                return at + self._rate.seconds
        return self._now

    def add(self, at: float) -> None:
        insort(self.entries, (at, 1))
        if len(self.entries) > _MAX_ENTRIES:
            # Neighbours count as the latest of them, which keeps a large allowance small and errs on the safe side.
            step = 2 * self._rate.seconds / _MAX_ENTRIES
            groups = [list(group) for _, group in groupby(self.entries, lambda entry: entry[0] // step)]
            self.entries = [(group[-1][0], sum(count for _, count in group)) for group in groups]

    def correct(self, assumed: float, actual: float) -> None:
        if (assumed, 1) in self.entries:
            self.entries.remove((assumed, 1))
            self.add(actual)
