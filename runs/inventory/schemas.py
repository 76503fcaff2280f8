"""Assets and changes as the API, the commands and the exports give them."""

from datetime import UTC, datetime
from typing import Any
from uuid import UUID

from pydantic import Field

from harvestview.lib.web.api import Reply, Time
from runs.inventory.models import Asset
from runs.inventory.state import Kind, State


class DnsReply(Reply):
    checked_at: Time
    status: str
    addresses: list[str] = Field(description="From the latest check in which it resolved, as is `cname`.")
    cname: list[str]
    wildcard: bool
    dangling: bool


class AssetReply(Reply):
    target: str
    type: str
    value: str
    state: State
    first_seen: Time
    last_seen: Time
    sources: list[str] = Field(description="Every source and action that has reported it.")
    details: dict[str, Any] | None = Field(description="A record's `url` and `fields`.")
    dns: DnsReply | None

    @classmethod
    def of(cls, asset: Asset) -> "AssetReply":
        dns = asset.dns and asset.dns | {"checked_at": datetime.fromtimestamp(asset.dns["at"], UTC)}
        return cls.model_validate({name: getattr(asset, name) for name in cls.model_fields} | {"dns": dns})


class ChangeReply(Reply):
    kind: Kind
    target: str
    type: str
    value: str
    run_id: UUID
    at: Time
    reason: str
    sampled: bool = Field(description="Only a random sampler saw it.")
    old: dict[str, Any] | None = Field(description="As it was: `fields` holds a record's, or what DNS said.")
    new: dict[str, Any] | None
