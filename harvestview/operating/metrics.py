"""Prometheus metrics. Each is read from the databases when asked for, so every process and machine gives the same."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import Error, connections
from django.db.models import Count, F, Max, Min, Q
from django.db.models.functions import Now
from django.utils import timezone
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from harvestview.lib import disk_space
from harvestview.operating import growth
from runs import compaction
from runs.allowances.models import RequestTotal
from runs.inventory.counts import of_open_problems
from runs.models import Heartbeat, Run, Status
from runs.queue.health import health
from schedules.alerts import faults
from schedules.alerts.models import Delivery
from schedules.models import Occurrence, Schedule

# Pruning deletes rows, so totals of runs would fall. A window gives figures that an alert can rely on.
_WINDOW = timedelta(hours=24)


class InstallationCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        up = []
        for alias, reader in _READERS.items():
            try:
                yield from list(reader())
            except Error:
                up.append((alias, 0))
            else:
                up.append((alias, 1))
        yield _gauges("database_up", "Whether it answers. If not, its metrics are left out.", ["database"], up)
        yield from _of_sizes()


def _of_sizes() -> Iterator[Metric]:
    totals, free, daily = [], [], []
    for alias in connections:
        with suppress(Error):
            size = disk_space.size(alias)
            totals.append((alias, size.total))
            free.append((alias, size.free))
            if (rate := growth.bytes_a_day(alias)) is not None:
                daily.append((alias, rate))
    yield _gauges("database_bytes", "Its size on the disk.", ["database"], totals)
    yield _gauges("database_free_bytes", "The part of that which is free. 0 on PostgreSQL.", ["database"], free)
    yield _gauges("database_growth_bytes_per_day", "Of the part in use, over the last week.", ["database"], daily)


def _of_runs() -> Iterator[Metric]:
    counts = dict.fromkeys(Status.values, 0) | dict(Run.objects.values_list("status").annotate(count=Count("*")))
    yield _gauges("runs", "Stored runs.", ["status"], counts.items())
    queued = Run.objects.filter(status=Status.QUEUED)
    ready = queued.filter(held_for="").count()
    depths = [("slot", ready), ("allowance", max(0, counts[Status.QUEUED] - ready))]
    yield _gauges("queue_depth", "Queued runs, by what they wait for.", ["waiting_for"], depths)
    oldest = queued.aggregate(at=Min("created_at"))["at"]
    yield _gauge("queue_oldest_seconds", "How long the oldest queued run has waited.", _seconds_since(oldest))
    yield _gauge("runs_to_compact", "Finished runs that are still stored in full.", compaction.waiting_runs().count())
    yield _gauge("slots", "Runs that may execute at once.", settings.SLOTS)

    recent = Run.objects.filter(created_at__gte=timezone.now() - _WINDOW, origin=Run.Origin.LOCAL)
    outcomes = recent.exclude(completed_at=None).values_list("status", "evidence_status").annotate(count=Count("*"))
    rows = [(status, evidence or "none", count) for status, evidence, count in outcomes]
    yield _gauges("run_outcomes", "Ended runs that were queued in the last 24 h.", ["status", "evidence_status"], rows)

    yield _gauges("open_problems", "Neither resolved nor accepted.", ["severity"], of_open_problems().items())
    yield from _of_providers()
    state = health()
    roles = [("scheduler", state.scheduler_available), ("worker", state.worker_available)]
    yield _gauges("available", "Whether any machine with this role has a fresh heartbeat.", ["role"], roles)
    ages = Heartbeat.objects.values_list("host").annotate(age=Min(Now() - F("beat_at")))
    beats = [(host, max(0, age.total_seconds())) for host, age in ages]
    yield _gauges("heartbeat_age_seconds", "Since a machine's cluster last ran a task.", ["host"], beats)


def _of_providers() -> Iterator[Metric]:
    labels = ["provider", "outcome", "status"]
    requests = CounterMetricFamily("harvestview_provider_requests", "Status 0 is no reply.", labels=labels)
    seconds = CounterMetricFamily("harvestview_provider_request_seconds", "Time spent on them.", labels=labels)
    for total in RequestTotal.objects.order_by("provider", "outcome", "http_status"):
        values = [total.provider, total.outcome, str(total.http_status)]
        requests.add_metric(values, total.count)
        seconds.add_metric(values, total.seconds)
    yield from (requests, seconds)


def _of_schedules() -> Iterator[Metric]:
    now = timezone.now()
    facts = Schedule.objects.aggregate(
        on=Count("id", filter=Q(enabled=True)), off=Count("id", filter=Q(enabled=False)), due=Min("next_run_at")
    )
    yield _gauges("schedules", "Schedules.", ["state"], [("enabled", facts["on"]), ("paused", facts["off"])])
    yield _gauge("schedule_lateness_seconds", "How far the most overdue one is behind.", _seconds_since(facts["due"]))

    recent = Occurrence.objects.filter(scheduled_for__gte=now - _WINDOW)
    counts = dict.fromkeys(Occurrence.Outcome.values, 0) | dict(recent.values_list("outcome").annotate(n=Count("*")))
    yield _gauges("occurrences", "Occurrences of the last 24 h.", ["outcome"], counts.items())
    dispatched = Occurrence.objects.filter(
        scheduled_for__gte=now - timedelta(hours=1),
        trigger=Occurrence.Trigger.DUE,
        outcome=Occurrence.Outcome.DISPATCHED,
    )
    worst = dispatched.aggregate(late=Max(F("submitted_at") - F("scheduled_for")))["late"] or timedelta()
    yield _gauge("dispatch_lateness_seconds", "From due to all queued: the last hour's worst.", worst.total_seconds())
    waiting = Delivery.objects.filter(next_attempt_at__isnull=False).count()
    yield _gauge("alerts_pending", "Alerts that have not been delivered yet.", waiting)
    ages = [(fault.name, fault.host, _seconds_since(fault.since)) for fault in faults.current()]
    yield _gauge("faults", "Reasons why the installation itself is unwell.", len(ages))
    yield _gauges("fault_age_seconds", "How long each has lasted.", ["fault", "host"], ages)


_READERS: dict[str, Callable[[], Iterator[Metric]]] = {"runs": _of_runs, "schedules": _of_schedules}


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"harvestview_{name}", meaning, value=value)


def _gauges(name: str, meaning: str, labels: Sequence[str], rows: Iterable[Sequence[Any]]) -> Metric:
    family = GaugeMetricFamily(f"harvestview_{name}", meaning, labels=labels)
    for *values, number in rows:
        family.add_metric(values, number)
    return family


def _seconds_since(moment: datetime | None) -> float:
    return max(0, (timezone.now() - moment).total_seconds()) if moment else 0
