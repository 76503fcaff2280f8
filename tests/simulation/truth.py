"""The true events of a world, each with the day by which its owner must have heard of it.

Nothing here knows the product. A deadline follows from what the providers and the resolver had to show.
To add a kind of event, yield it from `events`, and say in `judge.TOLD_AS` how it is told.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise

from tests.simulation.runs import PROVIDERS
from tests.simulation.world import LAPSING, LONG_AGO, NEVER, TARGETS, WILD

# Why an event could not be seen, and is therefore not owed. It may still be told.
EARLIER = "It happened before the first run"
UNLISTED = "No source had listed the host"
BASELINE = "The host was in a source's first answer, as old hosts are"
LIKE_OLD = "Only a sampler or an answer that read further listed the host, with no date"
NO_BEFORE = "DNS had not yet shown the state before it"
BRIEF = "It was over before it could be seen"
UNFINISHED = "The year ended before it could be seen"
RESTLESS = "The host had had three addresses in 30 days, as one that rotates them has"
NO_WITNESS = "DNS could not show the host's absence, and no witness had listed it"


@dataclass
class Event:
    kind: str
    name: str
    day: int
    # What a message about it must contain, such as the new address, or a problem's check.
    value: str = ""
    # From this day on it would be untrue to tell it.
    until: int = NEVER
    # One of these is set.
    due: int | None = None
    unseen: str = ""


def events(runs):
    world = runs.world
    sight = _Sight(runs)
    for host in (world.hosts | world.itself).values():
        yield from _of_host(world, host, sight)
        yield from _problems(runs, host, sight)
    for (target, kind), phases in world.policies.items():
        looks = sight.looks(target)
        for before, phase, until in zip(phases, phases[1:], [*(p.day for p in phases[2:]), NEVER], strict=False):
            yield _seen_in_dns(Event(kind, target, phase.day, phase.value, until), looks, before.day)


def _of_host(world, host, sight):
    looks, phases = sight.looks(host.name), host.phases

    def next_day(index, *steps):
        return next((each.day for each in phases[index + 1 :] if not steps or each.event in steps), NEVER)

    for index, phase in enumerate(phases):
        ends = {"gone": ("returned",), "returned": ("gone",), "woke": ("gone",)}.get(phase.event, ())
        event = Event(phase.event, host.name, phase.day, phase.value, next_day(index, *ends))
        if phase.event == "new":
            event.until = NEVER
            if phase.day != LONG_AGO:
                yield _settled(event, *sight.of_arrival(host.name, phase.day))
            elif (back := next_day(index, "returned")) != NEVER and not sight.was_in_a_baseline(host.name, back):
                # To someone who never heard of its first life, its second may be told as new.
                yield Event("new", host.name, back, unseen=EARLIER)
        elif phase.event == "returned":
            yield _nth_look(event, looks, 1)
        elif phase.event == "moved" and _addresses_lately(host, phase.day) >= 3:
            yield _settled(event, None, RESTLESS)
        elif phase.event == "moved":
            # It takes two looks to tell an address that stands still from one that rotates, and three for a pair.
            addresses = sum(record.startswith("A ") for record in world.records(host.name, phase.day - 1))
            yield _seen_in_dns(event, looks, phases[index - 1].day, looks_before=1 + addresses)
        elif phase.event != "gone":
            yield _seen_in_dns(event, looks, phases[index - 1].day)
        elif not host.name.endswith(f".{WILD}") and any(host.on(day).has_record for day in looks if day < phase.day):
            yield _nth_look(event, looks, 2)
        else:
            yield _settled(event, *sight.of_absence(event))


def _addresses_lately(host, day):
    return len({host.on(earlier).value for earlier in range(day - 31, day)} - {""})


def _problems(runs, host, sight):
    """Each stretch in which a name fails a check begins with `opened`, and the stretch after it with `resolved`."""
    world, name = runs.world, host.name

    def failing(day):
        checks = {*world.problems(name, day)}
        return checks | ({"dns-error", *["domain-down"] * (name in TARGETS)} if runs.fails(name, day) else set())

    by_day = [failing(day) for day in range(world.days)]
    for check in sorted(set().union(*by_day)):
        looks, errors = sight.looks(name), [day for day in sight.checks(name) if runs.fails(name, day)]
        if name.endswith(f".{LAPSING}"):
            looks = [day for day in looks if host.on(day).has_record]
        for fails, stretch in groupby(range(world.days), lambda day, check=check: check in by_day[day]):
            first, *_, last = [*stretch] * 2
            until = NEVER if last == world.days - 1 else last + 1
            event = Event("opened" if fails else "resolved", name, first, check, until)
            if fails and check == "dns-error":
                yield _nth_look(event, [day for day in errors if host.on(day).has_record], 2)
            elif fails and check == "domain-down" and looks and looks[0] < first:
                yield _nth_look(event, sorted([*looks, *errors]), 1)
            elif fails or first:
                yield _nth_look(event, looks, 1)


def _seen_in_dns(event, looks, since, looks_before=1):
    if sum(since <= day < event.day for day in looks) < looks_before:
        return _settled(event, None, NO_BEFORE if looks and looks[0] < event.until else UNLISTED)
    return _nth_look(event, looks, 1)


def _nth_look(event, looks, number):
    during = [day for day in looks if event.day <= day < event.until]
    if len(during) >= number:
        return _settled(event, during[number - 1])
    return _settled(event, None, _too_brief(event) if looks and looks[0] < event.until else UNLISTED)


def _too_brief(event):
    return UNFINISHED if event.until == NEVER else BRIEF


def _settled(event, due, unseen=""):
    # A problem is owed even on the first day.
    event.due, event.unseen = (due, unseen) if event.day > 0 or event.kind == "opened" else (None, EARLIER)
    return event


class _Sight:
    """What the providers and the resolver had to show of each name."""

    def __init__(self, runs):
        self._runs = runs
        # By source and target: the day, the reply and its names, for each reply that did not fail.
        self._replies = defaultdict(list)
        self._first_listed = dict.fromkeys(TARGETS, 0)
        for run in runs.all:
            for source, reply in run.replies.items():
                if reply.fault != "fails":
                    self._replies[source, run.target].append((run.day, reply, set(reply.names)))
                    self._first_listed = dict.fromkeys(reply.names, run.day) | self._first_listed

    def looks(self, name):
        """The days on which the name was known, and the resolver told the truth about it."""
        return [day for day in self.checks(name) if self._runs.is_honest(name, day)]

    def checks(self, name):
        """The days on which the name was known, less the pause that a long gone name may be in when it returns."""
        world = self._runs.world
        days = set(range(self._first_listed.get(name, NEVER), world.days))
        for (_, went), (came, _) in pairwise(world.hosts[name].lives() if name in world.hosts else ()):
            days -= {*range(came, came + min((came - went) // 4, 30))}
        return sorted(days)

    def _about(self, name):
        return [(*key, replies) for key, replies in self._replies.items() if name.endswith(f".{key[1]}")]

    def was_in_a_baseline(self, name, before):
        firsts = (replies[0] for _, _, replies in self._about(name) if replies)
        return any(name in names and day < before for day, _, names in firsts)

    def of_arrival(self, name, born):
        """The first day on which a source lists it and shows it to be new: by a date, or by a whole answer before."""
        days, unseen = [], LIKE_OLD if name in self._first_listed else UNLISTED
        for source, _, replies in self._about(name):
            provider, has_answered_whole = PROVIDERS[source], False
            for number, (day, reply, names) in enumerate(replies):
                if name in names:
                    is_dated = provider.has_certificates and day - born < 14
                    if not provider.is_sampler and (has_answered_whole or is_dated):
                        days.append(day)
                    elif number == 0:
                        unseen = BASELINE
                    break
                has_answered_whole |= not reply.fault
        return (min(days), "") if days else (None, unseen)

    def of_absence(self, event):
        """The day by which every witness has lacked it for four weeks, and then in two true and whole answers."""
        answers = defaultdict(list)
        for source, target, replies in self._about(event.name):
            if PROVIDERS[source].is_witness:
                for day, reply, names in replies:
                    answers[day].append((source, target, event.name in names, not reply.fault))
        misses, listed_on = Counter(), {}
        for day in sorted(day for day in answers if day < event.until):
            for source, target, is_listed, is_true in answers[day]:
                if is_listed:
                    misses[source, target], listed_on[source, target] = 0, day
                elif is_true and day > listed_on.get((source, target), NEVER) + 28:
                    misses[source, target] += 1
            if day >= event.day and misses and min(misses.values()) >= 2:
                return day, ""
        if misses:
            return None, _too_brief(event)
        return None, NO_WITNESS if self._first_listed.get(event.name, NEVER) < event.until else UNLISTED
