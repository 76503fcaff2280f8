"""The types of finding that sources and built-in actions share. An action may declare more."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit, urlunsplit

from harvestview.lib.text import storable
from runs.engine.names import DEFAULT_PORTS, at_or_beneath, beneath, normalise_email, normalise_hostname


@dataclass(frozen=True, kw_only=True)
class FindingType:
    name: str
    # In the plural, as a form shows it.
    label: str
    # Gives the one spelling of a value, or None if it is not valid.
    normalise: Callable[[str], str | None] = lambda value: storable(value.strip())
    # Says whether a normalised value belongs to the target.
    in_scope: Callable[[str, str], bool] = lambda value, target: True
    # The word that picks the sources which give it.
    selector: str = ""
    # Its details hold `fields`, and a difference in them is a change.
    has_fields: bool = False
    alerts_by_default: bool = False
    # theHarvester knows it, so the exports that are meant for theHarvester carry it.
    is_portable: bool = False
    # If not, its findings are evidence only: they become neither assets nor changes.
    is_asset: bool = True


def _ip(value: str) -> str | None:
    try:
        # A zone ("%eth0") means something on one machine only, and may hold any text.
        return str(ip_address(value.strip().replace("%", "?")))
    except ValueError:
        return None


def _url(value: str) -> str | None:
    value = value.strip()
    try:
        url = urlsplit(value)
        port, host = url.port, url.hostname or ""
    except ValueError:
        return None
    name = _ip(host) if ":" in host else normalise_hostname(host)
    # Browsers end the host at a backslash, where urlsplit reads on.
    if not name or url.scheme not in DEFAULT_PORTS or not value.isprintable() or re.search(r"[@\\*]", url.netloc):
        return None
    netloc = f"[{name}]" if ":" in name else name
    if port not in (None, DEFAULT_PORTS[url.scheme]):
        netloc += f":{port}"
    return urlunsplit((url.scheme, netloc, url.path, url.query, "")).replace(" ", "%20")


def _asn(value: str) -> str | None:
    match = re.fullmatch(r"(?:AS)?([0-9]{1,10})", value.strip().upper())
    return f"AS{int(match[1])}" if match and 0 < int(match[1]) < 2**32 else None


_DECLARED = (
    FindingType(
        name="hostname",
        label="Hostnames",
        normalise=normalise_hostname,
        in_scope=beneath,
        selector="subdomains",
        alerts_by_default=True,
        is_portable=True,
    ),
    FindingType(
        name="email",
        label="E-mails",
        normalise=normalise_email,
        in_scope=lambda address, target: at_or_beneath(address.rpartition("@")[2], target),
        selector="emails",
        alerts_by_default=True,
        is_portable=True,
    ),
    FindingType(name="breach", label="Breaches", selector="breaches", alerts_by_default=True, is_portable=True),
    FindingType(name="record", label="Records", has_fields=True, alerts_by_default=True),
    FindingType(name="ip", label="IP addresses", normalise=_ip, selector="ips", is_portable=True),
    FindingType(
        name="url",
        label="URLs",
        normalise=_url,
        in_scope=lambda url, target: at_or_beneath(urlsplit(url).hostname or "", target),
        selector="urls",
        is_portable=True,
    ),
    FindingType(name="asn", label="ASNs", normalise=_asn, selector="asns", is_portable=True),
    FindingType(name="zone-record", label="Zone records", is_asset=False),
)
BUILT_IN = {declared.name: declared for declared in _DECLARED}
