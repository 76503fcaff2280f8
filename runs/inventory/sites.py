"""What a visit makes of what was known about a host's web site, and which differences are worth telling."""

from runs.inventory import reasons
from runs.inventory.state import Details, Difference

_NO_SITE: Details = {"scheme": None, "status": None}
_LOCKED = (401, 403)


def after_visit(before: Details | None, site: Details, now: int) -> Details:
    """The finding's details and its time. A visit that settles nothing keeps, as `last_known`, what one before did."""
    known = _known(before)
    return {**site, "checked_at": now, **({} if _settles(site, known) else {"last_known": known})}


def _settles(site: Details, known: Details | None) -> bool:
    if not site["answered"]:
        return site["cause"] in ("refused", "no-address")
    if not (known and known["status"]):
        return True
    # Neither an outage, nor what HTTP says while HTTPS fails, shows whether the site lets people in.
    return site["status"] < 500 and (known["scheme"] == "http" or site.get("https_cause") in (None, "refused"))


def _known(web: Details | None) -> Details | None:
    if web is None or "last_known" in web:
        return web and web["last_known"]
    return {name: web.get(name) for name in _NO_SITE}


def difference(before: Details | None, after: Details | None, was_passed_over: bool) -> Difference | None:
    """`was_passed_over` says that the action has had occasion to visit the host, and found no address to go to."""
    if after is None or after is before:
        return None
    old, new = _NO_SITE if before is None and was_passed_over else _known(before), _known(after)
    if not (old and new and new["status"]):
        return None
    if not old["status"]:
        reason = reasons.site_appeared(new["status"])
    elif old["status"] in _LOCKED and 200 <= new["status"] < 300:
        reason = reasons.site_opened(old["status"], new["status"])
    else:
        return None
    return Difference(reason, _fields(old), _fields(new))


def _fields(known: Details) -> Details:
    return {"fields": {"Site": f"{known['scheme'].upper()} {known['status']}" if known["status"] else "none"}}
