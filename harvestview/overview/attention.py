"""What an operator should look at, worst first."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Min, Q
from django.urls import reverse
from django.utils import timezone

from harvestview.lib.messages import counted
from harvestview.lib.web.tags import duration, relative
from runs.allowances.source_health import health_of_sources
from runs.queue.lifecycle import startable_runs
from schedules.alerts.models import Delivery
from schedules.models import Occurrence
from schedules.reports import attention

_MOST_OF_A_KIND = 5
_BACKLOG = timedelta(minutes=15)


class Item(NamedTuple):
    tone: str
    label: str
    subject: str
    url: str
    words: str
    at: datetime | None = None


def items(*, may_see_alerts: bool) -> list[Item]:
    kinds = [_overdue(), _occurrences(), _sources(), _backlog(), _authorizations()]
    found = [item for kind in kinds for item in kind] + list(_undelivered() if may_see_alerts else ())
    return sorted(found, key=lambda item: item.tone != "bad")


def _and_more(total: int, tone: str, label: str) -> Iterator[Item]:
    if (rest := total - _MOST_OF_A_KIND) > 0:
        yield Item(tone, label, counted(rest, "more schedule"), reverse("schedules:list", query={"state": label}), "")


def _overdue() -> Iterator[Item]:
    overdue = attention.overdue().order_by("next_run_at")
    for schedule in overdue[:_MOST_OF_A_KIND]:
        words = schedule.last_error if schedule.claimed_until else "It is due, and no scheduler has dispatched it."
        url = reverse("schedules:detail", args=[schedule.id])
        yield Item("bad", "overdue", schedule.name, url, words, schedule.next_run_at)
    yield from _and_more(overdue.count(), "bad", "overdue")


def _occurrences() -> Iterator[Item]:
    behind = attention.behind()
    for occurrence in behind.select_related("schedule").order_by("-scheduled_for")[:_MOST_OF_A_KIND]:
        if occurrence.outcome != Occurrence.Outcome.DISPATCHED:
            label, words = occurrence.outcome, occurrence.reason
        elif occurrence.retry_of and not occurrence.finished_at:
            label, words = "retrying", "What was incomplete is being asked again."
        elif occurrence.retry_of:
            label, words = "incomplete", "It was retried, and some targets are still incomplete. Open it to see why."
        elif occurrence.has_failures:
            label, words = "failed", occurrence.reason or "Some of its runs failed."
        elif occurrence.has_gaps:
            label, words = "incomplete", "Some targets got no complete answer. Open it to see why, and to retry."
        else:
            label, words = "late", f"It was dispatched {duration(occurrence.delay)} late."
            words += f" Later due times that were missed: {occurrence.missed:,}." if occurrence.missed else ""
        url = reverse("schedules:occurrence", args=[occurrence.schedule_id, occurrence.id])
        tone = "bad" if label == "failed" else "warn"
        yield Item(tone, label, occurrence.schedule.name, url, words, occurrence.scheduled_for)
    yield from _and_more(behind.count(), "warn", "behind")


def _sources() -> Iterator[Item]:
    for health in (each for each in health_of_sources() if each.state == "failing"):
        name = health.source.name
        url = f"{reverse('sources:list')}#source-{name}"
        yield Item("bad", "failing", name, url, health.last_error, health.last_error_at)


def _backlog() -> Iterator[Item]:
    # A follow-up is made long before it is let go, so its age says nothing about the queue.
    waiting = startable_runs().filter(Q(retry_of=None) | Q(priority__gt=0))
    oldest = waiting.order_by("created_at").values_list("created_at", flat=True).first()
    if oldest and oldest < timezone.now() - _BACKLOG:
        count = waiting.count()
        words = f"The oldest has waited {duration(timezone.now() - oldest)}. A higher HARVESTVIEW_SLOTS may help."
        url = f"{reverse('runs:list')}?status=queued"
        yield Item("warn", "backlog", counted(count, "queued run"), url, words)


def _authorizations() -> Iterator[Item]:
    ends = attention.expiring()
    schedules = list(ends)
    for schedule in schedules[:_MOST_OF_A_KIND]:
        end, url = ends[schedule], reverse("schedules:grants", args=[schedule.id])
        tone, label, verb = ("bad", "expired", "expired") if end <= timezone.now() else ("warn", "expiring", "expires")
        words = f"Its authorization {verb} {relative(end)}. Edit the schedule to give a new one."
        yield Item(tone, label, schedule.name, url, words, end)
    yield from _and_more(len(schedules), "warn", "expiring")


def _undelivered() -> Iterator[Item]:
    refused = Delivery.objects.filter(next_attempt_at__isnull=False, attempts__gt=1)
    for name, count, since in refused.values_list("channel__name").annotate(Count("id"), Min("created_at")):
        words = f"{counted(count, 'alert')} could not be delivered yet, and will be tried again."
        yield Item("bad", "undelivered", name, reverse("alerts:channels"), words, since)
    failed = Delivery.objects.filter(state=Delivery.State.FAILED, created_at__gt=timezone.now() - timedelta(days=30))
    by_channel = failed.exclude(alert__type="test").values_list("channel__name")
    for name, count, since in by_channel.annotate(Count("id"), Min("created_at")):
        words = f"{counted(count, 'alert')} will not be tried again, because a recipient was refused for good."
        yield Item("bad", "refused", name, reverse("alerts:channels"), words, since)
