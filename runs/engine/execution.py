"""`Execution`, the one object that a source or an action is handed, and the run that it is part of."""

import socket
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack
from datetime import datetime
from ipaddress import ip_address
from typing import Any, TypeVar, cast

from harvestview.lib.text import storable, storable_data
from runs.engine.channel import Channel
from runs.engine.finding_types import BUILT_IN, FindingType
from runs.engine.http.client import Client
from runs.engine.http.lookup import Lookup
from runs.engine.messages import (
    Checkpointed,
    Finding,
    Finished,
    Happened,
    Job,
    Message,
    Producer,
    Provider,
    Resolved,
)
from runs.engine.names import extract
from runs.engine.pipeline import Rejected, admit, read_date
from runs.engine.stop import Interrupted, Stop

_T = TypeVar("_T")

MAX_FINDINGS = 1_000_000


class RunResources(ExitStack):
    """What the actions of one run share, such as a browser. Closed when the run ends, however it ends."""

    def __init__(self) -> None:
        super().__init__()
        self._open: dict[str, object] = {}

    def get(self, key: str, create: Callable[[], AbstractContextManager[_T]]) -> _T:
        """Enters `create()` the first time that `key` is asked for."""
        if key not in self._open:
            self._open[key] = self.enter_context(create())
        return cast("_T", self._open[key])


class Run:
    """What the executions of one job have in common."""

    def __init__(self, job: Job, channel: Channel) -> None:
        self.job = job
        self.channel = channel
        self.resources = RunResources()
        self.lookup = Lookup(job)
        self._lock = threading.Lock()
        # Dictionaries, as sets that keep their order.
        self._values: dict[str, dict[str, None]] = defaultdict(dict)
        for finding in job.carried_findings:
            self._values[finding.type][finding.value] = None
        self._count = sum(map(len, self._values.values()))

    def keep(self, type: str, value: str) -> bool:
        """False if the run has no room for another finding."""
        with self._lock:
            if value not in self._values[type]:
                if self._count >= MAX_FINDINGS:
                    return False
                self._values[type][value] = None
                self._count += 1
            return True

    def found(self, type: str) -> list[str]:
        with self._lock:
            return list(self._values[type])


