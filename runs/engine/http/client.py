"""The HTTP client of every source and action: permits, retries, redirects, proxies and reporting."""

import itertools
import random
import socket
import time
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any, Literal, Protocol
from urllib.parse import urljoin, urlsplit
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

import requests
from urllib3.util import parse_url

from runs.engine.config import Allowance
from runs.engine.http.addresses import dial, may_connect
from runs.engine.http.lookup import Lookup
from runs.engine.http.reply import Reply
from runs.engine.http.transport import Fault, Transport
from runs.engine.messages import Job, Message, Permit, Producer, Provider, Rate, RequestReport
from runs.engine.names import at_or_beneath, normalise_hostname
from runs.engine.stop import THROTTLED, Stop

ANY_STATUS = range(100, 1000)
MAX_REPLY_BYTES = 64 * 1024 * 1024

REDIRECTS = frozenset({301, 302, 303, 307, 308})
_PASSING_STATUSES = frozenset({500, 502, 503, 504})
_MAX_REDIRECTS = 5
_BACKOFF_SECONDS = 0.25
# A longer Retry-After is not sat out in a slot: it goes to the allowance, which all runs share.
_MAX_RETRY_WAIT = 5.0
# How long a permit for an unpaced site stays good while the site answers. A crawl of 400 pages takes 0.8 s
# of processor time with this, and 1.8 s if every request asks.
_PERMIT_KEPT_SECONDS = 1.0


@dataclass(frozen=True, kw_only=True)
class Options:
    """What `Client.get` and `Client.post` take. A parameter or header whose value is None is left out."""

    params: Mapping[str, Any] | None = None
    headers: Mapping[str, str | None] = field(default_factory=dict)
    json: Any = None
    # Statuses to return as they are, beside 200. Any other raises `Stop`.
    accept: Container[int] = ()
    # Sees each reply first, and raises `Stop` for what this provider says in a way of its own.
    check: Callable[[Reply], None] | None = None
    # The pace for an action's request, if not HARVESTVIEW_SITE_RATE. A source has its own.
    rate: Rate | None = None
    max_bytes: int = MAX_REPLY_BYTES
    # Only ever within one host, so that no key leaves it.
    follow_redirects: bool = True
    attempts: int = 3
    # Lets an action ask a host that is not at or beneath the target. Its address is checked all the same.
    beyond_scope: bool = False


class Caller(Protocol):
    """What the client needs of an `Execution`."""

    job: Job
    producer: Producer
    lookup: Lookup

    def sleep(self, seconds: float) -> None: ...
    def ask_permit(self, provider: str, rate: Allowance) -> Permit: ...
    def send(self, message: Message, /) -> None: ...
    def post(self, message: Message) -> None: ...
    def event(self, type: str, /, **data: Any) -> None: ...


