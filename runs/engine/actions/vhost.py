"""The action `vhost`: names that the target's web servers answer for, whatever DNS says of them.

The findings have theHarvester's form, whose importer works each decision out again from the observation.
"""

import hashlib
import re
import socket
from collections import defaultdict
from ipaddress import ip_address
from typing import Annotated, Any, NamedTuple, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, Field, model_validator

from harvestview.lib.messages import listed
from harvestview.lib.targets import is_address
from runs.engine.actions import hosts
from runs.engine.actions.action import Action
from runs.engine.actions.budget import Budget, Spent
from runs.engine.dns.resolver import Resolver
from runs.engine.dns.wildcards import made_up_name
from runs.engine.execution import Execution
from runs.engine.http.addresses import refused
from runs.engine.http.front_page import FrontPage, Scheme, authority_of, fetch
from runs.engine.names import DEFAULT_PORTS, at_or_beneath, normalise_hostname
from runs.engine.stop import Stop

_CONTROLS = 3
_MAX_LOCATION = 2048
_MOST_LISTED = 1000
_PLACEHOLDER = "{authority}"


class _Endpoint(NamedTuple):
    scheme: Scheme
    address: str
    port: int

    @classmethod
    def of(cls, text: str) -> Self:
        if re.fullmatch(r"https?://(?:[0-9.]+|\[[0-9a-f:.]+\])(?::0*[1-9][0-9]*)?/?", text, re.IGNORECASE):
            url = urlsplit(text)
            scheme: Scheme = "https" if url.scheme == "https" else "http"
            return cls(scheme, str(ip_address(url.hostname or "")), url.port or DEFAULT_PORTS[scheme])
        raise ValueError(text)

    def __str__(self) -> str:
        return f"{self.scheme}://{f'[{self.address}]' if ':' in self.address else self.address}:{self.port}/"


class _Answer(NamedTuple):
    """A reply with the name that was asked taken out. The first four are the signals, in theHarvester's order."""

    status: int
    location: str | None
    body_size: int
    body_sha256: str
    body_truncated: bool

    def differences(self, other: Self) -> set[str]:
        compared = self._fields[: 2 if self.body_truncated or other.body_truncated else 4]
        return {name for name in compared if getattr(self, name) != getattr(other, name)}

    def written(self, prefix: str = "") -> dict[str, Any]:
        return {prefix + name: value for name, value in (self._asdict() | {"phase": "body"}).items()}


class _NoAnswer(Exception):
    def __init__(self, host: str, page: FrontPage) -> None:
        self.host = host
        self.page = page


def run(execution: Execution) -> None:
    options = execution.options
    known = [name for name in hosts.hostnames(execution) if "_" not in name]
    given = [name for name in options.vhost_candidates if name != execution.target]
    if not (given or known):
        raise Stop("no-candidates", "There is no hostname to try.")
    endpoints = [_Endpoint.of(options.vhost_endpoint)] if options.vhost_endpoint else _endpoints(execution, known)
    # A name that DNS does not lead to is the kind that nothing else would show.
    checked = execution.lookup.resolutions
    known.sort(key=lambda name: name in checked and bool(checked[name].a or checked[name].aaaa))
    names = list(dict.fromkeys([*given, *known]))

    budget = Budget(execution, options.vhost_request_limit, execution.elapsed + options.vhost_runtime_seconds)
    servers = [_Server(execution, budget, endpoint, names) for endpoint in endpoints]
    try:
        hosts.visit(execution, _Server.try_names, servers, options.vhost_concurrency)
    finally:
        observations = defaultdict(list)
        for server in sorted(servers, key=lambda server: str(server.endpoint)):
            for name, observation in list(server.found.items()):
                observations[name].append(observation)
        for name, seen in observations.items():
            execution.add("hostname", name, beside={"observations": seen})
    _conclude(execution, servers, names)


