"""A DNS server on loopback, over UDP and TCP, that answers as a recursive resolver would."""

import threading
from collections.abc import Callable
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer, ThreadingUDPServer
from typing import NamedTuple

import dns.edns
import dns.exception
import dns.flags
import dns.message
import dns.query
import dns.rcode
import dns.rdatatype
import dns.rrset

SERVFAIL, REFUSED, SILENCE, REFERRAL, BLOCKED = _FAULTS = "SERVFAIL", "REFUSED", "SILENCE", "REFERRAL", "BLOCKED"


class ByName(NamedTuple):
    """A wildcard whose records are a function of the name asked. None is NXDOMAIN."""

    of: Callable


class DnsServer:
    """Serves `zone` for the length of a `with` block. Give `address` to a run as its resolver.

    `zone` may be changed meanwhile. It maps a name, or `*.name`, to records such as `"A 192.0.2.1"` or
    `["CNAME cdn.test"]`, to one of the faults above, or to a function of the record type that gives either.
    `"*"` stands for every other name. `queries` logs each `(name, type)`.

    The control, which is the NS records of a top-level domain, is answered unless `answers_control` is false or
    the zone has a fault for that name. So a resolver that denies everything has an empty zone and no control.
    """

    def __init__(self, zone=None, *, follows_cnames=True, answers_control=True):
        self.zone = dict(zone or {})
        self.follows_cnames = follows_cnames
        self.answers_control = answers_control
        self.queries = []
        self._servers = _bind()
        for server in self._servers:
            server.daemon_threads = True
            server.answer = self._answer
        self.address = "{}:{}".format(*self._servers[0].server_address)

    def __enter__(self):
        for server in self._servers:
            threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        for server in self._servers:
            server.shutdown()
            server.server_close()

    @property
    def names(self):
        return {name for name, _ in self.queries}

    def _answer(self, query):
        name = query.question[0].name.to_text(omit_final_dot=True).lower()
        kind = dns.rdatatype.to_text(query.question[0].rdtype)
        self.queries.append((name, kind))
        reply = dns.message.make_response(query, recursion_available=True)
        seen = set()
        while name not in seen:
            seen.add(name)
            records = self._find(name)
            records = records(kind) if callable(records) else records
            if self.answers_control and kind == "NS" and "." not in name and records not in _FAULTS:
                records = "NS ns.registry.test"
            if records == BLOCKED:
                reply.use_edns(options=[dns.edns.EDEOption(dns.edns.EDECode.BLOCKED)])
                records = None
            if records == SILENCE:
                return None
            if records == REFERRAL:
                reply.authority.append(_rrset("example", "NS", ["ns.example"]))
                break
            if records in (None, SERVFAIL, REFUSED):
                reply.set_rcode(dns.rcode.from_text(records or "NXDOMAIN"))
                break
            pairs = [record.split(" ", 1) for record in ([records] if isinstance(records, str) else records)]
            alias = dict(pairs).get("CNAME")
            found = "CNAME" if alias else kind
            if values := [value for type, value in pairs if type == found]:
                reply.answer.append(_rrset(name, found, values))
            if found == kind or not self.follows_cnames:
                break
            name = alias
        return reply

    def _find(self, name):
        """A wildcard answers only if nothing exists between it and the name."""
        zone = dict(self.zone)

        def exists(name):
            return name in zone or any(other.endswith(f".{name}") for other in zone)

        if exists(name):
            return zone.get(name, [])
        asked = name
        while name and not exists(name):
            name = name.partition(".")[2]
        records = zone.get(f"*.{name}", zone.get("*"))
        return records.of(asked) if isinstance(records, ByName) else records


def _rrset(name, kind, values):
    values = [f"{value.removesuffix('.')}." if kind in ("CNAME", "MX", "NS", "PTR") else value for value in values]
    return dns.rrset.from_text_list(f"{name}.", 60, "IN", kind, values)


def _bind():
    """A UDP and a TCP server on one port."""
    while True:
        tcp = ThreadingTCPServer(("127.0.0.1", 0), _TcpHandler)
        with suppress(OSError):
            return ThreadingUDPServer(tcp.server_address, _UdpHandler), tcp
        tcp.server_close()


class _UdpHandler(BaseRequestHandler):
    def handle(self):
        data, socket = self.request
        query = dns.message.from_wire(data)
        if (reply := self.server.answer(query)) is None:
            return
        try:
            wire = reply.to_wire(max_size=max(512, query.payload))
        except dns.exception.TooBig:
            reply.answer.clear()
            reply.flags |= dns.flags.TC
            wire = reply.to_wire()
        with suppress(OSError):
            socket.sendto(wire, self.client_address)


class _TcpHandler(BaseRequestHandler):
    def handle(self):
        query, _ = dns.query.receive_tcp(self.request)
        if (reply := self.server.answer(query)) is not None:
            self.request.sendall(reply.to_wire(max_size=65535, prepend_length=True))
