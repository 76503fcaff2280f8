"""The checks whose subject is the target."""

from harvestview.lib.targets import is_apex
from runs.inventory.checks.check import Evidence, Fails, Passes, Severity, Verdict, check
from runs.inventory.reasons import joined

ENOUGH_UNANSWERED = 3


@check(
    severity=Severity.CRITICAL,
    title="The domain does not resolve",
    remedy="Ask the registrar whether the domain is paid for and not on hold. Then make sure that its name servers "
    "still serve the zone, and that its DNSSEC signatures are valid.",
)
def domain_down(seen: Evidence) -> Verdict:
    if seen.answer and seen.answer.status != "nxdomain":
        return Passes(f"DNS answers for {seen.subject} again.")
    if not (seen.dns and seen.records.get("control")):
        return None
    answer = "says that it does not exist" if seen.answer else "fails for it"
    if seen.has_resolved:
        return Fails(f"{seen.subject} used to resolve. DNS now {answer}, while the resolver answers for other domains.")
    # A domain may have lapsed before its first run. Only a registry can tell that from one that is merely unused.
    if is_apex(seen.subject) and ("domain-down" in seen.failing or not seen.registry_has_answered):
        return Fails(f"{seen.subject} may have lapsed. DNS {answer}, while the resolver answers for other domains.")
    return None


@check(
    severity=Severity.HIGH,
    title="A name server does not exist",
    remedy="Remove or correct the NS record, both in the zone and at the registrar or in the parent zone. Whoever "
    "obtains that server's name can answer for your domain.",
)
def dangling_ns(seen: Evidence) -> Verdict:
    return _missing_hosts(seen, "NS", "name server")


@check(
    severity=Severity.HIGH,
    title="A mail host does not exist",
    remedy="Remove or correct the MX record. Mail may be lost, and whoever obtains that host's name can receive it.",
)
def dangling_mx(seen: Evidence) -> Verdict:
    return _missing_hosts(seen, "MX", "mail host")


def _missing_hosts(seen: Evidence, record: str, noun: str) -> Verdict:
    if (missing := seen.records.get(f"missing {record}")) is None:
        return None
    if not missing:
        return Passes(f"No {record} record of {seen.subject} names a host that does not exist.")
    plural, verb = ("s", "do") if len(missing) > 1 else ("", "does")
    return Fails(f"The {noun}{plural} {joined(missing)} of {seen.subject} {verb} not exist.")


@check(
    severity=Severity.LOW,
    title="Anyone can send mail in the domain's name",
    remedy="Publish an SPF record that lists your senders, and a DMARC policy. For a domain that sends no mail, "
    'publish the TXT records "v=spf1 -all" on the domain and "v=DMARC1; p=reject" on its _dmarc name.',
)
def mail_spoofable(seen: Evidence) -> Verdict:
    if published := [name for name in ("SPF", "DMARC") if seen.records.get(name)]:
        return Passes(f"{seen.subject} publishes {joined(published)}.")
    if {"SPF", "DMARC"} <= seen.records.keys() and is_apex(seen.subject):
        return Fails(f"{seen.subject} has neither an SPF record nor a DMARC policy.")
    return None


@check(
    severity=Severity.MEDIUM,
    title="No source answers",
    remedy="Open the latest run to see why each source failed. Add the keys that are missing, or choose other sources.",
)
def unanswered(seen: Evidence) -> Verdict:
    if seen.unanswered_runs == 0:
        return Passes(f"A source answered for {seen.subject}.")
    if seen.unanswered_runs and seen.unanswered_runs >= ENOUGH_UNANSWERED:
        return Fails(f"No source gave a usable answer in the last {seen.unanswered_runs} runs of {seen.subject}.")
    return None