class Client:
    """Bound to one execution. With a provider, it takes paths and joins them to the provider's address."""

    def __init__(self, execution: Caller, provider: Provider | None) -> None:
        self._execution = execution
        self._provider = provider
        self._config = config = execution.job.config
        self._transport = Transport(config.ca_bundle)
        # Each run is a new process, so a fixed starting point would favour the first in the list.
        self._agents_used = itertools.count(random.randrange(len(config.user_agents)))
        self._proxy = random.choice(config.proxies) if execution.job.proxies and config.proxies else None
        self._permitted_until: dict[str, float] = {}

    def get(self, url: str, **options: Any) -> Reply:
        """Takes the fields of `Options`. Raises `Stop`, with the cause, unless the reply is acceptable."""
        return self._request("GET", url, Options(**options))

    def post(self, url: str, **options: Any) -> Reply:
        return self._request("POST", url, Options(**options))

    def connect(self, host: str, port: int, seconds: float | None = None) -> socket.socket:
        # In one spelling, so that a host has one allowance, and the name that is checked is the one that is resolved.
        if host != self._execution.job.target:
            host = normalise_hostname(host) or repr(host)
        self._check_scope(host)
        return self.dial(host, port, seconds)

    def dial(self, host: str, port: int, seconds: float | None) -> socket.socket:
        """With every rule but that of scope."""
        permit = self._execution.ask_permit(f"host:{host}", self._config.site_rate)
        if permit.refusal:
            raise refusal(permit, host)
        self._execution.sleep(permit.wait)
        lookup, allowed = self._execution.lookup, self._config.allow_networks
        return dial(host, port, seconds, lookup=lookup, allowed=allowed, proxy=self._proxy)

    def _check_scope(self, host: str) -> None:
        if not at_or_beneath(host.lower().removesuffix("."), target := self._execution.job.target):
            raise Stop("out-of-scope", f"{host} is not at or beneath {target}, so it was not contacted.")

    def close(self) -> None:
        self._transport.close()

    def _request(self, method: str, url: str, options: Options) -> Reply:
        if self._provider and url.startswith("/"):
            url = self._provider.url + url
        request = self._prepare(method, url, options.params, options)
        if not (self._provider or options.beyond_scope):
            # By the parser that chooses whom to connect to. Redirects stay on the same host.
            self._check_scope((parse_url(request.url or "").host or "").strip("[]"))
        for _ in range(_MAX_REDIRECTS + 1):
            reply = self._retry(request, options)
            if not (options.follow_redirects and reply.status in REDIRECTS):
                return reply
            if (location := _location_on_same_host(reply)) is None:
                detail = f"{reply.sender} redirected the request to another host, which was not contacted."
                break
            method = method if reply.status in (307, 308) else "GET"
            request = self._prepare(method, location, None, options)
        else:
            detail = f"{reply.sender} redirected the request more than {_MAX_REDIRECTS} times."
        stop = Stop(f"http-{reply.status}", detail)
        self._record_failure(request, stop, reply, 1)
        raise stop

    def _prepare(
        self, method: str, url: str, params: Mapping[str, Any] | None, options: Options
    ) -> requests.PreparedRequest:
        agents = self._config.user_agents
        headers = {
            "User-Agent": agents[next(self._agents_used) % len(agents)],
            "Accept": "*/*",
            "Accept-Encoding": "gzip, deflate",
            **{name: value for name, value in options.headers.items() if value is not None},
        }
        request = requests.PreparedRequest()
        try:
            # The steps of `prepare`, without those for cookies and hooks.
            request.prepare_method(method)
            request.prepare_url(url, params)
            request.prepare_headers(headers)
            request.prepare_body(None, None, options.json if method == "POST" else None)
            request.prepare_auth(None)
        except (ValueError, requests.RequestException) as error:
            detail = "A request was not sent, because its address or one of its headers is malformed."
            raise Stop("invalid-request", detail, error_type=type(error).__name__) from None
        return request

    def _retry(self, request: requests.PreparedRequest, options: Options) -> Reply:
        provider, rate, sender = self._party(request, options)
        permit = self._permit(provider, rate)
        if permit.refusal:
            raise refusal(permit, sender)
        for attempt in itertools.count(1):
            self._execution.sleep(permit.wait)
            reply, stop = self._attempt(request, options, provider, sender)
            if stop is None:
                break
            self._record_failure(request, stop, reply, attempt)
            pause = _pause_before_retry(stop, reply, attempt)
            if pause is None or attempt >= options.attempts:
                break
            self._execution.sleep(pause)
            permit = self._execution.ask_permit(provider, rate)
            if permit.refusal:
                # What went wrong tells the operator more than that there was no second try.
                stop.retry_after = permit.wait
                break
        if reply is not None and (stop is None or reply.status in options.accept):
            return reply
        assert stop is not None
        raise stop

    def _permit(self, provider: str, rate: Allowance) -> Permit:
        if self._permitted_until.get(provider, 0) > time.monotonic() and rate is None:
            return Permit(0)
        self._permitted_until.pop(provider, None)
        permit = self._execution.ask_permit(provider, rate)
        if rate is None and not (self._provider or permit.wait or permit.refusal):
            self._permitted_until[provider] = time.monotonic() + _PERMIT_KEPT_SECONDS
        return permit

    def _attempt(
        self, request: requests.PreparedRequest, options: Options, provider: str, sender: str
    ) -> tuple[Reply | None, Stop | None]:
        reply = stop = None
        started = time.monotonic()
        try:
            reply = self._transport.exchange(
                request,
                sender=sender,
                seconds=self._config.request_seconds * (self._provider.patience if self._provider else 1),
                max_bytes=options.max_bytes,
                proxy=self._proxy or self._system_proxy(request),
                guard=None if self._provider else lambda address: may_connect(address, self._config.allow_networks),
                lookup=self._execution.lookup,
            )
            if options.check:
                options.check(reply)
            _check_status(reply, options)
        except Stop as error:
            stop = error
        latency_ms, status = (time.monotonic() - started) * 1000, reply.status if reply else None
        report = RequestReport(provider, _outcome(stop, reply), latency_ms, status, stop.retry_after if stop else None)
        if stop is None and provider in self._permitted_until:
            self._execution.post(report)
        else:
            self._permitted_until.pop(provider, None)
            self._execution.send(report)
        return reply, stop

    def _party(self, request: requests.PreparedRequest, options: Options) -> tuple[str, Allowance, str]:
        """The allowance that a request draws on, its rate, and what to call the other side."""
        if self._provider:
            return self._provider.name, self._provider.rate, self._provider.title
        host = urlsplit(request.url or "").hostname or ""
        return f"host:{host}", options.rate or self._config.site_rate, host

    def _system_proxy(self, request: requests.PreparedRequest) -> str | None:
        """The *_PROXY variables serve providers only: behind a proxy, a guard cannot pin the address."""
        proxies = self._config.system_proxies
        if not (proxies and self._provider):
            return None
        url = urlsplit(request.url or "")
        if _is_loopback(url.hostname or "") or proxy_bypass_environment(url.netloc, proxies):
            return None
        return proxies.get(url.scheme) or proxies.get("all")

    def _record_failure(self, request: requests.PreparedRequest, stop: Stop, reply: Reply | None, attempt: int) -> None:
        url = urlsplit(request.url or "")
        self._execution.event(
            "request.failed",
            **{self._execution.producer.kind: self._execution.producer.name},
            # Without the query and the user name, which is where keys travel.
            url=f"{url.scheme}://{url.netloc.rpartition('@')[2]}{url.path}"[:500],
            status=reply.status if reply else None,
            reason=stop.reason,
            detail=stop.detail,
            attempt=attempt,
        )


