"""DNS queries for the P1 actions: paced, a few at a time, and never mistaking a failure for absence."""

from __future__ import annotations

import re
import threading
import time
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from queue import Empty, SimpleQueue
from typing import NamedTuple, TypeVar

import dns.edns
import dns.exception
import dns.message
import dns.query
import dns.rcode
import dns.rdatatype
import dns.resolver
from dns.rdtypes.ANY.TXT import TXT

from harvestview.lib.text import storable
from runs.engine.execution import Execution
from runs.engine.messages import Resolution
from runs.engine.setting_values import split_resolver
from runs.engine.stop import Stop

_T = TypeVar("_T")

_CONCURRENCY = 20
_TIMEOUT_SECONDS = 2.0
_TRIES = 3
_MAX_CHAIN = 16
_STOP_CHECK_SECONDS = 0.05
# The two ways in which a filtering resolver says that it will not tell. The second is from RFC 8914.
_NULL_ADDRESSES = frozenset({"0.0.0.0", "::", "::ffff:0.0.0.0"})
_FILTERED = frozenset({dns.edns.EDECode.BLOCKED, dns.edns.EDECode.CENSORED, dns.edns.EDECode.FILTERED})


class NoAnswer(Exception):
    """DNS said nothing either way. The one argument is the cause, in a few words."""


class Refusal(NoAnswer):
    """The resolver withholds the answer, so the fault is not the domain's."""


class Answer(NamedTuple):
    """`exists` and `values` are about the end of the CNAME chain."""

    exists: bool
    chain: tuple[str, ...]
    values: tuple[str, ...]


