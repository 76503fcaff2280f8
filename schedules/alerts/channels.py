"""What an administrator can do to alert channels."""

import secrets
from collections.abc import Sequence
from datetime import datetime

from django.db import IntegrityError, transaction
from django.db.models.functions import Now
from django.utils import timezone

from harvestview.lib import audit
from harvestview.lib.constraints import raise_unless_duplicate
from harvestview.lib.errors import Conflict
from harvestview.lib.messages import counted, listed
from schedules.alerts import outbox, sending
from schedules.alerts.models import Channel, Delivery, FollowUpDigest, end_of_last_week
from schedules.alerts.schemas import Subscription
from schedules.models import Schedule


def add(
    name: str,
    kind: str,
    url: str,
    actor: audit.Actor,
    signing_secret: str = "",
    *,
    tags: Sequence[str] = (),
    weekly_report: bool = False,
) -> Channel:
    """A webhook gets a new signing secret unless one is given."""
    channel = Channel(name=" ".join(name.split()), kind=kind, url=url, destination=sending.destination(kind, url))
    channel.tags, channel.reported_until = list(tags), _first_report_begins(weekly_report)
    if kind == Channel.Kind.WEBHOOK:
        channel.signing_secret = signing_secret or _new_secret()
    try:
        with transaction.atomic(using="schedules"):
            channel.save()
    except IntegrityError as error:
        raise_unless_duplicate(error)
        raise Conflict(f"There is already a channel named {channel}.") from None
    _report(actor, "created", channel, f"{channel.destination}. {_hears(channel)}" if tags or weekly_report else "")
    return channel


def subscribe(channel: Channel, wanted: Subscription, actor: audit.Actor) -> None:
    """Sets the tags that the channel is limited to, and whether it gets the weekly report."""
    changes: dict[str, object] = {"tags": wanted.tags} if "tags" in wanted.model_fields_set else {}
    # One that gets the report already keeps its place, or a week would be told twice or never.
    if "weekly_report" in wanted.model_fields_set and wanted.weekly_report != channel.weekly_report:
        changes["reported_until"] = _first_report_begins(wanted.weekly_report)
    Channel.objects.filter(id=channel.id).update(**changes)
    channel.refresh_from_db()
    # With other tags it may be owed open problems.
    FollowUpDigest.objects.update(looked_at=None, event_sum=None)
    _report(actor, "replaced", channel, _hears(channel))


def _first_report_begins(is_wanted: bool) -> datetime | None:
    return end_of_last_week(timezone.now()) if is_wanted else None


def _hears(channel: Channel) -> str:
    return f"Tags: {', '.join(channel.tags) or 'any'}. Weekly report: {'yes' if channel.weekly_report else 'no'}."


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
