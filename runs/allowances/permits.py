"""A worker's side of the allowances: it answers its child's requests for permits, and notes how they went.

Whatever other workers must act on is written at once. The rest waits for the next write, or for `flush`, so that
a provider that is unlimited and healthy costs one read for each request. Writing every report at once would take
an unpaced crawl of 400 pages from 0.8 s of processor time to 2.5 s.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from harvestview.lib.text import storable
from runs.allowances import providers
from runs.allowances.models import SITE_PREFIX, RequestTotal
from runs.allowances.pacing import RECENT, Pacing
from runs.allowances.window import travel_seconds
from runs.engine import sources
from runs.engine.config import Allowance, rates_of
from runs.engine.messages import Finished, Permit, PermitRequest, RequestReport
from runs.models import Execution

LONGEST_WAIT = 60.0
_FLUSH_SECONDS = 1.0


class _Promise(NamedTuple):
    """A permit whose request has not been reported yet."""

    goes_at: float  # on this process's monotonic clock
    assumed_arrival: float  # as the window has it


@dataclass
class _Notes:
    """What this worker knows of one provider and has not written yet."""

    rate: Allowance = None
    has_faults: bool = False
    was_asked: bool = False  # by the execution that is under way
    promises: list[_Promise] = field(default_factory=list)
    corrections: list[tuple[float, float]] = field(default_factory=list)
    reports: list[tuple[RequestReport, str, float]] = field(default_factory=list)
    executions: list[Finished] = field(default_factory=list)


class _Unwritten(threading.local):
    def __init__(self) -> None:
        self.notes: dict[str, _Notes] = defaultdict(_Notes)
        self.seconds: dict[tuple[str, str, int], list[float]] = defaultdict(list)
        self.flushed_at = 0.0


_unwritten = _Unwritten()


def request_permit(request: PermitRequest, seconds_left: float = LONGEST_WAIT, *, is_check: bool = False) -> Permit:
    """`seconds_left` is until the run's deadline. A check is let through to a provider that keeps failing."""
    notes = _unwritten.notes[request.provider]
    notes.rate = request.rate
    if request.rate is None:
        pacing = providers.read(request.provider, None)
        permit = _answer(request, pacing, notes, seconds_left, is_check)
        if permit.refusal or not pacing.provider.trips:
            return permit
    with providers.locked(request.provider, request.rate) as pacing:
        _apply(notes, pacing)
        permit = _answer(request, pacing, notes, seconds_left, is_check)
        decided_at = time.monotonic()
        if not permit.refusal:
            patience = source.patience if (source := sources.registry().get(request.provider)) else 1
            arrival = pacing.take(pacing.now + permit.wait, settings.ENGINE.request_seconds * patience)
            notes.promises = [*notes.promises[-RECENT:], _Promise(decided_at + permit.wait, arrival)]
    return Permit(request.ticket, max(0.0, decided_at + permit.wait - time.monotonic()), permit.refusal)


def _answer(request: PermitRequest, pacing: Pacing, notes: _Notes, seconds_left: float, is_check: bool) -> Permit:
    notes.has_faults = bool(pacing.provider.failures or pacing.provider.throttles)
    turn = pacing.next_turn(despite_failures=is_check)
    wait = turn.at - pacing.now
    # A source that is turned away gets another chance, which beats failing its run. A crawl gains nothing by it.
    patience = LONGEST_WAIT if request.provider.startswith(SITE_PREFIX) else min(LONGEST_WAIT, max(0, seconds_left))
    is_refused = wait > patience or turn.obstacle == "provider-failing"
    return Permit(request.ticket, wait, turn.obstacle if is_refused else None)


def record_request(report: RequestReport, target: str = "") -> None:
    now = time.monotonic()
    notes = _unwritten.notes[report.provider]
    notes.reports.append((report, target, now))
    notes.was_asked = True
    counted_as = "sites" if report.provider.startswith(SITE_PREFIX) else report.provider
    _unwritten.seconds[counted_as, report.outcome, report.http_status or 0].append(report.latency_ms / 1000)
    was_late = _note_arrival(notes, now - report.latency_ms / 1000, now)
    if was_late or notes.has_faults or report.outcome != "answered":
        flush()


def _note_arrival(notes: _Notes, started_at: float, ended_at: float) -> bool:
    """Notes when a request can really have reached the provider, and says whether that is later than assumed."""
    due = [promise for promise in notes.promises if promise.goes_at <= started_at]
    if not (due and notes.rate):
        return False
    notes.promises.remove(promise := max(due))
    travel = travel_seconds(rates_of(notes.rate)[0])
    # A slow answer is mostly the provider's own work, and counting from its end would waste the allowance.
    delay = min(ended_at, started_at + travel) - (promise.goes_at + travel)
    notes.corrections.append((promise.assumed_arrival, promise.assumed_arrival + delay))
    return delay > travel / 4


def record_execution(finished: Finished) -> None:
    """Only a source's execution shows whether what its provider answered was of any use."""
    notes = _unwritten.notes.get(finished.producer.name)
    if finished.producer.kind == "source" and notes and notes.was_asked:
        notes.was_asked = False
        if finished.stop_reason != "allowance":
            notes.executions.append(finished)


def is_success(finished: Finished) -> bool:
    return (finished.stop_reason or "") in Execution.ANSWERED


def flush_if_due() -> None:
    if time.monotonic() - _unwritten.flushed_at >= _FLUSH_SECONDS:
        flush()


def flush() -> None:
    """Writes all that this worker has noted."""
    unwritten = {name: notes for name, notes in _unwritten.notes.items() if notes.reports or notes.executions}
    if not (unwritten or _unwritten.seconds):
        return
    seconds, _unwritten.seconds = _unwritten.seconds, defaultdict(list)
    _unwritten.flushed_at = time.monotonic()
    # Locking in one order keeps two workers from deadlocking.
    with transaction.atomic(using="runs"):
        for name, notes in sorted(unwritten.items()):
            with providers.locked(name, notes.rate) as pacing:
                _apply(notes, pacing)
        for (provider, outcome, status), times in sorted(seconds.items()):
            total, _ = RequestTotal.objects.get_or_create(provider=provider, outcome=outcome, http_status=status)
            total.count, total.seconds = F("count") + len(times), F("seconds") + sum(times)
            total.save(update_fields=["count", "seconds"])


@contextmanager
def session() -> Iterator[None]:
    """Goes round a stretch of work, so that nothing noted in it is left unwritten."""
    try:
        yield
        flush()
    finally:
        _unwritten.notes.clear()
        _unwritten.seconds.clear()


def _apply(notes: _Notes, pacing: Pacing) -> None:
    provider, offset = pacing.provider, pacing.now - time.monotonic()
    for assumed, actual in notes.corrections:
        pacing.correct(assumed, actual)
    for report, target, ended_at in notes.reports:
        pacing.learn(report, target, ended_at + offset)
    for finished in notes.executions:
        provider.successes = [*provider.successes, is_success(finished)][-RECENT:]
        if not is_success(finished):
            provider.last_error, provider.last_error_at = storable(finished.detail), timezone.now()
    notes.corrections, notes.reports, notes.executions = [], [], []
