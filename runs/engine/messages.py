"""What a worker and its child say to each other over their pipe.

The worker sends one `Job`, and after that only a `Permit` for each `PermitRequest`. Everything else goes
from the child to the worker, which stores it in the order received.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, NamedTuple

from runs.engine.config import Allowance, EngineConfig
from runs.engine.config import Rate as Rate

Activity = Literal["P0", "P1", "P2"]
Refusal = Literal["allowance", "provider-throttled", "provider-failing"]
Status = Literal["completed", "partial", "rate-limited", "failed", "skipped"]

# In a `witness_of`, it stands for all types of finding.
EVERY_TYPE = "*"


class Producer(NamedTuple):
    """A source (`crtsh`) or an action (`dns-resolve`, `page:offices`)."""

    kind: Literal["source", "action"]
    name: str

    @property
    def key(self) -> str:
        """Its name where sources and actions are listed together. Only Shodan is both."""
        return "shodan-action" if self == ("action", "shodan") else self.name


class Provider(NamedTuple):
    """A third party as this installation asks it. `name` is that of its allowance."""

    name: str
    title: str
    url: str
    rate: Allowance
    key: str | None
    patience: int = 1


class Finding(NamedTuple):
    type: str
    value: str
    details: dict[str, Any] | None = None
    # The earliest time at which a provider says that the value existed.
    dated: datetime | None = None
    # The keys that theHarvester's format has beside `details`. They are stored as those of an imported finding are.
    imported_fields: dict[str, Any] | None = None


class Resolution(NamedTuple):
    """What DNS said about one name. `error` means that it said nothing either way."""

    name: str
    status: Literal["resolved", "nxdomain", "no-data", "error"]
    a: tuple[str, ...] = ()
    aaaa: tuple[str, ...] = ()
    cname: tuple[str, ...] = ()
    wildcard: bool = False
    dangling: bool = False
    # More that DNS said, such as the target's MX records. A key is missing if that could not be asked.
    records: Mapping[str, Sequence[str]] | None = None


@dataclass(frozen=True, kw_only=True)
class Job:
    """One run, as the child needs to know it."""

    run_id: str
    target: str
    config: EngineConfig
    sources: Sequence[str] = ()
    limit: int | None = 500
    start: int = 0
    source_workers: int = 3
    deadline_seconds: int | None = 1800
    no_hosts: bool = False
    proxies: bool = False
    dns_resolvers: Sequence[str] = ()
    # Those that are switched on, in the order in which they go, and the run options that hold their own.
    actions: Sequence[str] = ()
    options: Mapping[str, Any] = field(default_factory=dict)
    # Only the recipes that apply to this target, as plain data.
    pages: Sequence[Mapping[str, Any]] = ()
    # What the actions need from the inventory.
    inputs: Mapping[str, Any] = field(default_factory=dict)
    # For a retry: what the earlier run found, as input for the actions, and the checkpoints by `Producer.key`.
    carried_findings: Sequence[Finding] = ()
    checkpoints: Mapping[str, Sequence[Mapping[str, Any]]] = field(default_factory=dict)

    @property
    def producers(self) -> list[Producer]:
        """Everything that owes this run an execution: the sources, then the actions in the order they go."""
        actions = [*(f"page:{recipe['name']}" for recipe in self.pages), *self.actions]
        return [Producer("source", name) for name in self.sources] + [Producer("action", name) for name in actions]


class Message:
    """What the child sends."""


@dataclass(frozen=True)
class Started(Message):
    producer: Producer


@dataclass(frozen=True)
class Found(Message):
    """Findings that are normalised, in scope, and not reported by this producer before."""

    producer: Producer
    findings: Sequence[Finding]


@dataclass(frozen=True)
class Resolved(Message):
    resolutions: Sequence[Resolution]


@dataclass(frozen=True)
class Finished(Message):
    """How one execution went."""

    producer: Producer
    status: Status
    duration_ms: float
    stop_reason: str | None = None
    error_type: str | None = None
    # One plain sentence for the operator, free of secrets.
    detail: str = ""
    # Values that the pipeline turned down, counted by reason.
    rejected: Mapping[str, int] = field(default_factory=dict)
    # Seconds until the provider is worth asking again, where that is known.
    retry_after: float | None = None


@dataclass(frozen=True)
class Happened(Message):
    """A step for the run's event log, such as `request.failed` or `page.fetched`."""

    type: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class PermitRequest(Message):
    """Asks to make one request to `provider`: a source's name, or `host:<name>` for a watched site."""

    ticket: int
    provider: str
    # None is unlimited. The child still asks, since a provider that keeps failing is left alone for a while.
    rate: Allowance


@dataclass(frozen=True)
class Permit:
    """Go ahead after `wait` seconds or, with a `refusal`, do not ask again for that long."""

    ticket: int
    wait: float = 0.0
    refusal: Refusal | None = None


@dataclass(frozen=True)
class RequestReport(Message):
    """How one permitted request went, for the provider's pacing and health.

    `failed` is a fault of the provider as a whole (unreachable, too slow, 5xx), never one of this target or key.
    """

    provider: str
    outcome: Literal["answered", "throttled", "failed"]
    latency_ms: float
    http_status: int | None = None
    retry_after: float | None = None


@dataclass(frozen=True)
class Checkpointed(Message):
    """A finished piece of an action's work, handed back in `Job.checkpoints` if the run is retried."""

    producer: Producer
    data: Mapping[str, Any]


@dataclass(frozen=True)
class PageCaptured(Message):
    """A page's HTML, kept so that one on which a recipe broke can be read beside the last that worked."""

    recipe: str
    url: str
    html: str
    worked: bool


@dataclass(frozen=True)
class ScreenshotTaken(Message):
    hostname: str
    url: str
    png: bytes


@dataclass(frozen=True)
class RegistryAnswered(Message):
    """What was learnt about a domain's registration, kept so that other runs need not ask."""

    name: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Done(Message):
    """The child's last word. A pipe that closes without it means that the child died."""
