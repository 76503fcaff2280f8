"""Finished runs with the evidence that the checks read, written straight to the database.

    checked(dns={"@": up(), "old": dangling("gone.other.test")}, sites={"www": site(403)}, registration=registered())

`@` is the target, and a word without a dot is a label beneath it. Unless told otherwise, crtsh lists every name.
"""

from datetime import timedelta

from django.utils import timezone

from harvestview.lib.targets import registrable_domain
from runs.inventory import projection
from runs.inventory.models import Problem, ProblemEvent
from runs.models import Resolution
from tests.support.evidence import Gave, recorded

DOWN = {"status": "nxdomain", "records": {"control": ["answered"]}}


def up(**records):
    return {"a": ["192.0.2.99"], "records": records}


def dangling(end, unregistered=None):
    return {"cname": [end], "dangling": True, "records": {"unregistered": [unregistered]} if unregistered else None}


def _in(days):
    return (timezone.now() + timedelta(days=days)).isoformat()


def site(status=200, *, cause=None, verdict="valid", days_left=60, days_old=80, **more):
    if cause:
        return {"answered": False, "certificate": None, "cause": cause}
    certificate = {"issuer": "Test CA", "names": ["other.test"], "verdict": verdict}
    certificate |= {"not_before": _in(-days_old), "not_after": _in(days_left)}
    return {"answered": True, "scheme": "https", "status": status, "title": "Home", "certificate": certificate} | more


def takeover(is_unused):
    return {
        "status": "indicator" if is_unused else "no-indicator",
        "dns": [{"cname_chain": ["us.github.io"], "terminal_rcode": "NOERROR"}],
        "indicators": [{"service": "GitHub Pages", "scheme": "http"}] * is_unused,
    }


def registered(days_left=300, registrar="Example Registrar", statuses=("client transfer prohibited",)):
    expires_at = days_left and _in(days_left)
    return {"registered": True, "registrar": registrar, "expires_at": expires_at, "statuses": list(statuses)}


def listing(ports, status="completed"):
    """Shodan's answer, from the ports of each address."""
    services = {address: [{"port": port, "transport": "tcp"} for port in some] for address, some in ports.items()}
    network = {"asn": "AS64500", "organization": "Larkfield"}
    return Gave([("shodan-host", address, network | {"services": each}) for address, each in services.items()], status)


def checked(target="example.com", *, dns=None, sites=None, takeovers=None, registration=None, signal=True, **more):
    """`dns` holds the fields of each name's `Resolution`. `more` goes to `recorded`, and may have `shodan`."""

    def full(name):
        return target if name == "@" else name if "." in name else f"{name}.{target}"

    answers = {full(name): {"status": "resolved"} | fields for name, fields in (dns or {}).items()}
    names = {*answers, *map(full, [*(sites or ()), *(takeovers or ())])} - {target, f"*.{target}"}
    actions = {}
    if dns is not None:
        found = [("hostname", name, None) for name in names if answers.get(name, {}).get("status") == "resolved"]
        addresses = {address for fields in answers.values() for address in fields.get("a", ())}
        actions["dns-resolve"] = found + [("ip", address, None) for address in addresses]
    for action, finding_type, details in (("web", "site", sites), ("takeover", "takeover", takeovers)):
        if details is not None:
            actions[action] = [(finding_type, full(name), each) for name, each in details.items()]
    if registration:
        actions["registration"] = [("registration", registrable_domain(target), registration)]
    run = recorded(target, signal=False, **{"crtsh": " ".join(names) or "www"} | actions | more)
    run.executions.filter(name__in=[*actions, "shodan"]).update(kind="action")
    Resolution.objects.bulk_create(Resolution(run=run, name=name, **fields) for name, fields in answers.items())
    if signal:
        projection.project(target)
    return run


def open_problems():
    return sorted(f"{each.check_name} {each.subject}" for each in Problem.objects.filter(resolved_at=None))


def events():
    rows = ProblemEvent.objects.order_by("position", "kind", "problem__check_name", "problem__subject")
    return [" ".join(row) for row in rows.values_list("kind", "problem__check_name", "problem__subject")]
