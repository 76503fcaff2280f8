"""Telling a name that exists from one that a wildcard answers for."""

from __future__ import annotations

import random
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from string import ascii_lowercase, digits

from runs.engine.dns.resolver import Answer, NoAnswer, Refusal, Resolver
from runs.engine.messages import Resolution

# A wildcard may rotate its answers. It counts as known once it has repeated itself this many times for each
# different answer so far, which leaves about one chance in a thousand that an equally likely one is unseen.
_REPEATS = 10
# Past this, it answers with something new every time and no answer of its kind can be told apart.
_MAX_VARIETY = 50
# Long enough that a made-up label is nobody's real one.
_MIN_LABEL_LENGTH = 8
# Stands for the label that was asked, where a wildcard repeats it in its CNAME. DNS text never has a bare space.
_ECHO = " "


def made_up_name(parent: str, like: str = "") -> str:
    """A name beneath `parent` that no one has defined, with letters, digits and signs where the label `like` has."""
    shape = like.ljust(_MIN_LABEL_LENGTH, "a")[: 252 - len(parent)]
    choices = (digits if each.isdigit() else ascii_lowercase if each.isalpha() else each for each in shape)
    return f"{''.join(map(random.choice, choices))}.{parent}"


def _looks(label: str) -> tuple[bool, ...]:
    """What resolvers that invent answers go by. Labels that agree in this share their made-up names."""
    return label[0].isalpha(), label[0].isdigit(), "-" in label, any(map(str.isdigit, label))


@dataclass
class _Sample:
    """What made-up names beneath one parent have resolved to."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    values: set[str] = field(default_factory=set)
    has_aliases: bool = False
    has_addresses: bool = False
    variety: int = 0
    repeats: int = 0
    is_absent: bool = False
    failure: NoAnswer | None = None


class Wildcards:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._samples: dict[tuple[object, ...], _Sample] = {}
        self._owners: dict[str, str] = {}

    def mark(self, resolution: Resolution, target: str) -> Resolution:
        """Says whether a wildcard explains it, and names that in `records` if it is not the parent's own."""
        if not self.explain(resolution):
            return resolution
        owner = parent = resolution.name.partition(".")[2]
        if parent not in self._owners:
            with suppress(NoAnswer):
                while owner != target and self.explain(resolution._replace(name=owner)):
                    owner = owner.partition(".")[2]
            self._owners[parent] = owner
        if (owner := self._owners[parent]) != parent:
            resolution = resolution._replace(records={**(resolution.records or {}), "wildcard": [f"*.{owner}"]})
        return resolution._replace(wildcard=True)

    def explain(self, resolution: Resolution) -> bool:
        """Whether made-up siblings of a name that resolved get the same answer. Raises `NoAnswer`."""
        label, _, parent = resolution.name.partition(".")
        kind = "A" if resolution.a or resolution.cname else "AAAA"
        values = set(resolution.cname[:1] or resolution.a or resolution.aaaa)
        sample = self._samples.setdefault((parent, kind, _looks(label)), _Sample())
        with sample.lock:
            # Even a known wildcard is asked once more, in case it has moved since.
            has_asked = False
            while not values <= {value.replace(_ECHO, label) for value in sample.values}:
                if sample.variety > _MAX_VARIETY:
                    return sample.has_aliases if resolution.cname else sample.has_addresses
                if sample.is_absent or (has_asked and sample.repeats >= _REPEATS * sample.variety):
                    return False
                self._extend(sample, made_up_name(parent, like=label), kind)
                has_asked = True
            return True

    def _extend(self, sample: _Sample, name: str, kind: str) -> None:
        if sample.failure:
            raise NoAnswer(*sample.failure.args)
        try:
            answer = self._resolver.ask(name, kind)
        except Refusal:
            # Missing names get 0.0.0.0 here, which no real answer can be mistaken for.
            answer = Answer(False, (), ())
        except NoAnswer as failure:
            sample.failure = NoAnswer(f"{failure} when checking for a wildcard")
            raise sample.failure from None
        if answer.chain:
            values, sample.has_aliases = {answer.chain[0].replace(name.partition(".")[0], _ECHO)}, True
        else:
            values = set(answer.values)
            sample.has_addresses |= bool(values)
        if values <= sample.values:
            sample.repeats += 1
            sample.is_absent = not sample.values
        else:
            sample.values |= values
            sample.variety += 1
            sample.repeats = 0