def _endpoints(execution: Execution, names: list[str]) -> list[_Endpoint]:
    """Only at the addresses that DNS gives now, because one that a source remembers may be a stranger's by now."""
    resolutions = hosts.resolve(execution, Resolver(execution), [execution.target, *names])
    if all(each.status == "error" for each in resolutions):
        raise Stop("dns-error", "DNS gave no usable answer for any name, so no server was contacted.")
    # Behind a CNAME there is often a service that many share.
    resolutions.sort(key=lambda each: bool(each.cname))
    addresses = dict.fromkeys(address for each in resolutions for address in (*each.a, *each.aaaa))
    if not addresses:
        raise Stop("no-endpoints", "DNS gives no address for the target or its hostnames.")
    schemes: tuple[Scheme, ...] = ("https", "http")
    ports = zip(schemes, execution.job.config.web_ports, strict=True)
    return [_Endpoint(scheme, address, port) for scheme, port in ports for address in addresses]


class _Server:
    """One endpoint. It gets made-up names only once a candidate stands out, so most requests are for candidates."""

    def __init__(self, execution: Execution, budget: Budget, endpoint: _Endpoint, names: list[str]) -> None:
        self.endpoint = endpoint
        self.found: dict[str, dict[str, Any]] = {}
        self.tried = 0
        self.unanswered: list[str] = []
        self.uncertified: list[str] = []
        # Why it stopped early, or why the bare address gave no reply.
        self.stop: Stop | None = None
        self.silence: str | None = None
        self._execution = execution
        self._budget = budget
        self._names = names
        self._controls: dict[str, list[_Answer]] = {}

    def try_names(self) -> None:
        try:
            context, _ = self._ask(self.endpoint.address)
            for name in self._names:
                try:
                    self._try(name, context)
                except _NoAnswer as failure:
                    if failure.page.trust != "valid":
                        self.uncertified.append(name)
                    # Turning the handshake down is how some servers say that they lack a name.
                    elif (failure.host, failure.page.cause) != (name, "tls"):
                        self.unanswered.append(name)
                self.tried += 1
        except _NoAnswer as failure:
            self.silence = failure.page.cause
        except Stop as stop:
            self.stop = stop

    def _try(self, name: str, context: _Answer) -> None:
        answer, is_reflected = self._ask(name, is_candidate=True)
        usual = [context, *(controls[0] for controls in self._controls.values())]
        if not all(map(answer.differences, usual)):
            return
        if (parent := name.partition(".")[2]) not in self._controls:
            self._controls[parent] = [self._ask(made_up_name(parent))[0] for _ in range(_CONTROLS)]
        control, *others = self._controls[parent]
        differences = [answer.differences(context), answer.differences(control)]
        if any(other != control for other in others) or not all(differences):
            return
        is_doubtful = any(each <= {"body_size", "body_sha256"} for each in differences)
        if is_doubtful and self._ask(name, is_candidate=True)[0] != answer:
            return
        scheme, _, port = self.endpoint
        self.found[name] = {
            "endpoint": str(self.endpoint),
            "classification": "distinct",
            "http_host": authority_of(name, scheme, port),
            "tls_server_name": name if scheme == "https" else None,
            "tls_verified": not self._execution.options.vhost_insecure if scheme == "https" else None,
            "reflection_normalized": is_reflected,
            "distinct_signals": [each for each in _Answer._fields if each in differences[0] | differences[1]],
            "confirmation_body_sha256": answer.body_sha256 if is_doubtful else None,
            **answer.written(),
            **context.written("context_"),
            **control.written("control_"),
        }

    def _ask(self, host: str, *, is_candidate: bool = False) -> tuple[_Answer, bool]:
        """Also says whether the reply repeated the name."""
        (scheme, address, port), options = self.endpoint, self._execution.options

        def connect(_: str, port: int, seconds: float) -> socket.socket:
            return self._execution.connect_to_address(address, port, seconds)

        self._budget.spend()
        page = fetch(
            connect,
            self._execution.job.config,
            host,
            scheme,
            port=port,
            seconds=min(options.vhost_timeout_seconds, self._budget.seconds_left()),
            # No certificate can be expected for a bare address or a made-up name.
            certificate="required" if is_candidate and not options.vhost_insecure else "ignored",
        )
        if page.own_fault:
            raise page.own_fault
        if not page.reply or page.cause not in (None, "response-limit"):
            # Its time may have been cut by the limit of the whole action.
            self._budget.seconds_left()
            raise _NoAnswer(host, page)
        echo = "|".join(map(re.escape, (authority_of(host, scheme, port), host)))
        body, in_body = re.subn(echo.encode(), _PLACEHOLDER.encode(), page.reply.body, flags=re.IGNORECASE)
        location, in_location = re.subn(echo, _PLACEHOLDER, page.reply.headers.get("Location", ""), flags=re.IGNORECASE)
        digest = hashlib.sha256(body).hexdigest()
        answer = _Answer(page.reply.status, location[:_MAX_LOCATION] or None, len(body), digest, bool(page.cause))
        return answer, bool(in_body or in_location)


