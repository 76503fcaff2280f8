"""The plain values that the rule works on: what is known about a target, and what one run observed."""

from collections.abc import Mapping, Sequence, Set
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from runs.engine.messages import EVERY_TYPE, Resolution

Key = tuple[str, str]  # an asset's type and value
Details = Mapping[str, Any]

# The edition of a sighting that came from a file. No producer has it, so such a sighting never testifies.
IMPORTED = -1
LAPSE_SECONDS = 90 * 24 * 60 * 60


class State(StrEnum):
    PRESENT = "present"
    UNCONFIRMED = "unconfirmed"
    GONE = "gone"


class Kind(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    GONE = "gone"
    RETURNED = "returned"


class ProducerState(NamedTuple):
    """What one source or action has told us about a target so far. Times are seconds since the epoch."""

    fingerprint: str = ""
    # Goes up when the fingerprint changes, which leaves the earlier sightings without a witness.
    edition: int = 0
    baselines: Sequence[str] = ()
    witness_of: Sequence[str] = ()
    complete_at: int = 0
    latest_run: str = ""
    # The last few runs in which it was cut short, and which a retry may therefore take up.
    cut_short_in: Sequence[str] = ()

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


class Dns(NamedTuple):
    """A hostname's latest check that had an answer."""

    at: int
    status: str
    addresses: Sequence[str] = ()
    cname: Sequence[str] = ()
    wildcard: bool = False
    dangling: bool = False
    has_resolved: bool = False
    nxdomains: int = 0
    # It used to resolve, had two NXDOMAINs in a row, and has not resolved since.
    withdrawn: bool = False


class KnownAsset(NamedTuple):
    state: str
    first_seen: datetime
    last_seen: datetime
    sightings: Mapping[str, Sighting]
    details: Details | None = None
    dns: Dns | None = None


class Inventory(NamedTuple):
    producers: Mapping[str, ProducerState]
    assets: Mapping[Key, KnownAsset]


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
    # Where `found` is only a slice of the answer: whether the whole has any findings.
    found_elsewhere: bool = False

    @property
    def has_findings(self) -> bool:
        return bool(self.found) or self.found_elsewhere


class Observation(NamedTuple):
    """One finished run."""

    run_id: str
    at: datetime
    answers: Sequence[Answer]
    details: Mapping[Key, Details] = {}
    resolutions: Mapping[str, Resolution] = {}
    narrowed: bool = False
    imported: bool = False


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
