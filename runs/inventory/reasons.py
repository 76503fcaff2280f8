"""Each change's reason, in words."""

from collections.abc import Iterable

from runs.inventory.state import Details


def new(finders: Iterable[str], sampled: bool) -> str:
    caveat = ", which gives a random sample, so it may be old" if sampled else ""
    return f"first reported by {joined(finders)}{caveat}"


def missing(witnesses: Iterable[str], answers: int) -> str:
    possessives = joined(f"{name}'s" for name in witnesses)
    return f"missing from {possessives} last {answers} complete answers"


def nxdomain(checks: int) -> str:
    return f"used to resolve, and DNS answered NXDOMAIN in its last {checks} checks"


def returned(witnesses: Iterable[str]) -> str:
    return f"reported again by {joined(witnesses)}"


def resolves(through_wildcard: bool) -> str:
    return "resolves in DNS again" + (", though only through a wildcard" if through_wildcard else "")


def cname(old: str | None, new: str | None) -> str:
    if old and new:
        return f"its CNAME changed from {old} to {new}"
    return f"it now has the CNAME {new}" if new else f"it no longer has the CNAME {old}"


def fields(old: Details, new: Details) -> str:
    names = [name for name in {*old, *new} if name not in old or name not in new or old[name] != new[name]]
    return f"its {'fields' if len(names) > 1 else 'field'} {joined(names)} changed"


def joined(names: Iterable[str]) -> str:
    *others, last = sorted(names)
    return f"{', '.join(others)} and {last}" if others else last
