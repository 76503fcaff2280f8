"""The runs that are made over a world, and what its providers and its resolver answer to them, faults included."""

import random
from collections import defaultdict
from typing import NamedTuple

from tests.simulation.world import LARGE, LONG_AGO, NESTED, NEVER, PREVIEWS, SMALL, TARGETS, WILD
from tests.support.dns import SERVFAIL


class Provider(NamedTuple):
    # The share of hosts that it ever learns of.
    share: float
    # The most days that it takes to list a host, and to drop one that is gone.
    lag: int
    memory: int
    # It lists all that it holds, so that absence means something.
    is_witness: bool = False
    # It lists certificates, which have dates. Every preview name has one.
    has_certificates: bool = False
    is_sampler: bool = False


PROVIDERS = {
    "crtsh": Provider(0.8, 2, 90, is_witness=True, has_certificates=True),
    "certspotter": Provider(0.8, 1, 90, is_witness=True, has_certificates=True),
    "rapiddns": Provider(0.7, 10, 40, is_witness=True),
    "waybackarchive": Provider(0.3, 30, NEVER),
    "subdomaincenter": Provider(0.6, 10, NEVER, is_sampler=True),
}


class Schedule(NamedTuple):
    targets: tuple[str, ...]
    sources: tuple[str, ...]
    resolves: bool


SCHEDULES = {
    "Weekly": Schedule((LARGE, SMALL, WILD), ("certspotter",), resolves=False),
    "Daily": Schedule(tuple(TARGETS), ("crtsh", "rapiddns", "waybackarchive", "subdomaincenter"), resolves=True),
}


# The resolver denies every name, blocks every name, fails for one host in twelve, or fails for names that are made up.
_LIES = ("nxdomain", "null", "servfail", "probes")


class Reply(NamedTuple):
    held: list[str]
    # "fails" and "capped" show in the reply. "empty" and "half" pass for whole answers.
    fault: str = ""
    cap: int | None = None

    @property
    def names(self):
        return self.held[: self.cap]

    @property
    def looks_whole(self):
        return self.fault not in ("fails", "capped")


class Run(NamedTuple):
    day: int
    # None for a single run.
    schedule: str | None
    target: str
    replies: dict[str, Reply]
    resolves: bool


class Runs:
    """Every run of a world in order. All is drawn beforehand, so that nothing depends on what the product does."""

    def __init__(self, world):
        self.world, self._random = world, random.Random(f"runs {world.seed}")
        self._listings = {source: self._listed(provider) for source, provider in PROVIDERS.items()}
        self._faults = {
            (source, target): self._spells(("fails", "empty", "half"), in_a_year=2, most_days=6)
            for source in PROVIDERS
            for target in TARGETS
        }
        # rapiddns is cut short at first, then less so, and again now and then.
        self._caps = dict.fromkeys(self._spells(("capped",), in_a_year=2, most_days=10), 12)
        self._caps |= {day: 8 if day * world.pace < 15 else 16 for day in range(round(40 / world.pace))}
        self.lies = self._spells(_LIES, in_a_year=2, most_days=2)
        if world.seed % 4 == 0:
            self.lies[0] = self._random.choice(_LIES)
        self._failing = set(self._random.sample(sorted(world.hosts), len(world.hosts) // 12))
        self.all = [run for day in range(world.days) for run in self._runs_of(day)]

    def resolve(self, name, day):
        """What the resolver says, which on some days is not what the name servers hold."""
        lie = self.lies.get(day)
        if lie in ("nxdomain", "null"):
            return ["A 0.0.0.0", "AAAA ::"] if lie == "null" else None
        is_made_up = (
            lie == "probes" and name.endswith(".example") and name not in self.world.hosts and name not in TARGETS
        )
        return SERVFAIL if is_made_up or self.fails(name, day) else self.world.records(name, day)

    def fails(self, name, day):
        """For this name, while others answer."""
        return self.lies.get(day) == "servfail" and name in self._failing

    def is_honest(self, name, day):
        return day not in self.lies or (self.lies[day] == "servfail" and name not in self._failing)

    def issued(self, name, day):
        """The day of a listed name's first certificate, which it has had renewed ever since."""
        return max(start for start, _ in self.world.hosts[name].lives() if start <= day)

    def _days(self, most):
        return round(self._random.randint(0, most) / self.world.pace)

    def _spells(self, faults, *, in_a_year, most_days):
        """The fault of each day that has one. A spell may begin with the very first run, but seldom does."""
        spells = {}
        for fault in faults:
            for _ in range(max(round(in_a_year * self.world.days / 365), 1)):
                first = self._random.randrange(self.world.days)
                spells |= dict.fromkeys(range(first, first + 1 + self._days(most_days - 1)), fault)
        return spells

    def _listed(self, provider):
        """For each target: the names that the provider learns of, and from and until when it lists each."""
        listings = defaultdict(list)
        for name, host in self.world.hosts.items():
            share = float(provider.has_certificates) if name.endswith(PREVIEWS) else provider.share
            if self._random.random() < share:
                for start, end in host.lives():
                    memory = NEVER if provider.memory == NEVER else self._days(provider.memory)
                    start += 0 if start == LONG_AGO else self._days(provider.lag)
                    for target in TARGETS:
                        if name.endswith(f".{target}"):
                            listings[target].append((name, start, end + memory))
        return listings

    def _runs_of(self, day):
        if day and self._random.random() < 0.05 * min(self.world.pace, 6):
            target = self._random.choice((LARGE, NESTED, SMALL, WILD))
            yield Run(day, None, target, {"crtsh": self._reply("crtsh", target, day)}, resolves=True)
        for name, schedule in SCHEDULES.items():
            for target in schedule.targets if name == "Daily" or day % 7 == 2 else ():
                replies = {source: self._reply(source, target, day) for source in schedule.sources}
                yield Run(day, name, target, replies, schedule.resolves)

    def _reply(self, source, target, day):
        held = sorted({name for name, start, end in self._listings[source][target] if start <= day < end})
        fault = self._faults[source, target].get(day, "")
        if PROVIDERS[source].is_sampler:
            held = self._random.sample(held, -(-len(held) // 4))
        if fault in ("fails", "empty"):
            return Reply([], fault)
        if fault == "half":
            held = held[: len(held) // 2]
        cap = self._caps.get(day) if source == "rapiddns" else None
        return Reply(held, "capped", cap) if cap and len(held) > cap else Reply(held, fault)
