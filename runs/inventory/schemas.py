"""Assets, changes and problems as the API, the commands and the exports give them."""

from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, Self
from uuid import UUID

from pydantic import Field

from harvestview.lib.web.api import Reply, Time
from runs.inventory.checks import CHECKS, Severity
from runs.inventory.liveness import Liveness
from runs.inventory.models import Asset, Problem
from runs.inventory.state import Kind, State
from runs.triage.models import Mute, Verdict
from runs.triage.states import ProblemState

CheckName = StrEnum("CheckName", {name: name for name in CHECKS})  # type: ignore[misc]
SeverityName = StrEnum("SeverityName", Severity.names)  # type: ignore[misc]


class DnsReply(Reply):
    checked_at: Time
    status: str
    addresses: list[str] = Field(description="From the latest check in which it resolved, as is `cname`.")
    cname: list[str]
    wildcard: bool
    dangling: bool


class CertificateReply(Reply):
    issuer: str
    names: list[str]
    not_before: Time
    not_after: Time
    verdict: str = Field(description="valid, expired, untrusted or wrong-name.")


class WebReply(Reply):
    checked_at: Time
    answered: bool
    cause: str | None = Field(None, description="Why it did not answer.")
    scheme: str | None = None
    status: int | None = None
    title: str | None = None
    server: str | None = None
    redirect: str | None = None
    certificate: CertificateReply | None = None


class ShodanHostReply(Reply):
    address: str
    asn: str | None
    organization: str | None
    ports: list[str] = Field(description="Each like `443/tcp`.")


class ShodanReply(Reply):
    checked_at: Time
    hosts: list[ShodanHostReply]


class RegistrationReply(Reply):
    asked_at: Time
    registered: bool
    registrar: str | None = None
    expires_at: Time | None = None
    statuses: list[str] = []
    name_servers: list[str] = []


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
    liveness: Liveness | None = Field(description="What DNS last said of a hostname. Null for other types.")
    addresses: list[str] = Field(description="From the latest good DNS check, as is the chain in `cname`.")
    cname: list[str]
    web: WebReply | None = Field(description="What the `web` action last saw.")
    in_zone: bool | None = Field(description="Whether the zone lists, delegates or has a wildcard for a hostname.")
    shodan: ShodanReply | None = Field(description="What Shodan last listed at each of its public addresses.")
    review: Verdict | None = Field(description="New and late assets start as unreviewed, and the others as null.")

    @classmethod
    def of(cls, asset: Asset) -> "AssetReply":
        dns = asset.dns and asset.dns | {"checked_at": datetime.fromtimestamp(asset.dns["at"], UTC)}
        own = {name: getattr(asset, name) for name in cls.model_fields}
        return cls.model_validate(own | {"dns": dns, "liveness": asset.current_liveness or None})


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


class MuteReply(Reply):
    mute_id: int
    pattern: str
    target: str | None
    note: str | None
    until: Time | None
    created_by: str
    created_at: Time

    @classmethod
    def of(cls, mute: Mute) -> Self:
        return cls.from_row(mute, mute_id=mute.id)


class ReviewedReply(Reply):
    reviewed: int = Field(description="How many assets got the verdict.")


class ProblemReply(Reply):
    problem_id: UUID
    target: str
    check: CheckName
    subject: str
    severity: SeverityName
    state: ProblemState
    title: str
    evidence: str
    remedy: str
    opened_at: Time
    last_seen: Time
    resolved_at: Time | None
    replaced_by: str | None = Field(description="If it ended without being fixed: the check that stands in for it.")
    run_id: UUID = Field(description="The latest run that saw it, or the one that resolved it.")
    note: str | None = Field(description="This and the next three are null unless it is accepted.")
    until: Time | None
    accepted_by: str | None
    accepted_at: Time | None

    @classmethod
    def of(cls, problem: Problem, **more: Any) -> Self:
        """Takes one that has been through `with_acceptance`."""
        check = problem.declaration
        declared = {"check": check.name, "title": check.title, "remedy": check.remedy}
        return cls.from_row(problem, problem_id=problem.id, severity=problem.get_severity_display(), **declared, **more)


class ProblemEventReply(Reply):
    kind: str = Field(description="opened, worsened, resolved or replaced.")
    at: Time
    severity: SeverityName
    evidence: str
    run_id: UUID


class ProblemDetailReply(ProblemReply):
    history: list[ProblemEventReply] = Field(description="Newest first.")

    @classmethod
    def with_history(cls, problem: Problem) -> Self:
        events = problem.events.order_by("-position", "-id")
        history = [ProblemEventReply.from_row(each, severity=each.get_severity_display()) for each in events]
        return cls.of(problem, history=history)
