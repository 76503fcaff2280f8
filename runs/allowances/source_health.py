"""Each source's health: whether it is ready, what is left of its allowance, and how it has been answering."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import median
from typing import Literal, NamedTuple

from django.db.models import Count
from django.utils import timezone

from runs.allowances import clock, providers
from runs.allowances.messages import allowance_in_words, rate_in_words
from runs.allowances.models import Provider
from runs.engine.config import EngineConfig
from runs.engine.messages import Rate
from runs.engine.sources import Source, registry
from runs.models import Run, Status
from runs.source_settings import engine_config

State = Literal["ready", "needs-key", "used-up", "throttled", "failing"]

_FAILING_AFTER = 3
# Long enough to span a weekly schedule. A source that nobody asks any more is not worth a warning for ever.
_FAILING_FOR = timedelta(days=8)


class Usage(NamedTuple):
    rate: Rate
    left: int

    @property
    def in_words(self) -> str:
        return rate_in_words(self.rate)


@dataclass(frozen=True)
class SourceHealth:
    source: Source
    is_ready: bool
    state: State
    # The shortest period first.
    windows: list[Usage]
    # Below 1 while it is slowed down.
    share: float
    # The window that was declared first, with no more left than the longer ones allow.
    main: Usage | None
    # None if a whole answer could be asked for now.
    next_try_at: datetime | None
    follow_ups: int
    recent_executions: int
    success_rate: float | None
    latency_ms: float | None
    last_error: str
    last_error_at: datetime | None

    @property
    def allowance(self) -> str:
        return allowance_in_words(tuple(each.rate for each in self.windows))


def health_of_sources() -> list[SourceHealth]:
    """For every source, in four queries."""
    rows, waiting, now = Provider.objects.in_bulk(list(registry())), waiting_counts(), clock.now()
    config = engine_config()
    return [
        _health_of(source, config, rows.get(name) or Provider(name=name), waiting.get(name, 0), now)
        for name, source in registry().items()
    ]


def next_tries() -> dict[str, datetime]:
    """When each source that cannot be asked now can be asked again."""
    return {health.source.name: health.next_try_at for health in health_of_sources() if health.next_try_at}


def _health_of(source: Source, config: EngineConfig, provider: Provider, follow_ups: int, now: float) -> SourceHealth:
    rate, is_ready = source.rate(config), source.is_ready(config)
    pacing = providers.pacing_of(provider, rate, now)
    turn, window = pacing.next_turn(source.requests_per_answer), pacing.window
    must_wait = turn.at > now
    main = None
    if rate and window:
        first = rate if isinstance(rate, Rate) else rate[0]
        main = Usage(first, min(window.left_of(each) for each in window.rates if each.seconds >= first.seconds))
    state: State = "ready"
    if not is_ready:
        state = "needs-key"
    elif must_wait and turn.obstacle == "provider-throttled":
        state = "throttled"
    elif provider.trips or _keeps_failing(provider):
        state = "failing"
    elif must_wait:
        state = "used-up"
    return SourceHealth(
        source=source,
        is_ready=is_ready,
        state=state,
        windows=list(map(Usage, pacing.rates, map(window.left_of, window.rates))) if window else [],
        share=pacing.share,
        main=main,
        next_try_at=timezone.now() + timedelta(seconds=turn.at - now) if must_wait else None,
        follow_ups=follow_ups,
        recent_executions=len(provider.successes),
        success_rate=sum(provider.successes) / len(provider.successes) if provider.successes else None,
        latency_ms=median(provider.latencies) if provider.latencies else None,
        last_error=provider.last_error,
        last_error_at=provider.last_error_at,
    )


def _keeps_failing(provider: Provider) -> bool:
    is_recent = provider.last_error_at is not None and timezone.now() - provider.last_error_at < _FAILING_FOR
    return is_recent and provider.successes[-_FAILING_AFTER:] == [False] * _FAILING_AFTER


def waiting_counts() -> dict[str, int]:
    """How many runs are held for each source."""
    held = Run.objects.filter(status=Status.QUEUED, held_for__gt="")
    return dict(held.values_list("held_for").annotate(count=Count("*")))
