"""Name resolution that knows only what a test tells it, and never asks DNS."""

import ipaddress
import socket


class Resolver:
    """A substitute for `socket.getaddrinfo`.

    `names` maps a name, or `name:port`, to an address, a list of addresses, a function that gives either, or
    a `Site`. A site brings its own port, so that it can stand in for port 80 or 443.
    """

    def __init__(self, names=None):
        self.names = dict(names or {})
        self.asked = []

    def __call__(self, host, port, *arguments, **options):
        answer = self.names.get(f"{host}:{port}", self.names.get(host))
        if not _is_address(host):
            self.asked.append(host)
        elif answer is None:
            answer = host
        if answer is None:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        if callable(answer):
            answer = answer()
        if hasattr(answer, "port"):
            answer, port = answer.address, answer.port
        return [_entry(address, int(port or 0)) for address in ([answer] if isinstance(answer, str) else answer)]


def _is_address(host):
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True


def _entry(address, port):
    if ":" in address:
        return socket.AF_INET6, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", (address, port, 0, 0)
    return socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", (address, port)