class Execution:
    """One source or action at work on one target. Any thread may use it."""

    def __init__(
        self,
        run: Run,
        producer: Producer,
        provider: Provider | None = None,
        *,
        options: Any = None,
        types: Mapping[str, FindingType] = BUILT_IN,
    ) -> None:
        self.job = run.job
        self.target = run.job.target
        self.producer = producer
        self.key = provider and provider.key
        # An action's own options, as an instance of the model that it declared.
        self.options = options
        # What an earlier try passed to `checkpoint`, oldest first.
        self.checkpoints = run.job.checkpoints.get(producer.key, ())
        self._types = types
        self.stopping = run.channel.stopping
        # Like `send`, for a message that may wait a moment for others.
        self.post = run.channel.post
        self.ask_permit = run.channel.ask
        self.run_resources = run.resources
        self.lookup = run.lookup
        self._run = run
        self._lock = threading.Lock()
        self._started = time.monotonic()
        self._seen: dict[tuple[str, str], datetime | None] = {}
        self._turned_down: set[tuple[str, str]] = set()
        self._rejected: Counter[str] = Counter()
        self._has_findings = False
        self._shortfall: Stop | None = None
        self._conclusion: tuple[str, str] | None = None
        self._http = Client(self, provider)

    @property
    def http(self) -> Client:
        """A source's requests go to its provider. An action's are paced, and go only to the target's public hosts."""
        return self._http

    def connect(self, host: str, port: int, seconds: float | None = None) -> socket.socket:
        """A TCP connection under the same rules as an action's requests. Raises `Stop`."""
        return self._http.connect(host, port, seconds)

    def connect_to_address(self, address: str, port: int, seconds: float | None = None) -> socket.socket:
        """Like `connect`, for an address that DNS gave for one of the target's names, or that the request names."""
        return self._http.dial(str(ip_address(address)), port, seconds)

    @property
    def count(self) -> int:
        """How many distinct values it has, for `job.limit`. Hostnames that `no_hosts` drops count too."""
        return len(self._seen)

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def add(
        self,
        type: str,
        value: object,
        details: dict[str, Any] | None = None,
        *,
        dated: object = None,
        beside: dict[str, Any] | None = None,
    ) -> bool:
        """Offers a value as it came. True if it is a finding that this execution had not reported yet.

        `dated` is when the provider says that the value first existed. The earliest one is kept.
        `beside` holds the keys that go beside `details` in theHarvester's format: `observations` and `scope`.
        """
        try:
            admitted = admit(type, value, self.target, self._types)
        except Rejected as rejection:
            self._reject(type, value, rejection.args[0])
            return False
        date = read_date(dated) if dated else None
        with self._lock:
            is_new, earliest = (type, admitted) not in self._seen, self._seen.get((type, admitted))
            if not (is_new or (date and (earliest is None or date < earliest))):
                return False
            self._seen[type, admitted] = date
        if type == "hostname" and self.job.no_hosts:
            return False
        if not self._run.keep(type, admitted):
            self.cut_short("result-limit", f"The run reached its limit of {MAX_FINDINGS:,} findings.")
            return False
        self._has_findings = True
        finding = Finding(type, admitted, details and storable_data(details), date, beside and storable_data(beside))
        self._run.channel.add(self.producer, finding)
        return is_new

    def add_all(self, type: str, values: object, *, dated: object = None) -> None:
        """For a field that may hold a list, one value or nothing."""
        if values:
            for value in values if isinstance(values, list) else [values]:
                self.add(type, value, dated=dated)

    def add_text(self, text: object) -> None:
        """Adds the in-scope hostnames and e-mail addresses that free text mentions."""
        if isinstance(text, str):
            for type, value in extract(text, self.target):
                self.add(type, value)

    def note_results(self) -> None:
        """For results that do not go through `add`: screenshots, and what a retry carries over."""
        self._has_findings = True

    def found(self, type: str) -> list[str]:
        """The values that the whole run has so far, with those carried over from the run it retries."""
        return self._run.found(type)

    def checkpoint(self, data: Mapping[str, Any]) -> None:
        """Stores how far the work has got, after the findings so far, so that a retry can go on from there."""
        self.post(Checkpointed(self.producer, data))

    def event(self, type: str, /, **data: Any) -> None:
        self.post(Happened(type, storable_data(data)))

    def send(self, message: Message) -> None:
        """Sends a message, after the findings added so far."""
        if isinstance(message, Resolved):
            self.lookup.resolutions.update((each.name, each) for each in message.resolutions)
        self._run.channel.send(message)

    def sleep(self, seconds: float) -> None:
        """Waits, unless the run is stopped meanwhile."""
        if self.stopping.wait(seconds):
            raise Interrupted

    def cut_short(self, reason: str, detail: str) -> None:
        """Notes that the answer is not whole, and lets the work go on. The first reason stands."""
        self._shortfall = self._shortfall or Stop(reason, detail)

    def conclude(self, reason: str, detail: str = "") -> None:
        """Says how the work ended, should it turn out to be complete."""
        self._conclusion = reason, detail

    @property
    def shortfall(self) -> Stop | None:
        """Why the answer so far is not whole, if that is known."""
        if self._shortfall is None and self._rejected["unreadable"] and not self._seen:
            return Stop("invalid-response", "No entry of the answer could be read. Its format may have changed.")
        return self._shortfall

    def finish(self, stop: Stop | None) -> Finished:
        """Closes the execution's connections and says how it went."""
        self._http.close()
        stop = stop or self.shortfall
        duration_ms, rejected = self.elapsed * 1000, dict(self._rejected)
        if stop is None:
            reason, detail = self._conclusion or (None if self._has_findings else "no-results", "")
            return Finished(self.producer, "completed", duration_ms, reason, detail=detail, rejected=rejected)
        return Finished(
            self.producer,
            stop.status(self._has_findings),
            duration_ms,
            stop_reason=stop.reason,
            error_type=stop.error_type,
            detail=storable(stop.detail.replace(self.key, "[key]") if self.key else stop.detail),
            rejected=rejected,
            retry_after=stop.retry_after,
        )

    def _reject(self, type: str, value: object, reason: str) -> None:
        with self._lock:
            if isinstance(value, str):
                if (type, value) in self._turned_down:
                    return
                self._turned_down.add((type, value))
            self._rejected[reason] += 1