def _conclude(execution: Execution, servers: list[_Server], names: list[str]) -> None:
    if stopped := [server for server in servers if server.stop]:
        # Each goes through the names in the same order.
        untried = names[min(server.tried for server in stopped) :]
        unfinished = [str(server.endpoint) for server in stopped]
        execution.event(
            "vhost.untried", count=len(untried), names=untried[:_MOST_LISTED], endpoints=unfinished[:_MOST_LISTED]
        )
        stop = stopped[0].stop
        assert stop
        if isinstance(stop, Spent):
            execution.note_results()
        stop.detail += f" These names were not tried at every address: {listed(untried)}. The timeline has the list."
        raise stop
    if all(server.silence == "address-refused" for server in servers):
        raise refused(execution.options.vhost_endpoint or execution.target)
    if all(server.silence for server in servers):
        detail = f"No web server answered at {listed([str(server.endpoint) for server in servers])}."
        is_absent = not execution.options.vhost_endpoint and all(server.silence == "refused" for server in servers)
        raise Stop("no-endpoints" if is_absent else "request-errors", detail)
    if unanswered := sorted({name for server in servers for name in server.unanswered}):
        raise Stop("request-errors", f"Requests went unanswered, so these could not be judged: {listed(unanswered)}.")
    uncertified = sorted({name for server in servers for name in server.uncertified})
    detail = f"A server had no valid certificate for {listed(uncertified)}. With vhost_insecure it is asked anyway."
    execution.conclude("completed", detail if uncertified else "")


def _checked_endpoint(text: str) -> str:
    try:
        return text.strip() and str(_Endpoint.of(text.strip()))
    except ValueError:
        raise ValueError("Give a scheme, an IP address and at most a port, like https://192.0.2.10:8443") from None


def _checked_candidates(texts: list[str]) -> list[str]:
    names = {text: None if "_" in text or "*" in text else normalise_hostname(text) for text in texts}
    if wrong := [repr(text[:80]) for text, name in names.items() if not name]:
        raise ValueError(f"These are not hostnames that a web server can have: {listed(wrong)}")
    return list(dict.fromkeys(filter(None, names.values())))


class Options(BaseModel):
    vhost: bool = Field(
        False, title="Look for virtual hosts", description="Asks the target's web servers for each known name."
    )
    vhost_endpoint: Annotated[str, AfterValidator(_checked_endpoint)] = Field(
        "", title="Server", description="Such as https://192.0.2.10. If none is given, the addresses that DNS gives."
    )
    vhost_candidates: Annotated[list[str], AfterValidator(_checked_candidates)] = Field(
        [], max_length=1000, fail_fast=True, title="Further names", description="Full names beneath the target."
    )
    vhost_request_limit: int = Field(100, ge=5, le=10_000, title="Most requests")
    vhost_runtime_seconds: float = Field(30.0, gt=0, le=3600, title="Most seconds")
    vhost_timeout_seconds: float = Field(5.0, gt=0, le=300, title="Seconds a request")
    vhost_concurrency: int = Field(5, ge=1, le=100, title="Servers at once")
    vhost_insecure: bool = Field(False, title="Accept any certificate")

    @model_validator(mode="after")
    def _switch_vhost_on(self) -> Self:
        self.vhost = bool(self.vhost or self.vhost_endpoint or self.vhost_candidates)
        return self


def _check_target(options: Options, target: str) -> None:
    if is_address(target):
        raise ValueError(f"vhost needs a domain as its target, and {target} is an IP address")
    if outside := [name for name in options.vhost_candidates if not at_or_beneath(name, target)]:
        raise ValueError(f"These vhost_candidates are not at or beneath {target}: {listed(outside)}")


ACTION = Action(
    name="vhost",
    activity="P2",
    run=run,
    options=Options,
    after=("dns-resolve", "takeover"),
    needs=("known_hostnames",),
    is_specialised=True,
    allows_no_hosts=False,
    check_target=_check_target,
)
