"""The checks of what the registry says. Their subject is the target's registrable domain."""

from datetime import datetime, timedelta

from runs.inventory.checks.check import Evidence, Fails, GivesWay, Passes, Severity, Verdict, check
from runs.inventory.reasons import days_until, joined

_NOTICE = timedelta(days=30)
_LAPSING = {"redemption period", "pending restore", "pending delete"}
_HOLDS = {"client hold", "server hold", *_LAPSING}


@check(
    severity=Severity.CRITICAL,
    title="The registration has lapsed or is on hold",
    remedy="Ask the registrar at once to lift the hold or restore the domain, or register it again. If you gave it "
    "up on purpose, remove whatever still points to it and stop watching it.",
)
def registration_hold(seen: Evidence) -> Verdict:
    if not seen.registration:
        return None
    if not seen.registration["registered"]:
        return Fails(f"The registry does not know {seen.subject}, so anyone may be able to register it.")
    if holds := _HOLDS.intersection(seen.registration["statuses"]):
        return Fails(f"The registry lists {seen.subject} with the status {joined(holds)}.")
    registrar = seen.registration["registrar"]
    return Passes(f"{seen.subject} is registered{f' through {registrar}' if registrar else ''}, and is not on hold.")


@check(
    severity=Severity.HIGH,
    title="The registration expires soon",
    remedy="Renew the domain at its registrar. If it should renew by itself, make sure that the payment will succeed.",
)
def registration_expiring(seen: Evidence) -> Verdict:
    if not seen.registration:
        return None
    if not seen.registration["registered"] or _LAPSING.intersection(seen.registration["statuses"]):
        return GivesWay("registration-hold")
    if not seen.registration["expires_at"]:
        return None
    its, end = f"The registration of {seen.subject}", datetime.fromisoformat(seen.registration["expires_at"])
    if end <= seen.at:
        return Fails(f"{its} expired on {end.date()}.")
    if end - seen.at < _NOTICE:
        return Fails(f"{its} expires on {end.date()}, {days_until(end, seen.at)}.")
    # Many registries add a year on the last day, whether or not anyone has paid.
    if "auto renew period" in seen.registration["statuses"] and "registration-expiring" in seen.failing:
        return Fails(f"{its} was extended to {end.date()} by the registry, which can undo that if it is not paid for.")
    return Passes(f"{its} lasts until {end.date()}.")
