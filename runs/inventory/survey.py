"""The few facts about a whole run on which the fate of a single asset depends."""

from collections.abc import Iterable
from operator import add
from typing import NamedTuple

from runs.inventory import doubt
from runs.inventory.state import (
    DNS_RECURSIVE,
    DNS_RESOLVE,
    LAPSE_SECONDS,
    Arrival,
    Dns,
    Inventory,
    Observation,
    State,
    strongest,
)
from runs.inventory.testimony import Testimony


class Survey(NamedTuple):
    """Plain data, so that it can be stored while a run is taken in by slices."""

    # A `doubt.Overlap` for each answer.
    overlaps: dict[str, list[int]]
    # The addresses that are not new, because only old names have them and this is those names' first check.
    addresses: dict[str, str]
    # The last addresses of names that DNS gave no answer for.
    unchecked: list[str]
    # The hostnames beneath which dns-recursive has not searched before, each with its arrival.
    unsearched: dict[str, str] = {}


def take(parts: Iterable[tuple[Inventory, Observation]]) -> Survey:
    """Takes the inventory before a run, and the run: either whole, or slice by slice."""
    overlaps: dict[str, list[int]] = {}
    addresses: dict[str, str] = {}
    unchecked: set[str] = set()
    unsearched: dict[str, str] = {}
    for known, observation in parts:
        for answer in observation.answers:
            so_far = overlaps.get(answer.name, doubt.Overlap())
            overlaps[answer.name] = list(map(add, so_far, doubt.overlap(known, answer)))
        # Its first answer is a baseline throughout, and misses nothing.
        if DNS_RESOLVE in known.producers:
            for address, arrival in _address_arrivals(known, observation):
                addresses[address] = strongest(arrival, addresses.get(address, arrival))
            unchecked.update(_unchecked_addresses(known, observation))
        unsearched.update(_unsearched(known, observation))
    old = {address: str(arrival) for address, arrival in addresses.items() if arrival != Arrival.NEW}
    return Survey(overlaps, old, sorted(unchecked), unsearched)


def _unsearched(known: Inventory, observation: Observation) -> Iterable[tuple[str, str]]:
    producer = known.producers.get(DNS_RECURSIVE)
    if not (producer and any(answer.name == DNS_RECURSIVE for answer in observation.answers)):
        return
    testimony = Testimony(known, observation, {})
    for key in testimony.reporters:
        asset = known.assets.get(key)
        if key[0] == "hostname" and not (asset and int(asset.first_seen.timestamp()) <= producer.complete_at):
            yield key[1], testimony.arrival(key, asset, {})[0]


def _address_arrivals(known: Inventory, observation: Observation) -> Iterable[tuple[str, str]]:
    testimony = None
    for name, check in observation.resolutions.items():
        asset = known.assets.get(("hostname", name))
        if name == observation.target:
            arrival: str = Arrival.NEW if known.itself.dns else Arrival.BASELINE
        elif asset and asset.dns:
            arrival = Arrival.NEW
        else:
            testimony = testimony or Testimony(known, observation, {})
            arrival, _ = testimony.arrival(("hostname", name), asset, {})
        yield from ((address, arrival) for address in (*check.a, *check.aaaa))


def _unchecked_addresses(known: Inventory, observation: Observation) -> Iterable[str]:
    names: dict[str, Dns | None] = {key[1]: each.dns for key, each in known.assets.items() if each.state != State.GONE}
    for name, dns in (names | {observation.target: known.itself.dns}).items():
        if dns and not dns.withdrawn and observation.now - dns.at <= LAPSE_SECONDS and not observation.check_of(name):
            yield from dns.addresses
