"""What a DNS check makes of what was known about a name, and which differences are worth telling."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from runs.engine.messages import Resolution
from runs.inventory import reasons
from runs.inventory.state import DAY, ENOUGH_MISSES, Difference, Dns, Observation, TargetState, combined

# A name that has had this many sets of addresses in this time rotates them, so another set is no move.
_ROTATING_SETS = 3
RECENT_SECONDS = 30 * DAY

_LONGEST_PAUSE = 30 * DAY
# Runs do not end at the same second each day.
_EARLY_BY = 60 * 60

_RECORD_TYPES = ("NS", "MX", "CAA", "SPF", "DMARC")

_Fields = Mapping[str, str | None]
_NOTHING: _Fields = {"DNS": "does not resolve"}


class OwnAnswer(NamedTuple):
    """What a name resolved to by itself."""

    addresses: Sequence[str]
    # Only its own CNAME: the rest of a chain belongs to others, and content networks change it all day.
    alias: str | None
    dangling: bool
    at: int


def _answer(dns: Dns) -> OwnAnswer:
    return OwnAnswer(dns.addresses, next(iter(dns.cname), None), dns.dangling, dns.at)


def _last_own(dns: Dns) -> OwnAnswer | None:
    if dns.last_own:
        return OwnAnswer(*dns.last_own)
    return _answer(dns) if dns.has_resolved and not dns.wildcard and (dns.addresses or dns.cname) else None


def after_check(before: Dns | None, check: Resolution, now: int) -> Dns:
    before = before or Dns(0, "")
    own, resolves = _last_own(before), check.status == "resolved"
    addresses = [*sorted(check.a), *sorted(check.aaaa)] if resolves else before.addresses
    cname = list(check.cname) if resolves else before.cname
    dns = Dns(now, check.status, addresses, cname, check.wildcard, check.dangling)
    if dns.resolves_by_itself:
        steady = min(before.steady + 1, 2) if own and own.addresses == addresses else 0
        earlier = [*before.earlier, *([[own.addresses, own.at]] if own and not own.alias else [])]
        earlier = [each for each in earlier if each[0] != addresses and now - each[1] <= RECENT_SECONDS]
        return dns._replace(has_resolved=True, steady=steady, earlier=earlier[1 - _ROTATING_SETS :])
    nxdomains = 0 if resolves else min(before.nxdomains + 1, ENOUGH_MISSES)
    return dns._replace(
        has_resolved=before.has_resolved,
        nxdomains=nxdomains,
        misses=min(before.misses + 1, ENOUGH_MISSES),
        withdrawn=before.withdrawn or (before.has_resolved and nxdomains == ENOUGH_MISSES),
        last_own=own and list(own),
        steady=before.steady,
        earlier=before.earlier,
        gone_at=before.gone_at,
    )


def after_guess(before: Dns, now: int) -> Dns:
    """dns-brute stores no resolutions, but it reports only names that resolve."""
    own = _last_own(before)
    return Dns(now, "resolved", has_resolved=True, last_own=own and list(own))


def is_live(check: Resolution) -> bool:
    return check.status == "resolved" and bool(check.a or check.aaaa) and not check.wildcard


def is_due(dns: Dns, now: int) -> bool:
    """A gone name waits a quarter of the time that it has been gone before it is checked again."""
    if not dns.gone_at:
        return True
    return now - dns.at + _EARLY_BY >= min((dns.at - dns.gone_at) // 4, _LONGEST_PAUSE)


def difference(before: Dns | None, after: Dns | None) -> Difference | None:
    """A first check is a baseline. Later ones are held against the name's last own answer, whatever came between."""
    if before is None or after is None or after is before or not after.resolves_by_itself:
        return None
    old, new = _last_own(before), _answer(after)
    if old is None:
        return None if before.resolves_by_itself else _start(before, after)
    if not (new.addresses or new.alias):
        return None
    if old.alias != new.alias:
        reason = reasons.cname(old.alias, new.alias)
        if not (old.dangling or new.dangling):
            return _difference(reason, {"CNAME": old.alias}, {"CNAME": new.alias})
        return _difference(reason + ", which dangles" * new.dangling, _fields(old), _fields(new))
    if old.dangling != new.dangling:
        return _difference(reasons.dangles(new.alias, new.dangling), _fields(old), _fields(new))
    if not new.alias and _has_moved(before, old, new):
        return _difference(reasons.moved(old.addresses, new.addresses), _fields(old), _fields(new))
    return None


