"""The rule for new, changed, gone and returned. It reads no database and no clock; docs/changes.md has it in words."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from runs.engine.messages import Resolution
from runs.inventory import reasons
from runs.inventory.state import (
    IMPORTED,
    LAPSE_SECONDS,
    Announcement,
    Answer,
    Details,
    Dns,
    Inventory,
    Key,
    Kind,
    KnownAsset,
    Observation,
    ProducerState,
    Sighting,
    State,
)

ENOUGH_MISSES = 2
DNS_BRUTE = "dns-brute"
DNS_RESOLVE = "dns-resolve"
_RUNS_REMEMBERED = 20


def advance(known: Inventory, observation: Observation) -> tuple[Inventory, list[Announcement]]:
    """What is known once `observation` is taken in, and the changes to announce, by type and value."""
    step = _Step(known, observation)
    assets, announcements = {}, []
    for key in known.assets.keys() | step.reporters.keys():
        assets[key], announcement = step.follow(key, known.assets.get(key))
        if announcement:
            announcements.append(announcement._replace(live=step.is_live(key)))
    return Inventory(step.producers, assets), sorted(announcements, key=lambda change: (change.type, change.value))


class _Difference(NamedTuple):
    reason: str = ""
    old: Details | None = None
    new: Details | None = None


class _Step:
    def __init__(self, known: Inventory, observation: Observation) -> None:
        self.producers = dict(known.producers)
        self.reporters: dict[Key, list[str]] = defaultdict(list)
        self._observation = observation
        self._now = int(observation.at.timestamp())
        # Names of this run's sources and actions: those that speak of the present, those of them that are past
        # their baseline, and those whose silence about an asset counts.
        self._current: set[str] = set()
        self._announcing: set[str] = set()
        self._whole: set[str] = set()
        self._samplers = {answer.name for answer in observation.answers if answer.sampler}
        for answer in sorted(observation.answers, key=lambda answer: answer.name):
            for key in answer.found:
                self.reporters[key].append(answer.name)
            if (answer.has_findings or answer.complete) and not (observation.imported or self._is_overtaken(answer)):
                self._hear(answer)

    def _is_overtaken(self, answer: Answer) -> bool:
        """A resumed crawl repeats what it read earlier, which must not undo what a run in between has seen."""
        producer = self.producers.get(answer.name, ProducerState())
        return answer.resumes in producer.cut_short_in and answer.resumes != producer.latest_run

    def _hear(self, answer: Answer) -> None:
        producer = self.producers.get(answer.name, ProducerState(answer.fingerprint))
        if producer.fingerprint != answer.fingerprint:
            producer = ProducerState(answer.fingerprint, producer.edition + 1)
        run_id, narrowed = self._observation.run_id, self._observation.narrowed
        # A narrowed run has baselines of its own, or the first run that is not would announce all that it hid.
        prefix = "narrowed " if narrowed else ""
        applicable = ["findings"] * answer.has_findings + ["complete"] * answer.complete
        baselines = [prefix + name for name in applicable if not {name, prefix + name} & {*producer.baselines}]
        self._current.add(answer.name)
        if not baselines:
            self._announcing.add(answer.name)
        if answer.complete and not narrowed:
            self._whole.add(answer.name)
        self.producers[answer.name] = producer._replace(
            baselines=sorted([*producer.baselines, *baselines]),
            witness_of=list(answer.witness_of),
            complete_at=self._now if answer.name in self._whole else producer.complete_at,
            latest_run=run_id,
            cut_short_in=[*producer.cut_short_in, *([] if answer.complete else [run_id])][-_RUNS_REMEMBERED:],
        )

    def follow(self, key: Key, before: KnownAsset | None) -> tuple[KnownAsset, Announcement | None]:
        reporters = self.reporters.get(key, [])
        check = self._check(key)
        asset = self._sight(key, before, reporters)
        if check:
            asset = asset._replace(dns=self._dns(asset.dns, check))
        elif asset.dns and asset.dns.status != "resolved" and DNS_BRUTE in self._current.intersection(reporters):
            # dns-brute stores no resolutions, but it reports only names that resolve.
            asset = asset._replace(dns=Dns(self._now, "resolved", cname=asset.dns.cname, has_resolved=True))
        witnesses = self._witnesses(key[0], asset)
        if not self._observation.imported:
            asset = asset._replace(state=self._state(asset, witnesses, reporters, check))

        announcing = [name for name in reporters if name in self._announcing]
        if before is None:
            # dns-resolve only repeats the names that it is given, which may be another's baseline.
            finders = [name for name in announcing if (name, key[0]) != (DNS_RESOLVE, "hostname")]
            if not finders:
                return asset, None
            sampled = self._samplers.issuperset(name for name in reporters if name != DNS_RESOLVE or name in finders)
            return asset, Announcement(Kind.NEW, *key, reasons.new(finders, sampled), sampled, new=asset.details)
        if asset.state == State.GONE:
            if before.state == State.GONE:
                return asset, None
            by_dns = asset.dns and asset.dns.withdrawn and check
            reason = reasons.nxdomain(ENOUGH_MISSES) if by_dns else reasons.missing(witnesses, ENOUGH_MISSES)
            return asset, Announcement(Kind.GONE, *key, reason, old=asset.details)
        why, old, new = self._difference(before, asset, announcing)
        if before.state == State.GONE:
            if listing := [name for name in announcing if name in witnesses]:
                return asset, Announcement(Kind.RETURNED, *key, reasons.returned(listing), old=old, new=new)
            if DNS_RESOLVE in announcing and check:
                return asset, Announcement(Kind.RETURNED, *key, reasons.resolves(check.wildcard), old=old, new=new)
            return asset, None
        return asset, Announcement(Kind.CHANGED, *key, why, old=old, new=new) if why else None

    def is_live(self, key: Key) -> bool:
        if check := self._check(key):
            return check.status == "resolved" and bool(check.a or check.aaaa) and not check.wildcard
        return key[0] == "hostname" and DNS_BRUTE in self._current.intersection(self.reporters.get(key, []))

    def _check(self, key: Key) -> Resolution | None:
        """What DNS said about this asset in this run, if that counts."""
        check = self._observation.resolutions.get(key[1]) if key[0] == "hostname" else None
        if check is None or check.status == "error" or self._observation.imported:
            return None
        return None if self._observation.narrowed and check.status != "resolved" else check

    def _sight(self, key: Key, before: KnownAsset | None, reporters: list[str]) -> KnownAsset:
        at = self._observation.at
        state, first_seen, last_seen, earlier, details, dns = before or KnownAsset(State.UNCONFIRMED, at, at, {})
        sightings = dict(earlier)
        for name in self._whole.intersection(earlier).difference(reporters):
            if self.producers[name].is_witness(key[0], earlier[name]):
                sightings[name] = earlier[name]._replace(misses=min(earlier[name].misses + 1, ENOUGH_MISSES))
        for name in reporters:
            if name in self._current:
                sightings[name] = Sighting(self._now, self.producers[name].edition)
            elif name not in earlier or (earlier[name].edition == IMPORTED and earlier[name].at < self._now):
                sightings[name] = Sighting(self._now, IMPORTED)
        if reporters:
            first_seen, last_seen = min(first_seen, at), max(last_seen, at)
            if details is None or not self._current.isdisjoint(reporters):
                details = self._observation.details.get(key)
        return KnownAsset(state, first_seen, last_seen, sightings, details, dns)

    def _dns(self, before: Dns | None, check: Resolution) -> Dns:
        before = before or Dns(0, "")
        resolves = check.status == "resolved"
        nxdomains = min(before.nxdomains + 1, ENOUGH_MISSES) if check.status == "nxdomain" else 0
        return Dns(
            at=self._now,
            status=check.status,
            addresses=[*sorted(check.a), *sorted(check.aaaa)] if resolves else before.addresses,
            cname=list(check.cname) if resolves else before.cname,
            wildcard=check.wildcard,
            dangling=check.dangling,
            has_resolved=before.has_resolved or resolves,
            nxdomains=nxdomains,
            withdrawn=not resolves and (before.withdrawn or (before.has_resolved and nxdomains == ENOUGH_MISSES)),
        )

    def _witnesses(self, asset_type: str, asset: KnownAsset) -> list[str]:
        """Those that have reported it and still count."""
        return [
            name
            for name, sighting in asset.sightings.items()
            if (producer := self.producers.get(name))
            and producer.is_witness(asset_type, sighting)
            and not producer.has_lapsed(sighting, self._now)
        ]

    def _state(self, asset: KnownAsset, witnesses: list[str], reporters: list[str], check: Resolution | None) -> State:
        dns = asset.dns if asset.dns and self._now - asset.dns.at <= LAPSE_SECONDS else None
        if dns and dns.withdrawn:
            return State.GONE
        if not (dns and dns.status == "resolved"):
            if asset.state == State.GONE and not self._current.intersection(witnesses, reporters):
                return State.GONE
            # Time alone, by letting a witness lapse, never makes an asset gone: this run must speak against it.
            testified = (check and check.status == "nxdomain") or not self._whole.isdisjoint(witnesses)
            if testified and witnesses and all(asset.sightings[name].misses == ENOUGH_MISSES for name in witnesses):
                return State.GONE
        dns_vouches = dns and dns.has_resolved and dns.status != "no-data" and not dns.wildcard
        return State.PRESENT if witnesses or dns_vouches else State.UNCONFIRMED

    def _difference(self, before: KnownAsset, asset: KnownAsset, announcing: Iterable[str]) -> _Difference:
        if before.dns and asset.dns and before.dns.has_resolved and DNS_RESOLVE in announcing:
            # Only its own CNAME: the rest of a chain belongs to others, and content networks change it all day.
            old, new = (next(iter(dns.cname), None) for dns in (before.dns, asset.dns))
            if old != new:
                return _Difference(reasons.cname(old, new), {"fields": {"CNAME": old}}, {"fields": {"CNAME": new}})
        if before.details and asset.details and before.details["fields"] != asset.details["fields"]:
            for name in announcing:
                if name in before.sightings and before.sightings[name].edition == self.producers[name].edition:
                    reason = reasons.fields(before.details["fields"], asset.details["fields"])
                    return _Difference(reason, before.details, asset.details)
        return _Difference()
