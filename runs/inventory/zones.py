"""A target's current zone, and which of its hostnames that accounts for.

`Asset.in_zone` follows from the zone's run alone. Pruning therefore keeps that run, and no checkpoint holds the column.
"""

from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from harvestview.lib.bulk import update_rows
from runs.inventory.models import Asset
from runs.models import Finding, Run

# The type of finding for what is no hostname. Its value is an owner and a type, such as "*.example.com CNAME".
RECORD = "zone-record"
DELEGATING = ("NS", "DNAME")
# A wildcard that has only these makes no name resolve.
_WITHOUT_ADDRESS = ("MX", "TXT", "SPF", "CAA", "SRV", "RRSIG", "NSEC")


class Zone(NamedTuple):
    hostnames: Set[str]
    wildcards: Set[str]
    delegations: Set[str]
    # Every owner, and those that exist because one lies beneath them.
    owners: Set[str]
    nodes: Set[str]

    @classmethod
    def of(cls, hostnames: Set[str], records: Iterable[tuple[str, str]]) -> Self:
        records = list(records)
        owners = {*hostnames, *(owner for owner, _ in records)}
        wildcards = {owner for owner, kind in records if owner.startswith("*.") and kind not in _WITHOUT_ADDRESS}
        delegations = {owner for owner, kind in records if kind in DELEGATING}
        return cls(hostnames, wildcards, delegations, owners, {name for each in owners for name in _upwards(each)})

    def accounts_for(self, name: str) -> bool:
        if name in self.owners or not self.delegations.isdisjoint(_upwards(name)):
            return True
        # Only the wildcard beneath the nearest name that exists can answer (RFC 4592).
        nearest = next((each for each in _upwards(name) if each in self.nodes), name)
        return nearest != name and f"*.{nearest}" in self.wildcards


def _upwards(name: str) -> Iterator[str]:
    while name:
        yield name
        name = name.partition(".")[2]


def _uploads() -> QuerySet[Run]:
    return Run.objects.filter(origin=Run.Origin.IMPORTED, template__options__contents=Run.Contents.ZONE.value)


def current(target: str) -> Run | None:
    taken_in = _uploads().filter(target=target, inventory_position__isnull=False)
    return taken_in.select_related("template").order_by("-inventory_position").first()


def is_current() -> Exists:
    """Of a run, in a query."""
    later = _uploads().filter(target=OuterRef("target"), inventory_position__gt=OuterRef("inventory_position"))
    return Exists(_uploads().filter(~Exists(later), id=OuterRef("id")))


def read(run_id: UUID) -> Zone:
    rows = list(Finding.objects.filter(run=run_id).order_by().values_list("type", "value"))
    records = (value.partition(" ")[::2] for kind, value in rows if kind == RECORD)
    return Zone.of({value for kind, value in rows if kind == "hostname"}, records)


def mark_assets(target: str, run_id: str, *, all_of_them: bool) -> None:
    """Sets `in_zone` by the zone of that run, if there is one. Otherwise only new hostnames need it."""
    hostnames = Asset.objects.filter(target=target, type="hostname")
    waiting = hostnames if all_of_them else hostnames.filter(in_zone=None)
    if not run_id:
        hostnames.filter(in_zone__isnull=False).update(in_zone=None)
    elif rows := list(waiting.values_list("id", "value", "in_zone")):
        zone = read(UUID(run_id))
        marks = ((asset_id, zone.accounts_for(name), old) for asset_id, name, old in rows)
        update_rows(Asset, ["in_zone"], [(asset_id, new) for asset_id, new, old in marks if new != old])
