"""A made-up estate whose whole history is known: which hosts there are on each day, and what DNS holds for them."""

import ipaddress
import random
import re
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

LARGE, NESTED, SMALL = "large.example", "shop.large.example", "small.example"
LAPSING, PARKED, WILD = "lapsing.example", "parked.example", "wild.example"
PREVIEWS = f"review.{WILD}"
# How many hosts each target starts with, and how many it gains in a year.
TARGETS = {LARGE: (24, 14), NESTED: (5, 4), SMALL: (3, 2), PARKED: (0, 0), WILD: (5, 5), LAPSING: (0, 0)}
LONG_AGO, NEVER = -10_000, 10_000

_WORDS = ("api", "app", "auth", "blog", "docs", "files", "git", "help", "login", "mail", "pay", "status", "vpn", "wiki")
_PLACES = ("asia", "east", "eu", "lab", "north", "old", "south", "test", "us", "west")
_POLICIES = {"NS": "NS {}", "MX": "MX 10 {}", "SPF": 'TXT "v=spf1 include:{} -all"'}


class Phase(NamedTuple):
    """What a host is from `day` on. `event` names the step that led there."""

    day: int
    event: str
    # "address", "alias", "dangling", "rotating", "preview", "dormant" (a certificate, but no record yet) or "absent".
    state: str
    value: str = ""

    @property
    def has_record(self):
        return self.state in ("address", "alias", "dangling", "rotating")


@dataclass
class Host:
    name: str
    phases: list[Phase] = field(default_factory=list)

    def on(self, day):
        index = bisect_right(self.phases, day, key=lambda phase: phase.day)
        return self.phases[index - 1] if index else Phase(LONG_AGO, "", "absent")

    def lives(self):
        """The first day of each stretch in which it exists, and the first day after."""
        starts = [phase.day for phase in self.phases if phase.event in ("new", "returned")]
        return list(zip(starts, [*(phase.day for phase in self.phases if phase.event == "gone"), NEVER], strict=False))