class Resolver:
    """One action's use of DNS. Any thread may ask."""

    def __init__(self, execution: Execution, before_query: Callable[[], None] = lambda: None) -> None:
        job = execution.job
        self._before_query = before_query
        self._execution = execution
        self._servers = [split_resolver(text) for text in job.dns_resolvers or job.config.dns_resolvers or _system()]
        self._gap = job.config.dns_rate.seconds / job.config.dns_rate.requests if job.config.dns_rate else 0
        # The addresses and first CNAME of each name that had addresses at its last check.
        self.last_answers: Mapping[str, Sequence[str]] = job.inputs.get("last_answers", {})
        self._lock = threading.Lock()
        self._next_turn = 0.0
        self._preferred = 0
        self._silences = 0
        self._last_answered: tuple[str, str] | None = None
        self.failures: dict[str, NoAnswer] = {}

    @property
    def address(self) -> str:
        """That of the resolver which is asked first."""
        return self._servers[self._preferred][0]

    def each(self, work: Callable[[str], _T], names: Iterable[str]) -> Iterator[_T]:
        """The results of `work` on every name, as they come."""
        waiting = deque(names)
        count = len(waiting)
        results: SimpleQueue[_T | BaseException] = SimpleQueue()

        def take_turns() -> None:
            try:
                while True:
                    try:
                        name = waiting.popleft()
                    except IndexError:
                        return
                    results.put(work(name))
            except BaseException as error:
                results.put(error)

        try:
            # Daemons, so that a cancelled run need not wait for a silent resolver.
            for _ in range(min(count, _CONCURRENCY)):
                threading.Thread(target=take_turns, daemon=True).start()
            while count:
                self._execution.sleep(0)
                try:
                    result = results.get(timeout=_STOP_CHECK_SECONDS)
                except Empty:
                    continue
                if isinstance(result, BaseException):
                    raise result
                count -= 1
                yield result
                self._give_up_if_unreachable()
        finally:
            waiting.clear()

    def resolve(self, name: str) -> Resolution:
        """A name's addresses and CNAME chain. A failure is noted, and keeps what was learnt before it."""
        a: tuple[str, ...] = ()
        chain: tuple[str, ...] = ()
        try:
            while len(chain) <= _MAX_CHAIN:
                end = chain[-1] if chain else name
                exists, further, a = self.ask(end, "A")
                chain += further
                if not exists:
                    return Resolution(name, "resolved" if chain else "nxdomain", (), (), chain, dangling=bool(chain))
                aaaa = self.ask(end, "AAAA").values
                # Some servers give a CNAME and leave it to us to find out what is at its end.
                if a or aaaa or not further:
                    return Resolution(name, "resolved" if a or aaaa or chain else "no-data", a, aaaa, chain)
            raise NoAnswer("a CNAME loop")
        except NoAnswer as failure:
            self.note_failure(name, failure)
            # Some servers fail every AAAA query. But half an answer must not make a known IPv6 address look gone.
            if a and not any(":" in value for value in self.last_answers.get(name, ())):
                return Resolution(name, "resolved", a, (), chain)
            return Resolution(name, "error")

    def ask(self, name: str, kind: str, *, outside: bool = False) -> Answer:
        """Tries the resolvers in turn, starting with the one that answered last. Raises `NoAnswer`.

        A question about a name `outside` the target leaves that order alone. Otherwise a public resolver would take
        over from the private one before it, which alone knows the target.
        """
        first, failure, was_heard = self._preferred, NoAnswer(""), False
        for attempt in range(max(_TRIES, len(self._servers))):
            index = (first + attempt) % len(self._servers)
            self._before_query()
            self._wait_for_turn()
            try:
                answer = _query(name, kind, *self._servers[index])
            except dns.exception.Timeout:
                failure = NoAnswer("no reply in time")
            except OSError:
                failure = NoAnswer("resolver unreachable")
            except (dns.exception.DNSException, EOFError):
                failure, was_heard = NoAnswer("an unreadable reply"), True
            except NoAnswer as error:
                failure, was_heard = error, True
            else:
                self._silences, self._last_answered = 0, (name, kind)
                if not outside:
                    self._preferred = index
                return answer
        with self._lock:
            self._silences = 0 if was_heard else self._silences + 1
        raise failure

    def note_failure(self, name: str, failure: NoAnswer) -> None:
        # A copy, because a traceback would keep every reply alive.
        self.failures.setdefault(name, type(failure)(*failure.args))

    def report_failures(self, asked: Collection[str], needed: Collection[str] = ()) -> None:
        """Makes the execution partial or failed if more than a few names went unanswered, or one that is `needed`."""
        failed = self.failures.keys() & asked
        if not failed:
            return
        name = min(failed)
        more = f", nor for {len(failed) - 1:,} more" if len(failed) > 1 else ""
        detail = f"DNS gave no usable answer for {name} ({self.failures[name]}){more}."
        # A tenth of a small target is no name at all, and one broken name would leave it partial for ever.
        tolerated = max(len(asked) // 10, 1 if len(asked) > 2 else 0)
        if len(failed) > tolerated or not failed.isdisjoint(needed):
            self._execution.cut_short("dns-error", detail)
        else:
            self._execution.event("dns.unanswered", count=len(failed), first=name, cause=str(self.failures[name]))

    def unreliable(self, fault: str) -> Stop:
        servers = ", ".join(f"{address} port {port}" for address, port in self._servers[:3])
        return Stop("resolver-unreliable", f"The resolvers ({servers}) {fault}. Check them, or name others.")

    def _wait_for_turn(self) -> None:
        with self._lock:
            now = time.monotonic()
            turn = max(now, self._next_turn)
            self._next_turn = turn + self._gap
        self._execution.sleep(turn - now)

    def _give_up_if_unreachable(self) -> None:
        """A dead resolver costs one round of timeouts. A dead part of the zone does not end the work."""
        if self._silences < _CONCURRENCY:
            return
        try:
            self.ask(*self._last_answered or (self._execution.target, "A"), outside=True)
        except NoAnswer as failure:
            raise self.unreliable(f"do not answer: {failure}") from None


def _system() -> list[str]:
    try:
        return [str(server) for server in dns.resolver.Resolver().nameservers]
    except dns.resolver.NoResolverConfiguration:
        raise Stop("dns-error", "This machine has no resolver. Set HARVESTVIEW_DNS_RESOLVERS.") from None


def _query(name: str, kind: str, address: str, port: int) -> Answer:
    question = dns.message.make_query(name, kind, use_edns=0, payload=1232)
    reply, _ = dns.query.udp_with_fallback(
        question, address, _TIMEOUT_SECONDS, port, ignore_unexpected=True, ignore_errors=True
    )
    code = reply.rcode()
    if any(error.code in _FILTERED for error in reply.extended_errors()):
        raise Refusal("the resolver blocks it")
    if code not in (dns.rcode.NOERROR, dns.rcode.NXDOMAIN) or not isinstance(reply, dns.message.QueryMessage):
        raise NoAnswer(dns.rcode.to_text(code))
    is_referral = {records.rdtype for records in reply.authority} == {dns.rdatatype.NS}
    if code == dns.rcode.NOERROR and is_referral and not reply.answer:
        raise NoAnswer("the resolver is not recursive")
    try:
        result = reply.resolve_chaining()
    except dns.message.ChainTooLong:
        raise NoAnswer("a CNAME loop") from None
    chain = tuple(_text(records[0]) for records in result.cnames)
    values = set(map(_text, result.answer or ()))
    if kind in ("A", "AAAA") and values:
        if values <= _NULL_ADDRESSES:
            raise Refusal(f"the resolver answers {min(values)}")
        values -= _NULL_ADDRESSES
    return Answer(code == dns.rcode.NOERROR, chain, tuple(sorted(values)))


def _text(record: object) -> str:
    """One spelling of a record, whatever its case and however a long text was split."""
    if isinstance(record, TXT):
        return storable(" ".join(b"".join(record.strings).decode(errors="replace").lower().split()))
    # The root keeps its dot, as in the null MX "0 .".
    return re.sub(r"(?<=\S)\.$", "", str(record).lower())
