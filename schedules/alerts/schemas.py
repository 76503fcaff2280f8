"""Channels as the API and the command take and give them."""

from typing import Annotated, Literal, Self

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from pydantic import AliasChoices, BaseModel, ConfigDict, Field, model_validator

from harvestview.lib.fields import Text
from harvestview.lib.web.api import Reply
from harvestview.lib.web.filters import Filter
from runs.triage.profiles import Tags
from schedules.alerts.models import Channel, Delivery

LONGEST_NAME = 60
LONGEST_URL = 4000
SHORTEST_SECRET, LONGEST_SECRET = 16, 200

Kind = Literal["apprise", "webhook"]


class Subscription(BaseModel):
    """In a change, what is left out stays as it is."""

    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"weekly_report": True}]})

    tags: Tags = Field([], description="If any are given, it hears only of targets that have one of them.")
    weekly_report: bool = Field(False, description="Whether it gets the weekly report.")


class ChannelRequest(Subscription):
    model_config = ConfigDict(
        extra="forbid",
        str_strip_whitespace=True,
        json_schema_extra={"examples": [{"name": "team", "kind": "webhook", "url": "https://hooks.example.com/in"}]},
    )

    name: Text = Field(min_length=1, max_length=LONGEST_NAME, description="Schedules choose the channel by it.")
    kind: Kind = "apprise"
    url: Text = Field(min_length=1, max_length=LONGEST_URL, description="It is never shown again.")
    signing_secret: Annotated[Text, Field(min_length=SHORTEST_SECRET, max_length=LONGEST_SECRET)] | None = Field(
        None, description="For a webhook. Without it, one is made."
    )

    @model_validator(mode="after")
    def _only_a_webhook_is_signed(self) -> Self:
        if self.signing_secret and self.kind != "webhook":
            raise ValueError("Only a channel of the kind webhook has a signing secret")
        return self


class ChannelFilter(Filter):
    q: Text | None = Field(None, description="Any part of a name.")
    kind: Kind | None = None

    def filter_q(self, text: str | None) -> Q:
        return Q(name__icontains=text) if text else Q()


class ChannelReply(Reply):
    channel_id: int = Field(validation_alias=AliasChoices("channel_id", "id"))
    name: str
    kind: Kind
    destination: str = Field(description="As much of its URL as is no secret.")
    tags: list[str]
    weekly_report: bool
    waiting: int = Field(0, description="Alerts that it has not taken yet.")

    @staticmethod
    def rows() -> QuerySet[Channel]:
        pending = Delivery.objects.filter(channel=OuterRef("id"), next_attempt_at__isnull=False).values("channel")
        return Channel.objects.annotate(waiting=Coalesce(Subquery(pending.annotate(n=Count("id")).values("n")), 0))


class NewChannelReply(ChannelReply):
    signing_secret: str | None = Field(description="Only if it was made just now. It is never shown again.")

    @classmethod
    def of(cls, channel: Channel, request: ChannelRequest) -> Self:
        made = None if request.signing_secret else channel.signing_secret or None
        return cls(**ChannelReply.model_validate(channel).model_dump(), signing_secret=made)


class ChannelTestReply(Reply):
    delivered: bool = Field(description="Whether every recipient was reached.")
    error: str | None

    @classmethod
    def of(cls, test: Delivery) -> Self:
        return cls(delivered=not test.last_error, error=test.last_error or None)
