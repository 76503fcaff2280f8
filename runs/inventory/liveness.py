"""What DNS last said of a hostname. It lapses with time alone, so read it through this module."""

from datetime import UTC, datetime

from django.db import models
from django.db.models import Case, F, Q, Value, When
from django.utils import timezone

from runs.inventory.state import LAPSE_SECONDS, Dns


class Liveness(models.TextChoices):
    LIVE = "live", "live"
    WILDCARD = "wildcard", "wildcard"
    DANGLING = "dangling", "dangling"
    DEAD = "dead", "dead"
    UNCHECKED = "unchecked", "unchecked"


def of(dns: Dns | None) -> Liveness:
    """At the time of the check."""
    if dns is None:
        return Liveness.UNCHECKED
    if dns.status != "resolved":
        return Liveness.DEAD
    if dns.wildcard:
        return Liveness.WILDCARD
    if dns.dangling:
        return Liveness.DANGLING
    # A name that only dns-brute has seen resolve has neither, because that stores no answers.
    return Liveness.DEAD if dns.cname and not dns.addresses else Liveness.LIVE


def oldest_check() -> int:
    """The time of the oldest check that still counts, in seconds."""
    return int(timezone.now().timestamp()) - LAPSE_SECONDS


def _lapsed() -> Q:
    oldest = oldest_check()
    is_as_stored = ~Q(checked_at=F("as_of")) | Q(latest_at__lt=datetime.fromtimestamp(oldest, UTC))
    return Q(checked_at__lt=oldest) & is_as_stored


def matches(*wanted: str) -> Q:
    """For filtering assets by their liveness at present."""
    lapsed = _lapsed()
    return Q(liveness__in=wanted) | lapsed if Liveness.UNCHECKED in wanted else Q(liveness__in=wanted) & ~lapsed


def counts() -> dict[str, Case]:
    """For annotating or summing over targets: how many hostnames that are not gone have each liveness at present.

    The counts are those of the target's latest run, until its latest DNS check lapses as well.
    """
    lapsed, columns = Q(resolved_at__lt=oldest_check()), {each.value: F(f"hostnames_{each}") for each in Liveness}
    everything = sum(columns.values(), Value(0))
    return {
        name: Case(When(lapsed, then=everything if name == Liveness.UNCHECKED else Value(0)), default=column)
        for name, column in columns.items()
    }
