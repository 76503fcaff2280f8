"""The rules by which a provider is asked, slowed down and left alone. They change its row and save nothing."""

import math
from statistics import median
from typing import NamedTuple

from runs.allowances.models import Provider
from runs.allowances.window import Window, travel_seconds
from runs.engine.config import DAY, Allowance, rates_of
from runs.engine.messages import Rate, Refusal, RequestReport

RECENT = 50

# The pause after each throttled reply in a row. The jump takes it past what a run would wait for in its slot.
_THROTTLE_PAUSES = (1, 1, 2, 2, 4, 8, 120, 240, 480, 900, 1800, 3600)
_PATIENT_THROTTLES = 6
_FAILURE_PAUSES = (30, 60, 120, 240, 480, 900)
_LONGEST_PAUSE = 86_400
# One target that is too large for a provider must not close it to the others.
_TARGETS_TO_TRIP = 4
_FAILURES_TO_TRIP = 30
# Otherwise next week's batch would be turned away while a single probe is out.
_FORGIVEN_AFTER = 300
_SMALLEST_SHARE = 0.1
_RECOVERY_PERIODS = 20
_SLOW_MS = 1000


class Turn(NamedTuple):
    """When a request may go, and what keeps it from going sooner."""

    at: float
    obstacle: Refusal


class Pacing:
    def __init__(self, provider: Provider, rate: Allowance, now: float) -> None:
        self.provider = provider
        self.rates = rates_of(rate)
        # The shortest period sets the pace, and is the one that is slowed.
        self.rate = self.rates[0] if self.rates else None
        self.now = now
        if provider.trips and now > provider.paused_until + _FORGIVEN_AFTER:
            self._forget_failures()

    def adopt_settings(self, digest: str) -> None:
        """What was learnt under another rate, key or address no longer holds. Requests made still count."""
        provider = self.provider
        if provider.settings_digest != digest:
            provider.settings_digest = digest
            provider.share, provider.throttles, provider.paused_until = 1, 0, 0
            self._forget_failures()

    @property
    def share(self) -> float:
        """How much of the allowance is in use. It climbs back steadily after a slowdown."""
        if self.rate is None:
            return 1
        recovery = _RECOVERY_PERIODS * min(max(self.rate.seconds, 3), DAY)
        return min(1, self.provider.share + max(0, self.now - self.provider.slowed_at) / recovery)

    @property
    def window(self) -> Window | None:
        if self.rate is None:
            return None
        requests = self.rate.requests * self.share
        # Only time can stretch an allowance of one.
        slowed = Rate(math.ceil(requests), self.rate.seconds / min(1, requests))
        return Window(self.provider.window, (slowed, *self.rates[1:]), self.now)

    def next_turn(self, requests: int = 1, *, despite_failures: bool = False) -> Turn:
        provider, window = self.provider, self.window
        turn = Turn(window.opens_at(requests) if window else self.now, "allowance")
        if provider.paused_until <= self.now:
            return turn
        if not provider.trips:
            return max(turn, Turn(provider.paused_until, "provider-throttled"))
        return turn if despite_failures else Turn(max(turn.at, provider.paused_until), "provider-failing")

    def take(self, at: float, request_seconds: float) -> float:
        """Promises a request for that moment, and gives the moment at which it is assumed to arrive."""
        if self.provider.trips:
            # It is the probe. Nothing else goes until it is reported, or must have been lost.
            self.provider.paused_until = at + request_seconds + 5
        if self.rate and (window := self.window):
            at += travel_seconds(self.rate)
            window.add(at)
            self.provider.window = window.entries
        return at

    def correct(self, assumed: float, actual: float) -> None:
        if window := self.window:
            window.correct(assumed, actual)
            self.provider.window = window.entries

    def learn(self, report: RequestReport, target: str, ended_at: float) -> None:
        provider = self.provider
        if report.outcome == "answered":
            provider.latencies = [*provider.latencies, round(report.latency_ms, 1)][-RECENT:]
        # A request that was already out when the pause began says nothing about what has happened since.
        if ended_at - report.latency_ms / 1000 < provider.paused_at:
            if report.retry_after and report.outcome != "answered":
                self._pause(max(report.retry_after, provider.paused_until - self.now))
        elif report.outcome == "answered":
            self._answered()
        elif report.outcome == "throttled":
            self._throttled(report.retry_after)
        else:
            self._failed(target, report.retry_after)

    def _answered(self) -> None:
        provider = self.provider
        self._forget_failures()
        provider.throttles = 0
        earlier, latest = provider.latencies[:-5], provider.latencies[-5:]
        is_rising = len(earlier) >= 5 and median(latest) > max(_SLOW_MS, 3 * median(earlier))
        if is_rising and self.rate and self.now - provider.slowed_at > max(self.rate.seconds, 10):
            self._slow_down(0.75)

    def _throttled(self, retry_after: float | None) -> None:
        provider = self.provider
        self._forget_failures()
        if not provider.throttles:
            self._slow_down(0.5)
        provider.throttles += 1
        if retry_after and provider.throttles <= _PATIENT_THROTTLES:
            self._pause(retry_after)
        else:
            self._pause(max(_step(_THROTTLE_PAUSES, provider.throttles), retry_after or 0))

    def _failed(self, target: str, retry_after: float | None) -> None:
        provider = self.provider
        provider.failures += 1
        provider.failed_targets = sorted({*provider.failed_targets, target})[:_TARGETS_TO_TRIP]
        if len(provider.failed_targets) >= _TARGETS_TO_TRIP or provider.failures >= _FAILURES_TO_TRIP:
            provider.trips += 1
            self._pause(max(_step(_FAILURE_PAUSES, provider.trips), retry_after or 0))
        elif retry_after:
            self._pause(retry_after)

    def _forget_failures(self) -> None:
        provider = self.provider
        if provider.trips:
            provider.paused_until = 0
        provider.failures, provider.failed_targets, provider.trips = 0, [], 0

    def _slow_down(self, factor: float) -> None:
        if self.rate:
            self.provider.share, self.provider.slowed_at = max(_SMALLEST_SHARE, self.share * factor), self.now

    def _pause(self, seconds: float) -> None:
        self.provider.paused_at, self.provider.paused_until = self.now, self.now + min(seconds, _LONGEST_PAUSE)


def _step(pauses: tuple[int, ...], number: int) -> int:
    return pauses[min(number, len(pauses)) - 1]
