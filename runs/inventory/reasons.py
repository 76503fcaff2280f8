"""Each change's reason, in words."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from harvestview.lib.messages import listed
from runs.inventory.state import Details


def new(finders: Iterable[str]) -> str:
    return f"first reported by {joined(finders)}"


def late(finders: Iterable[str], sampled: bool) -> str:
    caveat = ", which gives a random sample" if sampled else " on reading further than before"
    return f"{new(finders)}{caveat}, so it may be old"


def late_address() -> str:
    return "the address of a hostname that was found late, so it may be old"


def new_after_all(finders: Iterable[str]) -> str:
    return f"reported by {joined(finders)}, whose earlier complete answers lacked it"


def dated(finders: Iterable[str], date: int) -> str:
    day = datetime.fromtimestamp(date, UTC).date()
    return f"reported by {joined(finders)} and dated {day}, after the target's first run"


def missing(witnesses: Iterable[str], answers: int) -> str:
    possessives = joined(f"{name}'s" for name in witnesses)
    return f"missing from {possessives} last {answers} complete answers"


def withdrawn(checks: int) -> str:
    return f"used to resolve, and DNS answered NXDOMAIN or gave no address in its last {checks} checks"


def returned(witnesses: Iterable[str]) -> str:
    return f"reported again by {joined(witnesses)}"


def resolves_again() -> str:
    return "resolves in DNS again"


def started_resolving(answer: str, through_wildcard: bool) -> str:
    before = "resolved only through a wildcard" if through_wildcard else "did not resolve"
    return f"it {before}, and now {f'points to {answer}' if answer else 'does'}"


def dangles(alias: str | None, is_dangling: bool) -> str:
    return f"its CNAME {alias} {'now leads to a name that does not exist' if is_dangling else 'no longer dangles'}"


def moved(old: Sequence[str], new: Sequence[str]) -> str:
    return f"it moved from {joined(old)} to {joined(new)}"


def records(types: Iterable[str]) -> str:
    return f"its {joined(types)} records changed"


def cname(old: str | None, new: str | None) -> str:
    if old and new:
        return f"its CNAME changed from {old} to {new}"
    return f"it now has the CNAME {new}" if new else f"it no longer has the CNAME {old}"


def fields(old: Details, new: Details) -> str:
    names = [name for name in {*old, *new} if name not in old or name not in new or old[name] != new[name]]
    return f"its {'fields' if len(names) > 1 else 'field'} {joined(names)} changed"


def site_appeared(status: int) -> str:
    return f"it had no web site, and now answers with HTTP status {status}"


def site_opened(old: int, new: int) -> str:
    return f"its web site turned visitors away with HTTP status {old}, and now answers with {new}"


def ports_listed(ports: list[str]) -> str:
    return f"Shodan newly lists the open port{'s' * (len(ports) > 1)} {listed(ports, 10)}"


def registrar(domain: str, old: str, new: str) -> str:
    return f"the registrar of {domain} changed from {old} to {new}"


def unlocked(domain: str) -> str:
    return f"{domain} is no longer locked against transfer"


def days_until(end: datetime, now: datetime) -> str:
    """In words that are still true when they are read a week later."""
    days = (end - now).days
    return f"{days if days > 1 else 'less than two'} days after it was last checked"


def joined(names: Iterable[str]) -> str:
    *others, last = sorted(names)
    return f"{', '.join(others)} and {last}" if others else last
