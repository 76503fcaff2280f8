"""What an administrator can do to alert channels."""

import secrets

from django.db import IntegrityError, transaction
from django.utils import timezone

from harvestview.lib import audit
from harvestview.lib.errors import Conflict
from harvestview.lib.messages import listed
from schedules.alerts import messages, outbox, sending
from schedules.alerts.models import Channel, Delivery
from schedules.models import Schedule


def add(name: str, kind: str, url: str, actor: audit.Actor, signing_secret: str = "") -> Channel:
    """A webhook gets a new signing secret unless one is given."""
    channel = Channel(name=" ".join(name.split()), kind=kind, url=url, destination=sending.destination(kind, url))
    if kind == Channel.Kind.WEBHOOK:
        channel.signing_secret = signing_secret or secrets.token_urlsafe(32)
    try:
        with transaction.atomic(using="schedules"):
            channel.save()
    except IntegrityError:
        raise Conflict(f"There is already a channel named {channel}.") from None
    _report(actor, "created", channel)
    return channel


def redirect(channel: Channel, url: str, actor: audit.Actor) -> None:
    """Gives the channel a new URL, to which its waiting alerts go at once."""
    channel.url, channel.destination = url, sending.destination(channel.kind, url)
    channel.save(update_fields=["url", "destination"])
    outbox.try_now(channel)
    _report(actor, "replaced", channel)


def remove(channel: Channel, actor: audit.Actor) -> None:
    choices = Schedule.objects.order_by("name").values_list("name", "revision__alerts")
    if users := [name for name, alerts in choices if channel.name in alerts["channels"]]:
        raise Conflict(f"These schedules still send alerts to {channel.name}: {listed(users)}. Take it off them first.")
    Channel.objects.filter(id=channel.id).delete()
    _report(actor, "deleted", channel)


def send_test(channel: Channel, actor: audit.Actor) -> Delivery:
    """Sends at once and only once, so that whoever asked sees how it went."""
    alert = outbox.new_alert("test")
    delivery = Delivery(channel=channel, alert_id=alert["id"], alert=alert, title=messages.title(alert), attempts=1)
    try:
        sending.send(channel, alert)
    except sending.NotSent as error:
        delivery.state, delivery.last_error = Delivery.State.FAILED, str(error)
    else:
        delivery.state, delivery.sent_at = Delivery.State.SENT, timezone.now()
        outbox.try_now(channel)
    delivery.save()
    _report(actor, "tested", channel)
    return delivery


def _report(actor: audit.Actor, action: str, channel: Channel) -> None:
    audit.report(actor, action, kind="channel", identifier=channel.id, name=channel.name, detail=channel.destination)
