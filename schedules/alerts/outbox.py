"""Alerts wait here until their channel has taken them. A crash can cause a repeat, with the same ID, but no loss."""

import logging
import time
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import asdict
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from harvestview.lib import locks
from schedules.alerts import messages
from schedules.alerts.models import Channel, Delivery
from schedules.alerts.sending import NotSent, Recipients, send

logger = logging.getLogger(__name__)

_LEASE = timedelta(seconds=60)
_LONGEST_PAUSE_SECONDS = 30 * 60
_MOST_FAILURES = 20
_MOST_CHANNELS = 200
_LOOK_AGAIN_SECONDS = 0.5
# A call must end inside the cluster's time limit. It stops serving slow channels first, and serves the others while
# the last slow try goes on.
_SECONDS_FOR_ALL = 30
_SECONDS_FOR_THE_QUICK = 75
_SLOW_SECONDS = 5


class _Outcome(NamedTuple):
    recipients: Recipients
    passing_fault: str

    @property
    def reason(self) -> str:
        """Empty if everyone has the alert."""
        return " ".join([*self.recipients.refused.values(), self.passing_fault]).strip()


def new_alert(kind: str, **content: Any) -> messages.Alert:
    payload = messages.KINDS[kind](type=kind, **content).model_dump(mode="json", exclude_unset=True)
    return {"version": 1, "id": str(uuid.uuid4()), "created_at": timezone.now().isoformat(), **content, **payload}


def link(path: str | None) -> str | None:
    """A page's URL for an alert. None if the installation does not know its own address."""
    return f"{settings.BASE_URL}{path}" if settings.BASE_URL and path else None


def add(alert: messages.Alert, channels: Iterable[Channel]) -> None:
    """Call it in the transaction that records why, so that an alert is made exactly once."""
    fields = {"alert_id": alert["id"], "alert": alert, "title": messages.title(alert), "next_attempt_at": Now()}
    for channel in channels:
        # What is waiting goes first, or a recovery could arrive before the failure that it ends.
        try_now(channel)
        Delivery.objects.create(channel=channel, **fields)


def due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(next_attempt_at__lte=Now())


def deliver() -> None:
    """Each channel sends in a thread of its own, one alert at a time. Only this thread uses the database."""
    started, spent = time.monotonic(), defaultdict[int, float](float)
    under_way: dict[Future[_Outcome], tuple[Delivery, float]] = {}
    with locks.lease_holder() as holder, ThreadPoolExecutor(_MOST_CHANNELS) as threads:
        while True:
            age, left_out = time.monotonic() - started, {delivery.channel_id for delivery, _ in under_way.values()}
            if age > _SECONDS_FOR_ALL:
                left_out |= {channel for channel, seconds in spent.items() if seconds > _SLOW_SECONDS}
            has_room = age < _SECONDS_FOR_THE_QUICK and len(under_way) < _MOST_CHANNELS
            if has_room and (claimed := _claim(holder, left_out)):
                under_way[threads.submit(_try, claimed)] = claimed, time.monotonic()
            elif under_way:
                for future in wait(under_way, _LOOK_AGAIN_SECONDS, FIRST_COMPLETED).done:
                    delivery, since = under_way.pop(future)
                    spent[delivery.channel_id] += time.monotonic() - since
                    _record(delivery, future.result())
            else:
                return


def send_once(alert: messages.Alert, channel: Channel) -> Delivery:
    """Sends at once, past the outbox, and only logs how it went."""
    delivery = Delivery(channel=channel, alert_id=alert["id"], alert=alert, title=messages.title(alert), attempts=1)
    outcome = _try(delivery)
    for name, value in (_noted(delivery, outcome) | _ended(outcome)).items():
        setattr(delivery, name, value)
    delivery.save()
    if delivery.sent_at:
        try_now(channel)
    return delivery


def _claim(holder: str, left_out: Collection[int]) -> Delivery | None:
    waiting = due().exclude(channel__in=left_out).select_related("channel").order_by("next_attempt_at", "id")
    if not waiting.exists():  # On SQLite even a transaction that finds nothing takes the write lock.
        return None
    with transaction.atomic(using="schedules"):
        if delivery := waiting.select_for_update(skip_locked=True, of=["self"]).first():
            _row(delivery).update(holder=holder, next_attempt_at=Now() + _LEASE, attempts=F("attempts") + 1)
    return delivery


def _try(delivery: Delivery) -> _Outcome:
    recipients = Recipients(**delivery.recipients)
    try:
        send(delivery.channel, delivery.alert, recipients)
    except NotSent as error:
        return _Outcome(recipients, str(error))
    return _Outcome(recipients, "")


def _record(delivery: Delivery, outcome: _Outcome) -> None:
    if outcome.reason:
        logger.warning("An alert for the channel %s was not delivered. %s", delivery.channel, outcome.reason)
    (_postpone if outcome.passing_fault else _finish)(delivery, outcome)


def _noted(delivery: Delivery, outcome: _Outcome) -> dict[str, Any]:
    fields: dict[str, Any] = {"holder": "", "recipients": asdict(outcome.recipients)}
    if outcome.reason:
        failures = [*delivery.failures, {"at": timezone.now().isoformat(), "reason": outcome.reason}]
        fields |= {"last_error": outcome.reason, "failures": failures[-_MOST_FAILURES:]}
    return fields


def _ended(outcome: _Outcome) -> dict[str, Any]:
    return {
        "state": Delivery.State.FAILED if outcome.reason else Delivery.State.SENT,
        "sent_at": timezone.now() if outcome.recipients.reached or not outcome.reason else None,
        "next_attempt_at": None,
    }


def _postpone(delivery: Delivery, outcome: _Outcome) -> None:
    seconds = min(2 ** min(delivery.attempts + 1, 20), _LONGEST_PAUSE_SECONDS)
    _row(delivery).update(**_noted(delivery, outcome), next_attempt_at=Now() + timedelta(seconds=seconds))
    # The rest wait too, so that a dead channel costs one timeout and not one for each alert. They do not wait
    # long, since the fault may lie in this alert alone. Nor do those who can be reached wait for one who cannot.
    if not outcome.recipients.reached:
        due().filter(channel=delivery.channel_id).update(next_attempt_at=Now() + timedelta(seconds=min(seconds, 60)))


def _finish(delivery: Delivery, outcome: _Outcome) -> None:
    # Also if it was discarded while it was on its way, since the log must say that it arrived.
    unsent = Delivery.objects.filter(id=delivery.id).exclude(state=Delivery.State.SENT)
    unsent.update(**_noted(delivery, outcome), **_ended(outcome))
    try_now(delivery.channel)


def _row(delivery: Delivery) -> QuerySet[Delivery]:
    return Delivery.objects.filter(id=delivery.id, state=Delivery.State.PENDING)


def try_now(channel: Channel) -> None:
    """Ends the pause of the channel's waiting alerts, which then go oldest first."""
    channel.deliveries.filter(next_attempt_at__gt=Now(), holder="").update(next_attempt_at=Now())


def release(dead_holders: Sequence[str]) -> None:
    held = Delivery.objects.filter(next_attempt_at__isnull=False, holder__in=dead_holders)
    held.update(holder="", next_attempt_at=Now())
