"""The plain values that the rule works on: what is known about a target, and what one run observed."""

from collections.abc import Mapping, Sequence, Set
from datetime import datetime
from enum import StrEnum
from ipaddress import IPv4Network, IPv6Network
from typing import Any, NamedTuple

from runs.engine.messages import EVERY_TYPE, Resolution

Key = tuple[str, str]  # an asset's type and value
Details = Mapping[str, Any]

# The edition of a sighting that came from a file. No producer has it, so such a sighting never testifies.
IMPORTED = -1
DNS_BRUTE = "dns-brute"
DNS_RECURSIVE = "dns-recursive"
DNS_RESOLVE = "dns-resolve"
ZONE = "zone"
WEB = "web"
SHODAN = "shodan-action"

DAY = 24 * 60 * 60
LAPSE_SECONDS = 90 * DAY
ENOUGH_MISSES = 2


class State(StrEnum):
    PRESENT = "present"
    UNCONFIRMED = "unconfirmed"
    GONE = "gone"


class Kind(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    GONE = "gone"
    RETURNED = "returned"
    LATE = "late"


# Those that are listed, counted and alerted on without being asked for.
DEFAULT_KINDS = (Kind.NEW, Kind.CHANGED, Kind.GONE, Kind.RETURNED)


class Arrival(StrEnum):
    """How an asset came to be known. Where its finders disagree, the last of these wins."""

    BASELINE = "baseline"
    LATE = "late"
    NEW = "new"


_ARRIVALS: list[str] = list(Arrival)


def strongest(*arrivals: str) -> str:
    return max(arrivals, key=_ARRIVALS.index, default=Arrival.BASELINE)


class ProducerState(NamedTuple):
    """What one source or action has told us about a target so far. Times are seconds since the epoch."""

    fingerprint: str = ""
    # Goes up when the fingerprint changes, which leaves the earlier sightings without a witness.
    edition: int = 0
    # The kinds of answer that it has given: "findings" and "complete", and each after "narrowed " for such a run.
    baselines: Sequence[str] = ()
    witness_of: Sequence[str] = ()
    complete_at: int = 0
    latest_run: str = ""
    # The last few runs in which it was cut short, and which a retry may therefore take up.
    cut_short_in: Sequence[str] = ()
    # While its answers are in doubt: when the first of them came, and how many values that had.
    doubted_since: int = 0
    doubted_size: int = 0
    # False while it may have values that only version 1.0.0 has read.
    read_afresh: bool = False

    def is_witness(self, asset_type: str, sighting: "Sighting") -> bool:
        return self.edition == sighting.edition and (EVERY_TYPE in self.witness_of or asset_type in self.witness_of)

    def has_lapsed(self, sighting: "Sighting", now: int) -> bool:
        """One that is always capped still counts for the assets that it goes on reporting."""
        return now - max(self.complete_at, sighting.at) > LAPSE_SECONDS


class Sighting(NamedTuple):
    """When a source or action last reported an asset, and how many of its complete answers have lacked it since."""

    at: int
    edition: int
    misses: int = 0
    # It was not in the last trusted answer, but in a later one that was cut short or doubted.
    provisional: bool = False


class Dns(NamedTuple):
    """A hostname's latest check that had an answer."""

    at: int
    status: str
    addresses: Sequence[str] = ()
    cname: Sequence[str] = ()
    wildcard: bool = False
    dangling: bool = False
    # By itself, and not through a wildcard.
    has_resolved: bool = False
    # Checks in a row that gave NXDOMAIN or no data, and checks in a row that gave either or only a wildcard's answer.
    nxdomains: int = 0
    misses: int = 0
    # It used to resolve, had enough `nxdomains`, and has not resolved by itself since.
    withdrawn: bool = False
    # Its last `dns.OwnAnswer`, if the latest check gave none.
    last_own: Sequence[Any] | None = None
    # How many own answers in a row, up to two, have repeated the addresses of the one before.
    steady: int = 0
    # The sets of addresses that it had before, oldest first, each with the time at which it was last seen.
    earlier: Sequence[Sequence[Any]] = ()
    # While it is gone: since when.
    gone_at: int = 0

    @property
    def resolves_by_itself(self) -> bool:
        return self.status == "resolved" and not self.wildcard


class KnownAsset(NamedTuple):
    state: str
    first_seen: datetime
    last_seen: datetime
    sightings: Mapping[str, Sighting]
    details: Details | None = None
    dns: Dns | None = None
    arrival: str = Arrival.BASELINE
    # While it is late: the earliest date that a provider has given it.
    dated: int | None = None
    # Its latest `site` finding, as `sites.after_visit` gives it.
    web: Details | None = None
    # What Shodan lists at a hostname's addresses, or at an address, as `ports.after_answer` gives it.
    shodan: Details | None = None


class TargetState(NamedTuple):
    """What is known of the target itself, which is no asset."""

    first_run_at: int = 0
    dns: Dns | None = None
    # Its NS, MX, CAA, SPF and DMARC records, each from the latest check that could ask for it.
    records: Mapping[str, Sequence[str]] = {}
    # The latest check found neither an address nor any of those records.
    blank: bool = False
    web: Details | None = None
    registration: Details | None = None
    shodan: Details | None = None


class Inventory(NamedTuple):
    producers: Mapping[str, ProducerState]
    assets: Mapping[Key, KnownAsset]
    itself: TargetState = TargetState()


class Answer(NamedTuple):
    """What one source or action gave in one run."""

    name: str
    found: Set[Key]
    complete: bool
    # The types of which it lists all that it holds, or `EVERY_TYPE`.
    witness_of: Sequence[str] = ()
    sampler: bool = False
    fingerprint: str = ""
    # The run whose findings it took over, if that run left it unfinished.
    resumes: str = ""
    # Where `found` is only a slice of the answer: how many values the rest has.
    found_elsewhere: int = 0
    # A recipe left pages unread, but only those that it will leave unread every time.
    read_all_it_can: bool = False
    # A recipe met a page of which version 1.0.0 may have made something else.
    interpreted: bool = False
    # It is a zone, or another tool's output.
    uploaded: bool = False

    @property
    def size(self) -> int:
        return len(self.found) + self.found_elsewhere

    @property
    def is_recipe(self) -> bool:
        return self.name.startswith("page:")


class Observation(NamedTuple):
    """One finished run."""

    run_id: str
    at: datetime
    answers: Sequence[Answer]
    details: Mapping[Key, Details] = {}
    resolutions: Mapping[str, Resolution] = {}
    narrowed: bool = False
    imported: bool = False
    target: str = ""
    # The earliest date that a provider gave each value.
    dates: Mapping[Key, int] = {}
    # The details of the findings that are only evidence, by hostname, and those of the registrable domain.
    sites: Mapping[str, Details] = {}
    takeovers: Mapping[str, Details] = {}
    registration: tuple[str, Details] | None = None
    # Those of the `shodan-host` findings, by address. None if Shodan was not asked.
    shodan_hosts: Mapping[str, Details] | None = None
    # `HARVESTVIEW_ALLOW_NETWORKS` as it was when the run started.
    allowed_networks: Sequence[IPv4Network | IPv6Network] = ()
    # Whether any source gave a usable answer. None if it asked none, or one that might have was stopped or put off.
    sources_answered: bool | None = None
    # The sources that our own pacing put off.
    deferred: Sequence[str] = ()
    # The sources and actions that keep its evidence from being complete.
    lacking: Sequence[str] = ()
    # A retry, or a follow-up.
    is_retry: bool = False

    @property
    def is_from_a_file(self) -> bool:
        """If so, it is no check of the target."""
        return self.imported or any(answer.uploaded for answer in self.answers)

    @property
    def now(self) -> int:
        return int(self.at.timestamp())

    def check_of(self, name: str) -> Resolution | None:
        """What DNS said about a name in this run, if that counts."""
        check = self.resolutions.get(name)
        if check is None or check.status == "error" or self.imported:
            return None
        return None if self.narrowed and check.status != "resolved" else check


class Difference(NamedTuple):
    """What makes an asset `changed`: the reason, and the fields as they were and as they are."""

    reason: str
    old: Details
    new: Details


def combined(*differences: Difference | None) -> Difference | None:
    """Whatever differs about one name in one run is one change."""
    if not (parts := list(filter(None, differences))):
        return None
    old = {name: value for part in parts for name, value in part.old["fields"].items()}
    new = {name: value for part in parts for name, value in part.new["fields"].items()}
    return Difference("; ".join(part.reason for part in parts), {"fields": old}, {"fields": new})


class Announcement(NamedTuple):
    """A change, as the rule gives it."""

    kind: str
    type: str
    value: str
    reason: str
    sampled: bool = False
    old: Details | None = None
    new: Details | None = None
    live: bool = False

    def is_of(self, target: str) -> bool:
        return (self.kind, self.type, self.value) == (Kind.CHANGED, "hostname", target)
