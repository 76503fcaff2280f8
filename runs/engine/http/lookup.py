"""Finding the addresses at which an action contacts a host."""

from __future__ import annotations

import socket
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from harvestview.lib.targets import is_address
from runs.engine.messages import Job, Resolution
from runs.engine.names import at_or_beneath
from runs.engine.setting_values import split_resolver

if TYPE_CHECKING:
    import dns.resolver


def system_addresses(host: str, port: int | None) -> list[tuple[str, int]]:
    entries: list[Any] = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    return [entry[4][:2] for entry in entries]


class Lookup:
    """Asks the run's resolvers about the target's names, if any are named, and the system about all else."""

    def __init__(self, job: Job) -> None:
        self._target = job.target
        self._servers = job.dns_resolvers or job.config.dns_resolvers
        # What the run's DNS checks have said so far, by name.
        self.resolutions: dict[str, Resolution] = {}

    def __call__(self, host: str, port: int | None) -> list[tuple[str, int]]:
        """Raises `socket.gaierror` if there is no address."""
        name = host.lower().removesuffix(".")
        if not (self._servers and at_or_beneath(name, self._target)) or is_address(name):
            return system_addresses(host, port)
        known = self.resolutions.get(name)
        if not (addresses := (known and [*known.a, *known.aaaa]) or self._ask(name)):
            raise socket.gaierror(socket.EAI_NONAME, "The run's resolvers gave no address")
        return [(address, port or 0) for address in addresses]

    def _ask(self, name: str) -> list[str]:
        from dns.exception import DNSException

        addresses: list[str] = []
        for kind in ("A", "AAAA"):
            with suppress(DNSException):
                addresses += map(str, self._resolver.resolve(f"{name}.", kind))
        return addresses

    @cached_property
    def _resolver(self) -> dns.resolver.Resolver:
        # Every module slows every fork, and a run that has only sources needs none of these.
        from dns.nameserver import Do53Nameserver
        from dns.resolver import Cache, Resolver

        resolver = Resolver(configure=False)
        resolver.nameservers = [Do53Nameserver(*split_resolver(server)) for server in self._servers]
        resolver.cache = Cache()
        return resolver
