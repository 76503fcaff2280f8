"""What a check is, what it is shown, and what it can conclude."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from ipaddress import IPv4Network, IPv6Network
from typing import NamedTuple

from django.db import models

from runs.engine.messages import Resolution
from runs.inventory.state import Details


class Severity(models.IntegerChoices):
    """The worst is the lowest, so that it sorts first."""

    CRITICAL = 1, "critical"
    HIGH = 2, "high"
    MEDIUM = 3, "medium"
    LOW = 4, "low"


class Evidence(NamedTuple):
    """What one run learnt about one subject. Whatever it did not learn is None."""

    subject: str
    # When the run ended. A check never reads the clock, or a rebuild would judge differently.
    at: datetime
    dns: Resolution | None = None
    # The details of its findings of these types.
    site: Details | None = None
    takeover: Details | None = None
    registration: Details | None = None
    # The checks that it was failing before this run, each with its `Fails.basis`.
    failing: Mapping[str, str] = {}
    allowed_networks: Sequence[IPv4Network | IPv6Network] = ()
    # Checks in a row, with this one, in which DNS failed for it and answered for others.
    dns_errors: int = 0
    # The rest is given only for the target.
    has_resolved: bool = False
    registry_has_answered: bool = False
    # Runs in a row, with this one, in which no source gave a usable answer.
    unanswered_runs: int | None = None

    @property
    def answer(self) -> Resolution | None:
        return self.dns if self.dns and self.dns.status != "error" else None

    @property
    def records(self) -> Mapping[str, Sequence[str]]:
        return (self.dns and self.dns.records) or {}


class Fails(NamedTuple):
    evidence: str
    # If it is not the check's usual one.
    severity: Severity | None = None
    # What showed it, where only the same kind of evidence can show it to be fixed.
    basis: str = ""


class Passes(NamedTuple):
    evidence: str


class GivesWay(NamedTuple):
    """Nothing is fixed, but a problem of this check says it better."""

    check: str


# None means that the check could not be made, which neither opens nor resolves anything.
Verdict = Fails | Passes | GivesWay | None


@dataclass(frozen=True, kw_only=True)
class Check:
    name: str
    severity: Severity
    title: str
    remedy: str
    judge: Callable[[Evidence], Verdict]


def check(*, severity: Severity, title: str, remedy: str) -> Callable[[Callable[[Evidence], Verdict]], Check]:
    """Declares a function as the check of the same name."""
    return lambda judge: Check(
        name=judge.__name__.replace("_", "-"), severity=severity, title=title, remedy=remedy, judge=judge
    )
