"""The checks of what a name points at."""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from runs.engine.dns import services
from runs.engine.http.addresses import is_internal
from runs.engine.messages import Resolution
from runs.inventory.checks.check import Evidence, Fails, GivesWay, Passes, Severity, Verdict, check
from runs.inventory.reasons import joined

ENOUGH_ERRORS = 2


def passes(subject: str, answer: Resolution) -> Passes:
    """Says what the name is at present."""
    if pointed_at := answer.cname[:1] or sorted([*answer.a, *answer.aaaa]):
        return Passes(f"{subject} points to {joined(pointed_at)}.")
    return Passes(f"{subject} has no address or CNAME of its own.")


def _leads(subject: str, answer: Resolution) -> str:
    further = f" and on to {answer.cname[-1]}" if len(answer.cname) > 1 else ""
    return f"{subject} points to {answer.cname[0]}{further}"


@check(
    severity=Severity.CRITICAL,
    title="A stranger could take the name over",
    remedy="Delete the CNAME record, or claim what it points to yourself. If someone else may have held the name, "
    "review the cookies, sign-in redirects and certificates that trust it. In future, remove the record first.",
)
def takeover(seen: Evidence) -> Verdict:
    answer, basis = seen.answer or _as_takeover_saw_it(seen), seen.failing.get("takeover")
    if answer is None:
        return None
    if answer.dangling:
        leads, unregistered = _leads(seen.subject, answer), seen.records.get("unregistered")
        if unregistered:
            reason = f"the domain {unregistered[0]} does not exist, so anyone may be able to register it"
            return Fails(f"{leads}, and {reason}.", basis="domain")
        if service := services.claimable_service(answer.cname[-1:]):
            return Fails(f"{leads}, which does not exist. Others may be able to claim that name at {service.name}.")
        if unregistered is None and basis == "domain":
            return None
    if seen.takeover and (signs := [each for each in seen.takeover["indicators"] if each.get("scheme")]):
        reason = (
            f"the page of {signs[0]['service']} says that the name is not in use, so others may be able to claim it"
        )
        return Fails(f"{_leads(seen.subject, answer) if answer.cname else seen.subject}, and {reason}.", basis="page")
    is_page_read = seen.takeover and seen.takeover["status"] == "no-indicator"
    if basis == "page" and not is_page_read and services.services_with_a_page(answer.cname):
        return None
    fixed = passes(seen.subject, answer)
    # A name that a stranger has taken looks as healthy as one that was repaired.
    return Passes(f"{fixed.evidence} Make sure that this is yours.") if answer.cname else fixed


def _as_takeover_saw_it(seen: Evidence) -> Resolution | None:
    """The action asks DNS itself, so it needs no `dns_resolve` beside it."""
    if not seen.takeover or seen.takeover["status"] == "inconclusive":
        return None
    asked = seen.takeover["dns"][0]
    chain = tuple(asked["cname_chain"])
    dangling = bool(chain) and asked["terminal_rcode"] == "NXDOMAIN"
    return Resolution(seen.subject, "resolved", cname=chain, dangling=dangling)


@check(
    severity=Severity.HIGH,
    title="A CNAME leads nowhere",
    remedy="Delete the CNAME record, or point it at something that you hold.",
)
def dangling_cname(seen: Evidence) -> Verdict:
    if not (answer := seen.answer):
        return None
    if not answer.dangling:
        return passes(seen.subject, answer)
    if not isinstance(takeover.judge(seen), Passes):
        return GivesWay("takeover")
    evidence = f"{_leads(seen.subject, answer)}, which does not exist."
    if services.is_harmless(seen.subject, answer.cname):
        return Fails(f"{evidence} Names of this kind dangle by design, or cannot be claimed.", Severity.LOW)
    return Fails(evidence)


@check(
    severity=Severity.MEDIUM,
    title="DNS fails for the name",
    remedy="Look for a CNAME loop, broken DNSSEC, or a delegation to name servers that do not serve the zone. Remove "
    "such a delegation, because someone else may be able to create the zone there.",
)
def dns_error(seen: Evidence) -> Verdict:
    if seen.answer:
        return passes(seen.subject, seen.answer)
    if seen.dns_errors >= ENOUGH_ERRORS:
        return Fails(f"DNS failed for {seen.subject} in {seen.dns_errors} checks in a row, while others answered.")
    return None


@check(
    severity=Severity.MEDIUM,
    title="The name has a private address",
    remedy="Remove the record from public DNS, or move it to an internal zone. If the address is meant to be there, "
    "accept this problem or add its network to HARVESTVIEW_ALLOW_NETWORKS.",
)
def private_address(seen: Evidence) -> Verdict:
    if not (answer := seen.answer):
        return None
    private = [
        text
        for text in (*answer.a, *answer.aaaa)
        if (address := _if_private(text)) and not any(address in network for network in seen.allowed_networks)
    ]
    if not private:
        return passes(seen.subject, answer)
    return Fails(f"{seen.subject} has the private address{'es' * (len(private) > 1)} {joined(private)}.")


@lru_cache(maxsize=1024)
def _if_private(text: str) -> IPv4Address | IPv6Address | None:
    address = ip_address(text)
    address = getattr(address, "ipv4_mapped", None) or address
    return address if is_internal(address) else None
