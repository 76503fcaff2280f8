"""Telling a name that exists from one that a wildcard answers for."""

from __future__ import annotations

import secrets
import threading
from dataclasses import dataclass, field

from runs.engine.dns.resolver import NoAnswer, Resolver
from runs.engine.messages import Resolution

# A wildcard may rotate its answers. It counts as known once it has repeated itself this many times for each
# different answer so far, which leaves about one chance in a thousand that an equally likely one is unseen.
_REPEATS = 10
# Past this, it answers with something new every time and no name beneath it can be told apart.
_MAX_VARIETY = 50


def made_up_name(parent: str) -> str:
    """A name beneath `parent` that no one has defined, and that is no longer than DNS allows."""
    return f"{secrets.token_hex(6)[: 252 - len(parent)]}.{parent}"


@dataclass
class _Sample:
    """What made-up names beneath one parent have resolved to."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    values: set[str] = field(default_factory=set)
    variety: int = 0
    repeats: int = 0
    is_absent: bool = False
    failure: NoAnswer | None = None


class Wildcards:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._samples: dict[tuple[str, str], _Sample] = {}

    def explain(self, resolution: Resolution) -> bool:
        """Whether made-up siblings of a name that resolved get the same answer. Raises `NoAnswer`."""
        parent = resolution.name.partition(".")[2]
        kind = "A" if resolution.a or resolution.cname else "AAAA"
        values = set(resolution.cname[:1] or resolution.a or resolution.aaaa)
        sample = self._samples.setdefault((parent, kind), _Sample())
        with sample.lock:
            # Even a known wildcard is asked once more, in case it has moved since.
            has_asked = False
            while not values <= sample.values and sample.variety <= _MAX_VARIETY:
                if sample.is_absent or (has_asked and sample.repeats >= _REPEATS * sample.variety):
                    return False
                self._extend(sample, parent, kind)
                has_asked = True
            return True

    def _extend(self, sample: _Sample, parent: str, kind: str) -> None:
        if sample.failure:
            raise NoAnswer(*sample.failure.args)
        try:
            answer = self._resolver.ask(made_up_name(parent), kind)
        except NoAnswer as failure:
            sample.failure = NoAnswer(f"{failure} when checking for a wildcard")
            raise sample.failure from None
        values = set(answer.chain[:1] or answer.values)
        if values <= sample.values:
            sample.repeats += 1
            sample.is_absent = not sample.values
        else:
            sample.values |= values
            sample.variety += 1
            sample.repeats = 0
