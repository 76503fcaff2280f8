"""What a registry's answer makes of what was known about a domain, and which differences are worth telling."""

from runs.inventory import reasons
from runs.inventory.state import Details, Difference

_REGISTRAR, _LOCK = "Registrar", "Transfer lock"


def after_answer(before: Details | None, answer: Details) -> Details:
    """The finding's details. A registry may leave anything out, and `last_known` then keeps what it said before."""
    known = {**_known(before), **_known(answer)}
    return answer if known == _known(answer) else {**answer, "last_known": known}


def _known(details: Details | None) -> dict[str, str]:
    if not details or "last_known" in details:
        return details["last_known"] if details else {}
    known = {_REGISTRAR: details["registrar"]} if details.get("registrar") else {}
    if statuses := details.get("statuses"):
        known[_LOCK] = "on" if any(status.endswith("transfer prohibited") for status in statuses) else "off"
    return known


def difference(domain: str, before: Details | None, after: Details) -> Difference | None:
    old, new, said = _known(before), _known(after), {}
    if _REGISTRAR in old and _letters(old[_REGISTRAR]) != _letters(new[_REGISTRAR]):
        said[_REGISTRAR] = reasons.registrar(domain, old[_REGISTRAR], new[_REGISTRAR])
    if (old.get(_LOCK), new.get(_LOCK)) == ("on", "off"):
        said[_LOCK] = reasons.unlocked(domain)
    sides = ({"fields": {name: side[name] for name in said}} for side in (old, new))
    return Difference("; ".join(said.values()), *sides) if said else None


def _letters(name: str) -> str:
    """So that `Example, Inc.` and `EXAMPLE INC` are one registrar."""
    return "".join(filter(str.isalnum, name.casefold()))
