"""The API's routes for alert channels."""

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from harvestview.lib.errors import NotFound
from harvestview.lib.web.api import Paging, actor, needs
from schedules.alerts import channels
from schedules.alerts.models import Channel
from schedules.alerts.schemas import (
    ChannelFilter,
    ChannelReply,
    ChannelRequest,
    ChannelTestReply,
    NewChannelReply,
    Subscription,
)

router = Router(tags=["channels"])

_CHANNEL = "/channels/{int:channel_id}"
_READ = needs("alerts.view_channel")


@router.get("/channels", auth=_READ, response=list[ChannelReply])
def list_channels(
    request: HttpRequest, response: HttpResponse, wanted: Query[ChannelFilter], paging: Query[Paging]
) -> list[Channel]:
    """By name."""
    return paging.cut(wanted.filter(ChannelReply.rows()), response)


@router.post("/channels", auth=needs("alerts.add_channel"), response={201: NewChannelReply})
def add_channel(request: HttpRequest, body: ChannelRequest) -> NewChannelReply:
    return NewChannelReply.of(channels.add(**body.model_dump(exclude_none=True), actor=actor(request)), body)


@router.get(_CHANNEL, auth=_READ, response=ChannelReply)
def get_channel(request: HttpRequest, channel_id: int) -> Channel:
    return _found(channel_id)


@router.patch(_CHANNEL, auth=needs("alerts.change_channel"), response=ChannelReply)
def subscribe_channel(request: HttpRequest, channel_id: int, body: Subscription) -> Channel:
    channels.subscribe(channel := _found(channel_id), body, actor(request))
    return channel


@router.post(_CHANNEL + "/test", auth=needs("alerts.change_channel"), response=ChannelTestReply)
def test_channel(request: HttpRequest, channel_id: int) -> ChannelTestReply:
    """Sends a test alert, once, and says how it went. That can take 30 seconds."""
    return ChannelTestReply.of(channels.send_test(_found(channel_id), actor(request)))


@router.delete(_CHANNEL, auth=needs("alerts.delete_channel"), response={204: None})
def remove_channel(request: HttpRequest, channel_id: int) -> None:
    """Its delivery log and its waiting alerts go with it. One that a schedule names is refused."""
    channels.remove(_found(channel_id), actor(request))


def _found(channel_id: int) -> Channel:
    if channel := ChannelReply.rows().filter(id=channel_id).first():
        return channel
    raise NotFound(f"There is no channel {channel_id}.")
