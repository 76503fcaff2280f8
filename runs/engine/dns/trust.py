"""Checking the resolvers before believing them, since one that lies would make a whole inventory look gone."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, Self, TypeVar

from harvestview.lib.targets import registrable_domain
from runs.engine.dns.resolver import NoAnswer, Refusal, Resolver
from runs.engine.dns.wildcards import made_up_name
from runs.engine.execution import Execution
from runs.engine.messages import Resolution
from runs.engine.stop import Interrupted

_T = TypeVar("_T")

# A long execution is checked and recorded in parts. That bounds its memory, and shows its progress.
_MAX_HELD = 5000
_MAX_HELD_SECONDS = 60
# So that a resolver cannot go bad and recover unnoticed between two parts.
_RESULTS_PER_CONTROL = 100
# Fewer names than this are never "many", however small the target.
_MANY = 3


class Trust(Generic[_T]):
    """Holds an action's results back, and passes them to `record` once the resolvers have been checked.

    The control is the NS records of the target's public suffix. A private resolver may never answer it, so that
    alone is no fault: it is one if the control comes or goes, or is missing when the answers look wrong.
    Wrap the action's work in it with `with`. It raises `Stop` with the reason `resolver-unreliable`.
    """

    def __init__(self, execution: Execution, resolver: Resolver, record: Callable[[list[_T]], None]) -> None:
        self._resolver = resolver
        self._record = record
        self._last_answers = resolver.last_answers
        self._suffix = (registrable_domain(execution.target) or execution.target).partition(".")[2]
        self._held: list[_T] = []
        self._held_since = time.monotonic()
        self._asked = self._refused = self._known = self._changed = 0
        # Whether the resolvers have shown that they know anything of the target.
        self.knows_target = False
        self.target = resolver.resolve(execution.target)
        self.has_control = self._ask_control()
        if self.target.status == "error" and not self._is_refused(self.target):
            failure = resolver.failures.pop(execution.target)
            if not self.has_control:
                raise resolver.unreliable(f"do not answer for {execution.target} or for {self._suffix}: {failure}")
            # A domain is not down because of one bad moment.
            self.target = resolver.resolve(execution.target)
        self._is_target_refused = self._is_refused(self.target)
        self.note(self.target)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None:
            self._release()
        elif kind is Interrupted and not (self._is_in_doubt() or self._is_mostly_refused()):
            # A stopped run can ask nothing more, so it keeps only answers that called for no control.
            self._record(self._held)

    @property
    def is_target_down(self) -> bool:
        """Whether the target fails or does not exist, and the resolvers are not to blame."""
        return self.has_control and self.target.status in ("error", "nxdomain") and not self._is_target_refused

    def note(self, resolution: Resolution) -> None:
        """Counts an answer for or against the resolvers."""
        self._asked += 1
        self._refused += self._is_refused(resolution)
        self._known += resolution.name in self._last_answers
        self._changed += self._has_changed(resolution)
        self.knows_target |= resolution.status == "resolved"

    def hold(self, result: _T) -> None:
        self._held.append(result)
        if len(self._held) >= _MAX_HELD or time.monotonic() - self._held_since >= _MAX_HELD_SECONDS:
            self._release()
        elif self.has_control and len(self._held) % _RESULTS_PER_CONTROL == 0:
            self._check_control()

    def _release(self) -> None:
        self._check()
        held, self._held, self._held_since = self._held, [], time.monotonic()
        self._record(held)

    def _check(self) -> None:
        self._check_control()
        if self._is_mostly_refused():
            raise self._resolver.unreliable(f"block {self.target.name} or most of its names")
        has_lost_target = self._has_lost_target()
        if not (has_lost_target or self._is_in_doubt()):
            return
        if self.has_control:
            self._check_beyond_cache()
        elif has_lost_target or self._has_much_changed() or not self._has_zone():
            raise self._resolver.unreliable(
                f"give other answers than before for {self.target.name}, or none, "
                f"and do not know the name servers of {self._suffix} either"
            )

    def _is_in_doubt(self) -> bool:
        return self._has_much_changed() or self.is_target_down or not self.knows_target

    def _has_much_changed(self) -> bool:
        return self._has_changed(self.target) or (self._changed >= _MANY and self._changed * 10 > self._known)

    def _has_changed(self, resolution: Resolution) -> bool:
        """Whether a name that had addresses has none, or an answer that has nothing in common with the last."""
        last, addresses = self._last_answers.get(resolution.name), resolution.a + resolution.aaaa
        return bool(last and (not addresses or {*addresses, *resolution.cname[:1]}.isdisjoint(last)))

    def _is_refused(self, resolution: Resolution) -> bool:
        return resolution.status == "error" and isinstance(self._resolver.failures.get(resolution.name), Refusal)

    def _is_mostly_refused(self) -> bool:
        return self._refused * 2 > self._asked and (self._refused >= _MANY or not self.knows_target)

    def _ask_control(self) -> bool:
        # Not every public suffix is a zone of its own, as its top-level domain is.
        with suppress(NoAnswer):
            for name in dict.fromkeys([self._suffix, self._suffix.rpartition(".")[2]]):
                answer = self._resolver.ask(name, "NS", outside=True)
                if answer.values and not answer.chain:
                    return True
        return False

    def _check_control(self) -> None:
        if self._ask_control() != self.has_control:
            raise self._resolver.unreliable(f"knew the name servers of {self._suffix} for only part of the time")

    def _has_lost_target(self) -> bool:
        """Whether the target had an address when the work began, and has none by now."""
        if not (self.target.a or self.target.aaaa):
            return False
        try:
            answer = self._resolver.ask(self.target.name, "A" if self.target.a else "AAAA")
        except Refusal:
            raise self._resolver.unreliable(f"began to block {self.target.name}") from None
        except NoAnswer:
            return True
        return not (answer.values or answer.chain)

    def _has_zone(self) -> bool:
        """A private resolver may hold a zone that has no address in it."""
        with suppress(NoAnswer):
            return self.target.status == "no-data" and bool(self._resolver.ask(self.target.name, "NS").values)
        return False

    def _check_beyond_cache(self) -> None:
        """A resolver that is cut off goes on answering the control from its cache for days, but no new question."""
        try:
            invented = self._resolver.ask(made_up_name(self._suffix, like="a" * 20), "A", outside=True).values
        except Refusal:
            return
        except NoAnswer as failure:
            raise self._resolver.unreliable(f"cannot look up other names beneath {self._suffix}: {failure}") from None
        if self._has_changed(self.target) and not set(invented).isdisjoint(self.target.a):
            raise self._resolver.unreliable(f"give {self.target.name} the address that they give a made-up domain")
