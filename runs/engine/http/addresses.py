"""Connecting only where P2 work may: to public addresses, and to the networks that the operator lists."""

import socket
import time
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any
from urllib.parse import unquote, urlsplit

import socks

from runs.engine.http.lookup import Lookup
from runs.engine.stop import Stop

CONNECT_SECONDS = 10.0

_PROXY_TYPES = {"http": socks.HTTP, "socks4": socks.SOCKS4, "socks5": socks.SOCKS5}
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# What `is_global` lets through on some Python versions, and Azure's platform address, which looks public.
_NOT_PUBLIC = [ip_network(network) for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "3fff::/20")]
# Not `is_private`, which counts the ranges for documentation and differs between versions of Python.
_PRIVATE_V4 = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "127.0.0.0/8", "169.254.0.0/16")
_PRIVATE = [ip_network(network) for network in (*_PRIVATE_V4, "::1/128", "fe80::/10", "fc00::/7")]


def is_internal(address: IPv4Address | IPv6Address) -> bool:
    return any((getattr(address, "ipv4_mapped", None) or address) in network for network in _PRIVATE)


def may_connect(address: IPv4Address | IPv6Address, allowed: Iterable[IPv4Network | IPv6Network]) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return any(address in network for network in allowed) or _is_public(address)


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        # A gateway hands these on to the IPv4 address inside them.
        if address in _NAT64:
            return _is_public(IPv4Address(address.packed[-4:]))
        if address.sixtofour:
            return _is_public(address.sixtofour)
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in n for n in _NOT_PUBLIC)


def refused(host: str) -> Stop:
    detail = f"{host} has an address that is not public. To allow it, set HARVESTVIEW_ALLOW_NETWORKS."
    return Stop("address-refused", detail)


def dial(
    host: str,
    port: int,
    seconds: float | None = None,
    *,
    lookup: Lookup,
    allowed: Sequence[IPv4Network | IPv6Network],
    proxy: str | None,
) -> socket.socket:
    """Resolves once and connects to the very address that was vetted, so that DNS cannot swap in another.

    `seconds` is for all of the host's addresses together.
    """
    try:
        addresses = [address for address in lookup(host, port) if may_connect(ip_address(address[0]), allowed)]
    except (OSError, UnicodeError):
        raise _unreachable(f"{host} could not be reached: its name did not resolve.", "NameResolutionError") from None
    if not addresses:
        raise refused(host)
    deadline = time.monotonic() + (seconds or CONNECT_SECONDS * len(addresses))
    errors: set[type[OSError]] = set()
    for address in addresses:
        if (left := deadline - time.monotonic()) <= 0:
            break
        # An address that hangs leaves time for the next.
        timeout = min(CONNECT_SECONDS, left if address is addresses[-1] else max(left / 2, min(left, 1)))
        try:
            return _through(proxy, address, timeout) if proxy else socket.create_connection(address, timeout)
        except socks.ProxyConnectionError:
            raise _unreachable("The proxy could not be reached. Check the proxy settings.", "ProxyError") from None
        except OSError as error:
            errors.add(type(error))
    if TimeoutError in errors:
        raise _unreachable(f"{host} timed out.", "TimeoutError")
    # A refusal counts beside an address that has no route, as every IPv6 address has on many machines.
    error_type = "ConnectionRefusedError" if ConnectionRefusedError in errors else "ConnectionError"
    raise _unreachable(f"{host} could not be reached on port {port}.", error_type)


def _unreachable(detail: str, error_type: str) -> Stop:
    return Stop("transport-error", detail, error_type=error_type)


def _through(proxy: str, address: Any, timeout: float) -> socket.socket:
    url = urlsplit(proxy)
    if (kind := _PROXY_TYPES.get(url.scheme.rstrip("ah"))) is None:
        raise _unreachable(f"This work cannot use an {url.scheme} proxy. Give it an http or socks one.", "ProxyError")
    remote: socket.socket = socks.create_connection(
        address,
        timeout,
        proxy_type=kind,
        proxy_addr=url.hostname,
        proxy_port=url.port,
        proxy_username=url.username and unquote(url.username),
        proxy_password=url.password and unquote(url.password),
    )
    return remote
