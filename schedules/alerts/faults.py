"""Keeps why the installation itself is unwell, and tells every channel when that begins and when it is over.

Nothing here reads the runs database, so that damage to it cannot keep the news of that damage away.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from harvestview.lib.text import storable
from schedules.alerts import outbox
from schedules.alerts.models import Channel, Fault

# A task that fails ten times a second need not write as often.
_NOTE_EVERY = timedelta(seconds=5)
# A fault that comes and goes is announced only once.
_RECOVERED_AFTER = timedelta(minutes=2)
# Three times the longest pause between two calls of a periodic task.
FORGOTTEN_AFTER = timedelta(minutes=30)


def current() -> QuerySet[Fault]:
    return Fault.objects.filter(has_lasted=True, ended_at=None).order_by("since", "name")


def note(name: str, reason: str, remedy: str, *, patience: timedelta, host: str = "") -> None:
    """Call it whenever the fault is met. It counts once it has been met for `patience`, with no `clear` between."""
    now = timezone.now()
    latest = {"reason": storable(reason), "remedy": remedy, "seen_at": now, "ended_at": None}
    fault, _ = Fault.objects.get_or_create(latest | {"since": now}, name=name, host=host)
    if not fault.has_lasted and now - fault.seen_at > FORGOTTEN_AFTER:
        latest["since"] = fault.since = now  # Nobody has been looking, so it is not known to have lasted.
    has_lasted = fault.has_lasted or now - fault.since >= patience
    if fault.ended_at or has_lasted != fault.has_lasted or abs(now - fault.seen_at) > _NOTE_EVERY:
        Fault.objects.filter(id=fault.id).update(has_lasted=has_lasted, **latest)


def clear(name: str, *, host: str = "") -> None:
    _end(Fault.objects.filter(name=name, host=host))


def forget_unseen() -> None:
    """Ends those that nobody has met or cleared for long, such as the faults of a machine that is gone."""
    _end(Fault.objects.filter(seen_at__lt=timezone.now() - FORGOTTEN_AFTER))


def _end(faults: QuerySet[Fault]) -> None:
    if faults.filter(ended_at=None).exists():  # On SQLite even a write that finds nothing takes the write lock.
        faults.filter(is_announced=False).delete()
        faults.filter(ended_at=None).update(ended_at=timezone.now())


def announce() -> None:
    """Faults that begin together share one alert. It is safe on several machines at once."""
    lasting = Fault.objects.filter(has_lasted=True).order_by("id")
    if not _is_news(list(lasting)):
        return
    with transaction.atomic(using="schedules"):
        if not _is_news(faults := list(lasting.select_for_update())):
            return
        rows = Fault.objects.filter(id__in=[fault.id for fault in faults])
        url = outbox.link("/")
        if new := [fault for fault in faults if not fault.is_announced]:
            told = [{"name": fault.name, "reason": fault.reason, "remedy": fault.remedy} for fault in new]
            alert = outbox.new_alert("installation-unwell", faults=told, url=url)
            rows.update(is_announced=True)
        else:
            alert = outbox.new_alert("installation-recovered", url=url)
            rows.delete()
        outbox.add(alert, Channel.objects.all())


def _is_news(faults: list[Fault]) -> bool:
    long_ago = timezone.now() - _RECOVERED_AFTER
    are_over = bool(faults) and all(fault.ended_at and fault.ended_at <= long_ago for fault in faults)
    return are_over or not all(fault.is_announced for fault in faults)