def _check_status(reply: Reply, options: Options) -> None:
    status = reply.status
    if status == 429:
        raise reply.throttled()
    if status >= 500:
        raise Stop(f"http-{status}", f"{reply.sender} has a fault of its own (HTTP {status}).", reply.retry_after)
    if status == 200 or status in options.accept or (options.follow_redirects and status in REDIRECTS):
        return
    if status in (401, 403):
        raise reply.denied()
    raise Stop(f"http-{status}", f"{reply.sender} answered with HTTP {status}.")


def _outcome(stop: Stop | None, reply: Reply | None) -> Literal["answered", "throttled", "failed"]:
    if stop and stop.reason in THROTTLED:
        return "throttled"
    # A broken proxy is no reason to keep the runs that do not use it away from the provider.
    is_unreachable = isinstance(stop, Fault) and stop.error_type != "ProxyError"
    return "failed" if is_unreachable or (reply and reply.status >= 500) else "answered"


def _pause_before_retry(stop: Stop, reply: Reply | None, attempt: int) -> float | None:
    """None unless the fault is a passing one."""
    backoff: float = _BACKOFF_SECONDS * 2 ** (attempt - 1) * random.uniform(0.5, 1)
    if isinstance(stop, Fault):
        return backoff if stop.passing else None
    is_passing = reply is not None and reply.status in _PASSING_STATUSES
    if stop.retry_after is None:
        return backoff if is_passing else None
    if (is_passing or stop.reason == "http-429") and stop.retry_after <= _MAX_RETRY_WAIT:
        return max(stop.retry_after, backoff)
    return None


def refusal(permit: Permit, sender: str) -> Stop:
    reason, detail = {
        "allowance": ("allowance", f"The allowance for {sender} is used up for now."),
        "provider-throttled": ("http-429", f"{sender} has asked for a pause, so it was not asked."),
        "provider-failing": (
            "provider-failing",
            f"{sender} could not be reached or kept failing, so it is given a rest.",
        ),
    }[permit.refusal or "allowance"]
    return Stop(reason, detail, permit.wait)


def _location_on_same_host(reply: Reply) -> str | None:
    try:
        location = urljoin(reply.url, reply.headers["Location"])
        old, new = urlsplit(reply.url), urlsplit(location)
        is_same = (old.hostname, old.port) == (new.hostname, new.port) and new.scheme in (old.scheme, "https")
    except (KeyError, ValueError):
        return None
    # urllib3 ends the host at a backslash, where urlsplit reads on.
    return location if is_same and "\\" not in new.netloc else None


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
