"""What each source's and action's answer in one run is worth: a baseline, news, or evidence of absence."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set

from runs.inventory import doubt
from runs.inventory.state import (
    DAY,
    DNS_RECURSIVE,
    DNS_RESOLVE,
    ENOUGH_MISSES,
    IMPORTED,
    Answer,
    Arrival,
    Inventory,
    Key,
    KnownAsset,
    Observation,
    ProducerState,
    Sighting,
    strongest,
)

_RUNS_REMEMBERED = 20
_YOUNG_SECONDS = 14 * DAY


class Testimony:
    def __init__(
        self,
        known: Inventory,
        observation: Observation,
        overlaps: Mapping[str, Sequence[int]],
        unsearched: Mapping[str, str] = {},
    ) -> None:
        self._unsearched = unsearched
        self.producers = dict(known.producers)
        self.reporters: dict[Key, list[str]] = defaultdict(list)
        # For each source and action that answered: what a value is that it reports for the first time.
        self.arrivals: dict[str, str] = {}
        # Those that speak of the present, and those of them whose silence about an asset counts.
        self.current: set[str] = set()
        self.whole: set[str] = set()
        self._shrunk: set[str] = set()
        self.samplers = {answer.name for answer in observation.answers if answer.sampler}
        self._known, self._observation, self._now = known, observation, observation.now
        for answer in sorted(observation.answers, key=lambda answer: answer.name):
            for key in answer.found:
                self.reporters[key].append(answer.name)
            if not observation.imported:
                self._hear(answer, doubt.Overlap(*overlaps.get(answer.name, ())))

    def _hear(self, answer: Answer, overlap: doubt.Overlap) -> None:
        name, run_id, narrowed = answer.name, self._observation.run_id, self._observation.narrowed
        producer = self.producers.setdefault(name, ProducerState(answer.fingerprint))
        # A retry repeats what an earlier run read, which must not undo what a run in between has seen.
        is_overtaken = answer.resumes in producer.cut_short_in and answer.resumes != producer.latest_run
        # Values that are merely read better than before the upgrade are no news, as after an edit.
        is_edited = producer.fingerprint != answer.fingerprint or (answer.interpreted and not producer.read_afresh)
        if not (answer.size or answer.complete) or (is_overtaken and is_edited):
            return
        if is_edited:
            producer = ProducerState(answer.fingerprint, producer.edition + 1)

        # A narrowed answer is whole only beside others like it, or the next run would announce all that it hid.
        prefix = "narrowed " if narrowed else ""
        if not producer.baselines:
            self.arrivals[name] = Arrival.BASELINE
        elif (
            answer.sampler or overlap.reads_further or {"complete", f"{prefix}complete"}.isdisjoint(producer.baselines)
        ):
            self.arrivals[name] = Arrival.LATE
        else:
            self.arrivals[name] = Arrival.NEW

        weighed = producer if narrowed else doubt.weigh(producer, answer, overlap, self._now)
        is_trusted = answer.complete and (narrowed or not weighed.doubted_since)
        if not is_overtaken:
            self.current.add(name)
            producer = weighed._replace(latest_run=run_id)
            if is_trusted and not narrowed:
                self.whole.add(name)
                if overlap.has_shrunk:
                    self._shrunk.add(name)
        given = ["findings"] * bool(answer.size) + ["complete"] * (is_trusted or answer.read_all_it_can)
        self.producers[name] = producer._replace(
            baselines=sorted({*producer.baselines, *(prefix + each for each in given)}),
            witness_of=list(answer.witness_of),
            read_afresh=producer.read_afresh or not producer.baselines or "complete" in given,
            complete_at=self._now if name in self.whole else producer.complete_at,
            cut_short_in=[*producer.cut_short_in, *([] if answer.complete else [run_id])][-_RUNS_REMEMBERED:],
        )

    def past_baseline(self, key: Key) -> list[str]:
        """Those that report it as it is at present, and not in their first answer."""
        reporters = self.reporters.get(key, ())
        return [name for name in reporters if name in self.current and self.arrivals[name] != Arrival.BASELINE]

    def finders(self, key: Key, before: KnownAsset | None, addresses: Mapping[str, str]) -> dict[str, str]:
        """Those that report it for the first time, each with the arrival that this makes."""
        finders: dict[str, str] = {}
        for name in self.reporters.get(key, ()):
            if name not in self.arrivals or (before and self.has_reported(name, before)):
                continue
            # It tries the names that others found, so it finds none but those that only the request gave it.
            if name == "vhost" and (before or len(self.reporters[key]) > 1):
                continue
            if name == DNS_RECURSIVE and self.arrivals[name] == Arrival.NEW and self._is_under_old_name(key[1]):
                finders[name] = Arrival.LATE
            elif name != DNS_RESOLVE:
                finders[name] = self.arrivals[name]
            # It only repeats the names that it is given, and an address is as old as the names that have it.
            elif key[0] != "hostname" and self.arrivals[name] != Arrival.BASELINE:
                finders[name] = addresses.get(key[1], Arrival.NEW)
        return finders

    def _is_under_old_name(self, name: str) -> bool:
        """Whether dns-recursive reached it through a name that may be old, and which it searched for the first time."""
        parent = name.partition(".")[2]
        return parent in self._unsearched and (
            self._unsearched[parent] != Arrival.NEW or self._is_under_old_name(parent)
        )

    def arrival(self, key: Key, before: KnownAsset | None, addresses: Mapping[str, str]) -> tuple[str, int | None]:
        """How it counts after this run, and the earliest date that it has been given if it was not a baseline."""
        if before and before.arrival != Arrival.LATE:
            return before.arrival, None
        finders = self.finders(key, before, addresses)
        # A late value that turns up in a baseline is as old as the rest of that.
        arrival = strongest(*finders.values()) if finders or not before else before.arrival
        dates = (self._observation.dates.get(key), before.dated if before else None)
        date = min((date for date in dates if date is not None), default=None)
        # Adding a source is quiet, except about what is so young that the others may not have caught up with it.
        # One that had been asked and failed does not hide what arose meanwhile.
        is_young = date is not None and self._now - date < _YOUNG_SECONDS
        if arrival == Arrival.BASELINE and self._known.producers.keys().isdisjoint(finders) and not is_young:
            return arrival, None
        # A date after we first saw it, such as that of a renewed certificate, says nothing of its age.
        is_telling = date is not None and not (before and date > before.first_seen.timestamp())
        if date and is_telling and 0 < self._known.itself.first_run_at < date:
            return Arrival.NEW, date
        return arrival, date

    def has_reported(self, name: str, asset: KnownAsset) -> bool:
        return name in asset.sightings and asset.sightings[name].edition == self.producers[name].edition

    def too_sudden(self, asset: KnownAsset) -> set[str]:
        """Those that have lately dropped a hostname along with many others. If it had a record, DNS will tell."""
        if not (self._shrunk and asset.dns and self._now - asset.dns.at <= doubt.DOUBT_SECONDS):
            return set()
        listed = self._shrunk.intersection(asset.sightings)
        return {name for name in listed if self._now - asset.sightings[name].at < doubt.DOUBT_SECONDS}

    def sightings(self, key: Key, earlier: Mapping[str, Sighting], excused: Set[str]) -> dict[str, Sighting]:
        """The `excused` say nothing by lacking this asset, though their answers are complete."""
        reporters, sightings = self.reporters.get(key, ()), dict(earlier)
        for name in self.whole.intersection(earlier).difference(reporters, excused):
            if self.producers[name].is_witness(key[0], earlier[name]):
                sightings[name] = earlier[name]._replace(misses=min(earlier[name].misses + 1, ENOUGH_MISSES))
        for name in reporters:
            last = earlier.get(name)
            if name in self.arrivals:
                edition = self.producers[name].edition
                last = last if last and last.edition == edition else None
                if name in self.current or last is None:
                    is_trusted = name in self.whole or (last is not None and not (last.misses or last.provisional))
                    sightings[name] = Sighting(self._now, edition, provisional=not is_trusted)
            elif last is None or (last.edition == IMPORTED and last.at < self._now):
                sightings[name] = Sighting(self._now, IMPORTED)
        return sightings

    def witnesses(self, asset_type: str, asset: KnownAsset) -> list[str]:
        """Those that have reported it and still count."""
        return [
            name
            for name, sighting in asset.sightings.items()
            if (producer := self.producers.get(name))
            and producer.is_witness(asset_type, sighting)
            and not producer.has_lapsed(sighting, self._now)
        ]