def _start(before: Dns, after: Dns) -> Difference | None:
    """Of a name that has had no answer of its own."""
    old, new = _answer(before), _answer(after)
    # If it answers as it did through the wildcard, it was there all along and could not be told apart.
    if old.alias == new.alias and (new.alias or set(old.addresses) & set(new.addresses)):
        return None
    reason = reasons.started_resolving(new.alias or ", ".join(new.addresses), before.wildcard)
    was = _fields(old) | {"DNS": "resolves through a wildcard"} if before.wildcard else _NOTHING
    return _difference(reason + ", which dangles" * new.dangling, was, _fields(new))


def _has_moved(before: Dns, old: OwnAnswer, new: OwnAnswer) -> bool:
    recent = [old.addresses, *(addresses for addresses, at in before.earlier if new.at - at <= RECENT_SECONDS)]
    # Several addresses may be a draw from a content network's pool, and two draws can be alike by chance.
    stood_still = before.steady >= (2 if sum(":" not in address for address in old.addresses) > 1 else 1)
    return stood_still and len(recent) < _ROTATING_SETS and all(map(set(new.addresses).isdisjoint, recent))


def _fields(answer: OwnAnswer) -> dict[str, str | None]:
    state = "dangles" if answer.dangling else "resolves"
    return {"DNS": state, "CNAME": answer.alias, "Addresses": ", ".join(answer.addresses) or None}


def _difference(reason: str, old: _Fields, new: _Fields) -> Difference:
    names = [name for name in {**old, **new} if old.get(name) or new.get(name)]
    return Difference(reason, *({"fields": {name: side.get(name) for name in names}} for side in (old, new)))


def follow_target(before: TargetState, observation: Observation) -> tuple[TargetState, Difference | None]:
    """The target's own addresses and records. Whatever differs in one run is one change."""
    if observation.is_from_a_file:
        return before, None
    after = before._replace(first_run_at=before.first_run_at or observation.now)
    if check := observation.check_of(observation.target):
        after = after._replace(dns=after_check(before.dns, check, observation.now))
    if (row := observation.resolutions.get(observation.target)) and row.records:
        records = {name: sorted(values) for name, values in row.records.items() if name in _RECORD_TYPES}
        blank = row.status != "resolved" and not any(records.values())
        # That everything has vanished at once is believed only the second time, as it is of any name.
        believed = {**records, **before.records} if blank and not before.blank else {**before.records, **records}
        after = after._replace(records=believed, blank=blank)

    return after, combined(_of_addresses(before.dns, after.dns), _of_records(before, after))


def _of_addresses(before: Dns | None, after: Dns | None) -> Difference | None:
    """The target is no asset, so it is `changed` where a hostname would be gone or returned."""
    if before and after and before.withdrawn != after.withdrawn and (own := _last_own(after)):
        if after.withdrawn:
            return _difference(reasons.withdrawn(ENOUGH_MISSES), _fields(own), _NOTHING)
        return _difference(reasons.resolves_again(), _NOTHING, _fields(own))
    return difference(before, after)


def _of_records(before: TargetState, after: TargetState) -> Difference | None:
    if not (types := sorted(name for name, values in before.records.items() if values != after.records[name])):
        return None
    old, new = ({name: ", ".join(side.records[name]) or None for name in types} for side in (before, after))
    return _difference(reasons.records(types), old, new)
