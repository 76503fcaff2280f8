"""What an administrator can do to alert channels."""

import secrets

from django.db import IntegrityError, transaction
from django.db.models.functions import Now

from harvestview.lib import audit
from harvestview.lib.errors import Conflict
from harvestview.lib.messages import counted, listed
from schedules.alerts import outbox, sending
from schedules.alerts.models import Channel, Delivery
from schedules.models import Schedule


def add(name: str, kind: str, url: str, actor: audit.Actor, signing_secret: str = "") -> Channel:
    """A webhook gets a new signing secret unless one is given."""
    channel = Channel(name=" ".join(name.split()), kind=kind, url=url, destination=sending.destination(kind, url))
    if kind == Channel.Kind.WEBHOOK:
        channel.signing_secret = signing_secret or _new_secret()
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


def change_secret(channel: Channel, signing_secret: str, actor: audit.Actor) -> None:
    """One is made unless it is given. The waiting alerts are signed with it, and go at once."""
    channel.signing_secret = signing_secret or _new_secret()
    channel.save(update_fields=["signing_secret"])
    outbox.try_now(channel)
    _report(actor, "replaced", channel, "A new signing secret")


def _new_secret() -> str:
    return secrets.token_urlsafe(32)


def remove(channel: Channel, actor: audit.Actor) -> None:
    choices = Schedule.objects.order_by("name").values_list("name", "revision__alerts")
    if users := [name for name, alerts in choices if channel.name in alerts["channels"]]:
        raise Conflict(f"These schedules still send alerts to {channel.name}: {listed(users)}. Take it off them first.")
    Channel.objects.filter(id=channel.id).delete()
    _report(actor, "deleted", channel)


def send_test(channel: Channel, actor: audit.Actor) -> Delivery:
    """Sends at once and only once, so that whoever asked sees how it went."""
    delivery = outbox.send_once(outbox.new_alert("test"), channel)
    _report(actor, "tested", channel)
    return delivery


def how_it_went(test: Delivery) -> str:
    if not test.last_error:
        return f"{test.channel} took the test alert."
    whom = " for every recipient" if test.sent_at else ""
    return f"{test.channel} did not take the test alert{whom}. {test.last_error}"


def discard(channel: Channel, actor: audit.Actor, only: Delivery | None = None) -> int:
    """Gives up every alert that is waiting for the channel, or `only` one, which may also have failed."""
    rows = channel.deliveries.filter(id=only.id) if only else channel.deliveries.exclude(next_attempt_at=None)
    unsent = rows.filter(state__in=[Delivery.State.PENDING, Delivery.State.FAILED])
    if count := unsent.update(state=Delivery.State.DISCARDED, next_attempt_at=None, holder=""):
        _report(actor, "discarded", channel, only.title if only else counted(count, "waiting alert"))
    return count


def send_again(delivery: Delivery, actor: audit.Actor) -> None:
    """Puts one that has failed or was discarded back in the outbox, for those whom it has not reached."""
    ended = Delivery.objects.filter(id=delivery.id, state__in=[Delivery.State.FAILED, Delivery.State.DISCARDED])
    reached = delivery.recipients | {"refused": {}}
    if not ended.update(state=Delivery.State.PENDING, next_attempt_at=Now(), sent_at=None, recipients=reached):
        raise Conflict("This alert has been sent, or is waiting already.")
    _report(actor, "retried", delivery.channel, delivery.title)


def _report(actor: audit.Actor, action: str, channel: Channel, detail: str = "") -> None:
    detail = detail or channel.destination
    audit.report(actor, action, kind="channel", identifier=channel.id, name=channel.name, detail=detail)
