"""What every value goes through before it is a finding: normalise, validate, check scope."""

from __future__ import annotations

import re
from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit, urlunsplit

from harvestview.lib.text import storable
from runs.engine.names import at_or_beneath, beneath, normalise_email, normalise_hostname

MAX_VALUE_BYTES = 2048

_DEFAULT_PORTS = {"http": 80, "https": 443}


class Rejected(Exception):
    """Its one argument is the reason: invalid, out-of-scope, target-itself, too-long or unreadable."""


def admit(type: str, value: object, target: str) -> str:
    """The value as it is stored. Raises `Rejected`."""
    if not isinstance(value, str):
        raise Rejected("unreadable")
    value = _NORMALISERS[type](value, target)
    if len(value.encode()) > MAX_VALUE_BYTES:
        raise Rejected("too-long")
    return value


def _hostname(value: str, target: str) -> str:
    name = normalise_hostname(value)
    if name is None:
        raise Rejected("invalid")
    if not beneath(name, target):
        raise Rejected("target-itself" if name == target else "out-of-scope")
    return name


def _email(value: str, target: str) -> str:
    address = normalise_email(value)
    if address is None:
        raise Rejected("invalid")
    if not at_or_beneath(address.rpartition("@")[2], target):
        raise Rejected("out-of-scope")
    return address


def _ip(value: str, target: str) -> str:
    try:
        # A zone ("%eth0") means something on one machine only, and may hold any text.
        return str(ip_address(value.strip().replace("%", "?")))
    except ValueError:
        raise Rejected("invalid") from None


def _url(value: str, target: str) -> str:
    value = value.strip()
    try:
        url = urlsplit(value)
        port = url.port
    except ValueError:
        raise Rejected("invalid") from None
    # Browsers end the host at a backslash, where urlsplit reads on.
    if url.scheme not in _DEFAULT_PORTS or not value.isprintable() or re.search(r"[@\\*]", url.netloc):
        raise Rejected("invalid")
    host = url.hostname or ""
    name = _ip(host, target) if ":" in host else normalise_hostname(host)
    if name is None:
        raise Rejected("invalid")
    if not at_or_beneath(name, target):
        raise Rejected("out-of-scope")
    netloc = f"[{name}]" if ":" in name else name
    if port not in (None, _DEFAULT_PORTS[url.scheme]):
        netloc += f":{port}"
    return urlunsplit((url.scheme, netloc, url.path, url.query, "")).replace(" ", "%20")


def _asn(value: str, target: str) -> str:
    match = re.fullmatch(r"(?:AS)?([0-9]{1,10})", value.strip().upper())
    if not match or not 0 < int(match[1]) < 2**32:
        raise Rejected("invalid")
    return f"AS{int(match[1])}"


def _text(value: str, target: str) -> str:
    if not value.strip():
        raise Rejected("invalid")
    return storable(value.strip())


_NORMALISERS: dict[str, Callable[[str, str], str]] = {
    "hostname": _hostname,
    "ip": _ip,
    "email": _email,
    "url": _url,
    "asn": _asn,
    "breach": _text,
    "record": _text,
}
