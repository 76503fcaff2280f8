"""Alerts wait here until their channel has taken them. A crash can cause a repeat, with the same ID, but no loss."""

import logging
import time
import uuid
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from harvestview.lib import locks
from schedules.alerts import messages
from schedules.alerts.models import Channel, Delivery
from schedules.alerts.sending import NotSent, send

logger = logging.getLogger(__name__)

_LEASE = timedelta(seconds=60)
_LONGEST_PAUSE_SECONDS = 30 * 60
# After this long a call takes on nothing new, so that it ends well inside the cluster's time limit.
_MOST_SECONDS = 30


def new_alert(kind: str, **content: Any) -> messages.Alert:
    payload = messages.KINDS[kind](type=kind, **content).model_dump(mode="json", exclude_unset=True)
    return {"version": 1, "id": str(uuid.uuid4()), "created_at": timezone.now().isoformat(), **content, **payload}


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
    stop_at = time.monotonic() + _MOST_SECONDS
    with locks.lease_holder() as holder:
        while time.monotonic() < stop_at and (delivery := _claim(holder)):
            try:
                send(delivery.channel, delivery.alert)
            except NotSent as error:
                logger.warning("An alert for the channel %s will be tried again. %s", delivery.channel, error)
                _postpone(delivery, str(error))
            else:
                _mark_sent(delivery)


def _claim(holder: str) -> Delivery | None:
    with transaction.atomic(using="schedules"):
        waiting = due().select_related("channel").order_by("next_attempt_at", "id")
        if delivery := waiting.select_for_update(skip_locked=True, of=["self"]).first():
            _row(delivery).update(holder=holder, next_attempt_at=Now() + _LEASE, attempts=F("attempts") + 1)
    return delivery


def _postpone(delivery: Delivery, reason: str) -> None:
    seconds = min(2 ** min(delivery.attempts + 1, 20), _LONGEST_PAUSE_SECONDS)
    _row(delivery).update(holder="", last_error=reason, next_attempt_at=Now() + timedelta(seconds=seconds))
    # The rest wait too, so that a dead channel costs one timeout and not one for each alert. They do not wait
    # long, since the fault may lie in this alert alone.
    due().filter(channel=delivery.channel_id).update(next_attempt_at=Now() + timedelta(seconds=min(seconds, 60)))


def _mark_sent(delivery: Delivery) -> None:
    _row(delivery).update(state=Delivery.State.SENT, sent_at=timezone.now(), holder="", next_attempt_at=None)
    try_now(delivery.channel)


def _row(delivery: Delivery) -> QuerySet[Delivery]:
    return Delivery.objects.filter(id=delivery.id, state=Delivery.State.PENDING)


def try_now(channel: Channel) -> None:
    """Ends the pause of the channel's waiting alerts, which then go oldest first."""
    channel.deliveries.filter(next_attempt_at__gt=Now(), holder="").update(next_attempt_at=Now())


def release(dead_holders: Sequence[str]) -> None:
    held = Delivery.objects.filter(next_attempt_at__isnull=False, holder__in=dead_holders)
    held.update(holder="", next_attempt_at=Now())
