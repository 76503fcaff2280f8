"""The checks of the certificate that a host presents."""

from datetime import datetime, timedelta

from runs.inventory.checks.check import Evidence, Fails, GivesWay, Passes, Severity, Verdict, check
from runs.inventory.dns import is_live
from runs.inventory.reasons import days_until, joined

_NOTICE = timedelta(days=14)
_NAMES_SHOWN = 3


@check(
    severity=Severity.MEDIUM,
    title="The certificate expires soon",
    remedy="Renew the certificate. If it should renew by itself, find out why that has stopped working.",
)
def certificate_expiring(seen: Evidence) -> Verdict:
    if not (seen.site and (certificate := seen.site.get("certificate"))):
        return _without_certificate(seen)
    if certificate["verdict"] == "expired":
        return GivesWay("certificate-invalid")
    start, end = (datetime.fromisoformat(certificate[name]) for name in ("not_before", "not_after"))
    # A certificate that is made to last a week is always within days of its end.
    if end - seen.at < min(_NOTICE, (end - start) / 4):
        return Fails(f"The certificate of {seen.subject} expires on {end.date()}, {days_until(end, seen.at)}.")
    return Passes(f"The certificate of {seen.subject} lasts until {end.date()}.")


@check(
    severity=Severity.MEDIUM,
    title="The certificate is not valid",
    remedy="Install a current certificate for this name from a trusted authority, with its intermediate certificates. "
    "If the host is not in use, remove its DNS record.",
)
def certificate_invalid(seen: Evidence) -> Verdict:
    if not (seen.site and (certificate := seen.site.get("certificate"))):
        return _without_certificate(seen)
    its, names = f"The certificate of {seen.subject}", certificate["names"]
    match certificate["verdict"]:
        case "valid":
            return Passes(f"{its} is valid.")
        case "expired":
            return Fails(f"{its} expired on {datetime.fromisoformat(certificate['not_after']).date()}.", Severity.HIGH)
        case "untrusted":
            return Fails(f"{its} is not trusted. Its issuer is {certificate['issuer'] or 'not named'}.")
        case "wrong-name":
            shown = joined(names[:_NAMES_SHOWN] or ["no name"]) + ", among others" * (len(names) > _NAMES_SHOWN)
            return Fails(f"{its} does not cover that name. It is for {shown}.")
    return None


def _without_certificate(seen: Evidence) -> Verdict:
    """Only a refusal shows that nothing listens. A timeout or a failed handshake shows nothing."""
    cause = seen.site and seen.site.get("https_cause", seen.site.get("cause"))
    if cause == "no-address" or (not seen.site and seen.answer and not is_live(seen.answer)):
        return Passes(f"{seen.subject} has no address of its own.")
    return Passes(f"{seen.subject} does not serve HTTPS.") if cause == "refused" else None