class World:
    """The same for the same seed. With a `pace` of 10, everything happens ten times as fast."""

    def __init__(self, seed, days=365, pace=1):
        self.seed, self.days, self.pace = seed, days, pace
        self._random, self._numbers = random.Random(f"world {seed}"), count(1)
        # Things happen before the first run too, and providers are still catching up with them.
        self._start = -round(30 / pace)
        self.hosts, self.itself, self.policies = {}, {}, defaultdict(list)
        # The day on which a name server or mail host ceases to exist.
        self._closed_on = {}
        for target, (first, gained) in TARGETS.items():
            for day in [LONG_AGO] * first + self._moments(gained):
                self._add_host(target, day)
            self._add_target(target)
        self._add_host(PARKED, self._random.randrange(days // 4, days * 3 // 4))
        self._let_lapse()
        for day in self._moments(25):
            for _ in range(self._random.choice((1, 1, 2, 7))):
                name = f"pr-{next(self._numbers)}.{PREVIEWS}"
                phases = [Phase(day, "new", "preview"), Phase(day + self._wait(12), "gone", "absent")]
                self.hosts[name] = Host(name, phases)
        self._aliases = {phase.value: host for host in self.hosts.values() for phase in host.phases if phase.value}

    def records(self, name, day):
        """What the name servers hold for a name, as `tests.support.dns` writes it. None if it does not exist."""
        if name in self.itself and self.itself[name].on(day).has_record:
            held = [text.format(value) for kind, text in _POLICIES.items() if (value := self._policy(name, kind, day))]
            return [f"A {self.itself[name].on(day).value}", *held]
        if name in self.hosts and (phase := self.hosts[name].on(day)).has_record:
            if phase.state == "rotating":
                return self._rotating(name, day)
            if phase.state != "address":
                return [f"CNAME {phase.value}"]
            # One host in five has two addresses.
            twin = [f"A {phase.value.replace('198.18.', '198.19.')}"] * bool(re.match(r"198.*[05]$", phase.value))
            return [f"A {phase.value}", *twin]
        if name in self._aliases:
            return None if self._aliases[name].on(day).state == "dangling" else self._rotating(name, day)
        if name.endswith(f".{WILD}"):
            return ["A 203.0.113.200" if name.endswith(f".{PREVIEWS}") else "A 203.0.113.201"]
        if "." not in name:
            return ["NS ns.registry.test"]
        if name.endswith(".vendor.test") or name == "cdn.test":
            return ["A 203.0.113.202"] if day < self._closed_on.get(name, NEVER) else None
        # This zone is signed as RFC 9824 describes, so it never says that a name does not exist.
        return [] if name.endswith(f".{SMALL}") else None

    def problems(self, name, day):
        """What its owner would have to fix about a host or target, by the names of the checks."""
        if name.endswith(f".{LAPSING}"):
            # A lapse mends nothing, and nothing else happens to these hosts.
            day = LONG_AGO
        phase = (self.itself.get(name) or self.hosts[name]).on(day)
        if phase.state == "dangling":
            yield "dangling-cname" if phase.value.endswith(".cdn.test") else "takeover"
        if phase.value.startswith("10."):
            yield "private-address"
        if name in self.itself:
            if not phase.has_record:
                yield "domain-down"
            for kind in ("NS", "MX"):
                if day >= self._closed_on.get(self._policy(name, kind, day), NEVER):
                    yield f"dangling-{kind.lower()}"

    def _policy(self, target, kind, day):
        return next((phase.value for phase in reversed(self.policies[target, kind]) if phase.day <= day), "")

    def _rotating(self, name, day):
        """Two of a content network's sixteen addresses, drawn anew each day."""
        return [f"A 203.0.113.{last}" for last in random.Random(f"{self.seed} {name} {day}").sample(range(1, 17), 2)]

    def _wait(self, mean_days):
        return 1 + int(self._random.expovariate(self.pace / mean_days))

    def _moments(self, in_a_year):
        number = round(in_a_year * (self.days - self._start) * self.pace / 365)
        return sorted(self._random.randrange(self._start, self.days) for _ in range(number))

    def _value(self, state):
        number = next(self._numbers)
        if state == "address":
            # The documentation ranges are too small to give every move an address of its own.
            return str(ipaddress.ip_address("10.0.0.0" if self._random.random() < 0.15 else "198.18.0.0") + number)
        # A name dangles at the second kind because a whole domain has been given up, which anyone can then register.
        return self._random.choice((f"site-{number}.cdn.test", f"agency-{number}.test")) if state == "alias" else ""

    def _add_target(self, target):
        moves = [Phase(day, "moved", "address", self._value("address")) for day in sorted(set(self._moments(1)))]
        self.itself[target] = Host(target, [Phase(LONG_AGO, "new", "address", self._value("address")), *moves])
        if target == NESTED:
            self.hosts[target] = self.itself[target]
        for kind in ["MX"] if target == NESTED else _POLICIES:
            for day in [LONG_AGO, *sorted(set(self._moments(target != LAPSING)))]:
                value = f"{kind.lower()}-{next(self._numbers)}.vendor.test"
                self.policies[target, kind].append(Phase(day, "replaced", kind, value))
                if target != LAPSING and self._random.random() < 0.3:
                    self._closed_on[value] = max(day, self._start) + self._wait(60)

    def _let_lapse(self):
        """The domain drops out of DNS for a while with all its hosts, of which one has a private address."""
        down = self._random.randrange(2, self.days * 3 // 4)
        up = down + 2 + self._wait(10)
        for name, address in (("", "198.18.255.1"), ("www.", "198.18.255.2"), ("office.", "10.0.255.3")):
            steps = (
                (LONG_AGO, "new", "address", address),
                (down, "gone", "absent"),
                (up, "returned", "address", address),
            )
            host = Host(f"{name}{LAPSING}", [Phase(*step) for step in steps])
            (self.hosts if name else self.itself)[host.name] = host

    def _add_host(self, target, day):
        while (name := f"{self._random.choice(_WORDS)}-{self._random.choice(_PLACES)}.{target}") in self.hosts:
            pass
        style = self._random.choices(("address", "alias", "rotating"), (6, 3, 1))[0]
        is_dormant = self._random.random() < 0.15
        phases = [Phase(day, "new", "dormant") if is_dormant else Phase(day, "new", style, self._value(style))]
        if day == LONG_AGO and phases[0].state == "alias" and self._random.random() < 0.3:
            phases.append(Phase(-1, "dangled", "dangling", phases[0].value))
        while phases[-1].day < self.days:
            phases.append(self._next(phases, style))
        self.hosts[name] = Host(name, phases[:-1])

    def _next(self, phases, style):
        last = phases[-1]
        day = max(last.day, self._start) + self._wait({"dormant": 40, "dangling": 30}.get(last.state, 220))
        if last.state == "absent":
            before = phases[-2].value if style == "address" and self._random.random() < 0.5 else self._value(style)
            return Phase(last.day + self._wait(self._random.choice((30, 1000))), "returned", style, before)
        steps = {
            "dormant": [("woke", style)],
            "address": [("moved", "address"), ("gone", "absent")],
            "alias": [("dangled", "dangling"), ("repointed", "alias"), ("gone", "absent")],
            "dangling": [("mended", "alias"), ("gone", "absent")],
            "rotating": [("gone", "absent")],
        }
        event, state = self._random.choice(steps[last.state])
        return Phase(day, event, state, last.value if event in ("dangled", "mended") else self._value(state))
