"""What Shodan's answer makes of what was known about a host's ports, and which differences are worth telling."""

from collections.abc import Iterable
from ipaddress import ip_address

from runs.engine.http.addresses import is_internal
from runs.inventory import reasons
from runs.inventory.state import SHODAN, Details, Difference, Observation

# Shodan drops a port whenever its scan of it has grown old, and a host's addresses may rotate.
REMEMBERED_SECONDS = 30 * 86_400


def after_answer(before: Details | None, addresses: Iterable[str], observation: Observation) -> Details | None:
    """Each address with its network and ports. `dropped` says since when each port has been missing, if not for long.

    Nothing changes unless there is an answer for every address, or the ports of one that failed would later look new.
    """
    found, now = observation.shodan_hosts or {}, observation.now
    asked = sorted(address for address in addresses if not is_internal(ip_address(address)))
    is_complete = any(answer.name == SHODAN and answer.complete for answer in observation.answers)
    if not asked or not (is_complete or all(address in found for address in asked)):
        return before
    after = {"checked_at": now, "hosts": [_host(address, found.get(address, {})) for address in asked]}
    known = {**before["dropped"], **dict.fromkeys(_ports(before), now)} if before else {}
    missing = known.keys() - set(_ports(after))
    return after | {"dropped": {port: known[port] for port in missing if now - known[port] <= REMEMBERED_SECONDS}}


def _host(address: str, details: Details) -> Details:
    ports = dict.fromkeys(f"{each['port']}/{each['transport']}" for each in details.get("services", ()))
    network = {name: details.get(name) for name in ("asn", "organization")}
    return {"address": address, **network, "ports": list(ports)}


def _ports(known: Details) -> list[str]:
    ports = {port for host in known["hosts"] for port in host["ports"]}
    return sorted(ports, key=lambda port: (int(port.partition("/")[0]), port))


def difference(before: Details | None, after: Details | None) -> Difference | None:
    """The first answer for a host is silent, and so is a port that goes."""
    if not (before and after):
        return None
    recent = {port for port, since in before["dropped"].items() if after["checked_at"] - since <= REMEMBERED_SECONDS}
    if not (added := set(_ports(after)).difference(_ports(before), recent)):
        return None
    old, new = ({"fields": {"Ports": ", ".join(_ports(side)) or "none"}} for side in (before, after))
    return Difference(reasons.ports_listed([port for port in _ports(after) if port in added]), old, new)
