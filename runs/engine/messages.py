"""What a worker and its child say to each other over their pipe.

The worker sends one `Job`, and after that only a `Permit` for each `PermitRequest`. Everything else goes
from the child to the worker, which stores it in the order received.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from runs.engine.config import EngineConfig

Activity = Literal["P0", "P1", "P2"]
Status = Literal["completed", "partial", "rate-limited", "failed", "skipped"]


class Producer(NamedTuple):
    """A source (`crtsh`) or an action (`dns-resolve`, `page:offices`)."""

    kind: Literal["source", "action"]
    name: str


class Finding(NamedTuple):
    type: str
    value: str
    details: dict[str, Any] | None = None


class Rate(NamedTuple):
    """An allowance: so many requests in any period of so many seconds."""

    requests: int
    seconds: float


class Resolution(NamedTuple):
    """What DNS said about one name. `error` means that it said nothing either way."""

    name: str
    status: Literal["resolved", "nxdomain", "no-data", "error"]
    a: tuple[str, ...] = ()
    aaaa: tuple[str, ...] = ()
    cname: tuple[str, ...] = ()
    wildcard: bool = False
    dangling: bool = False


@dataclass(frozen=True, kw_only=True)
class Job:
    """One run, as the child needs to know it."""

    run_id: str
    target: str
    config: EngineConfig
    sources: Sequence[str] = ()
    limit: int = 500
    start: int = 0
    source_workers: int = 3
    deadline_seconds: int | None = 1800
    no_hosts: bool = False
    proxies: bool = False
    dns_resolve: bool = False
    dns_lookup: bool = False
    dns_brute: bool = False
    dns_resolvers: Sequence[str] = ()
    screenshot: bool = False
    # Only the recipes that apply to this target, as plain data.
    pages: Sequence[Mapping[str, Any]] = ()
    # Names that earlier runs found. dns-resolve checks them again, because only DNS can say that a name
    # which the sources have dropped still exists.
    known_hostnames: Sequence[str] = ()
    # Names that dns-brute found earlier. It reports them while they resolve, or a new wildcard or another list of
    # labels would make them gone.
    guessed_hostnames: Sequence[str] = ()
    # For a retry: what the earlier run found, as input for the actions, and each action's checkpoints.
    carried_findings: Sequence[Finding] = ()
    checkpoints: Mapping[str, Sequence[Mapping[str, Any]]] = field(default_factory=dict)

    @property
    def producers(self) -> list[Producer]:
        """Everything that owes this run an execution: the sources, then the actions in the order they go."""
        actions = [f"page:{recipe['name']}" for recipe in self.pages]
        switches = {
            "dns-brute": self.dns_brute,
            "dns-resolve": self.dns_resolve,
            "dns-lookup": self.dns_lookup,
            "screenshot": self.screenshot,
        }
        actions += [name for name, is_on in switches.items() if is_on]
        return [Producer("source", name) for name in self.sources] + [Producer("action", name) for name in actions]


@dataclass(frozen=True)
class Started:
    producer: Producer


@dataclass(frozen=True)
class Found:
    """Findings that are normalised, in scope, and not reported by this producer before."""

    producer: Producer
    findings: Sequence[Finding]


@dataclass(frozen=True)
class Resolved:
    resolutions: Sequence[Resolution]


@dataclass(frozen=True)
class Finished:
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
class Happened:
    """A step for the run's event log, such as `request.failed` or `page.fetched`."""

    type: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class PermitRequest:
    """Asks to make one request to `provider`: a source's name, or `host:<name>` for a watched site."""

    ticket: int
    provider: str
    # None is unlimited. The child still asks, since a provider that keeps failing is left alone for a while.
    rate: Rate | None


@dataclass(frozen=True)
class Permit:
    """Go ahead after `wait` seconds or, with a `refusal`, do not ask again for that long."""

    ticket: int
    wait: float = 0.0
    refusal: Literal["allowance", "provider-throttled", "provider-failing"] | None = None


@dataclass(frozen=True)
class RequestReport:
    """How one permitted request went, for the provider's pacing and health.

    `failed` is a fault of the provider as a whole (unreachable, too slow, 5xx), never one of this target or key.
    """

    provider: str
    outcome: Literal["answered", "throttled", "failed"]
    latency_ms: float
    http_status: int | None = None
    retry_after: float | None = None


@dataclass(frozen=True)
class Checkpointed:
    """A finished piece of an action's work, handed back in `Job.checkpoints` if the run is retried."""

    producer: Producer
    data: Mapping[str, Any]


@dataclass(frozen=True)
class PageCaptured:
    """A page's HTML, kept so that one on which a recipe broke can be read beside the last that worked."""

    recipe: str
    url: str
    html: str
    worked: bool


@dataclass(frozen=True)
class ScreenshotTaken:
    hostname: str
    url: str
    png: bytes


@dataclass(frozen=True)
class Done:
    """The child's last word. A pipe that closes without it means that the child died."""


Message = (
    Started
    | Found
    | Resolved
    | Finished
    | Happened
    | PermitRequest
    | RequestReport
    | Checkpointed
    | PageCaptured
    | ScreenshotTaken
    | Done
)
