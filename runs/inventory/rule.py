"""The rule for new, late, changed, gone and returned. It reads no database and no clock.

`_Step._state` decides what is gone. It draws on `testimony` for what the sources say, and on `dns` for what the
resolver says. docs/changes.md has the rule in words.
"""

from harvestview.lib.targets import is_address
from runs.inventory import dns, ports, reasons, registrations, sites, survey
from runs.inventory.state import (
    DNS_BRUTE,
    DNS_RESOLVE,
    ENOUGH_MISSES,
    IMPORTED,
    LAPSE_SECONDS,
    WEB,
    Announcement,
    Arrival,
    Difference,
    Dns,
    Inventory,
    Key,
    Kind,
    KnownAsset,
    Observation,
    State,
    TargetState,
    combined,
)
from runs.inventory.survey import Survey
from runs.inventory.testimony import Testimony


def advance(
    known: Inventory, observation: Observation, surveyed: Survey | None = None
) -> tuple[Inventory, list[Announcement]]:
    """What is known once `observation` is taken in, and the changes: the target's own, and then by type and value.

    Where the two are only a slice, `surveyed` must be that of the whole.
    """
    step = _Step(known, observation, surveyed or survey.take([(known, observation)]))
    assets, changes = {}, []
    for key in known.assets.keys() | step.testimony.reporters.keys():
        assets[key], of_asset = step.follow(key, known.assets.get(key))
        changes += [change._replace(live=step.is_live(key)) for change in of_asset if change]
    changes.sort(key=lambda change: (change.type, change.value))

    itself, difference = step.follow_target(known.itself)
    if difference:
        check = observation.check_of(observation.target)
        change = _changed(("hostname", observation.target), difference)
        changes.insert(0, change._replace(live=check is not None and dns.is_live(check)))
    return Inventory(step.testimony.producers, assets, itself), changes


def _changed(key: Key, difference: Difference) -> Announcement:
    return Announcement(Kind.CHANGED, *key, difference.reason, old=difference.old, new=difference.new)


class _Step:
    def __init__(self, known: Inventory, observation: Observation, surveyed: Survey) -> None:
        self.testimony = Testimony(known, observation, surveyed.overlaps, surveyed.unsearched)
        self._observation, self._now, self._producers = observation, observation.now, known.producers
        self._addresses, self._unchecked = surveyed.addresses, set(surveyed.unchecked)
        names = observation.resolutions.keys() - {observation.target}
        self._checks = {("hostname", name): observation.check_of(name) for name in names}

    def follow(self, key: Key, before: KnownAsset | None) -> tuple[KnownAsset, list[Announcement | None]]:
        """A late asset can become new in the same run in which something else happens to it."""
        asset = self._sight(key, before)
        if self._observation.imported:
            return asset, []
        asset = asset._replace(dns=self._dns(key, asset.dns))
        if key[0] == "hostname" and (site := self._observation.sites.get(key[1])):
            asset = asset._replace(web=sites.after_visit(asset.web, site, self._now))
        if self._observation.shodan_hosts is not None and (addresses := self._addresses_of(key)):
            asset = asset._replace(shodan=ports.after_answer(asset.shodan, addresses, self._observation))
        witnesses = self.testimony.witnesses(key[0], asset)
        asset = asset._replace(state=self._state(key, before, asset, witnesses))
        if asset.dns and (asset.state == State.GONE) != bool(asset.dns.gone_at):
            asset = asset._replace(dns=asset.dns._replace(gone_at=self._now if asset.state == State.GONE else 0))

        changes = [self._happened(key, before, asset, witnesses)] if before else []
        is_back = before and before.state == State.GONE and asset.state != State.GONE
        if is_back and asset.dns and asset.dns.at < self._now and not asset.dns.withdrawn:
            # Its next check is a baseline, as a new name's is. Otherwise that would tell of its return once more.
            asset = asset._replace(dns=None)
        if key in self.testimony.reporters and (before is None or before.arrival == Arrival.LATE):
            arrival, date = self.testimony.arrival(key, before, self._addresses)
            asset = asset._replace(arrival=arrival, dated=date if arrival == Arrival.LATE else None)
            if before is None or arrival == Arrival.NEW:
                changes.append(self._arrived(key, before, asset, date))
        return asset, changes

    def follow_target(self, before: TargetState) -> tuple[TargetState, Difference | None]:
        observation = self._observation
        after, difference = dns.follow_target(before, observation)
        if site := observation.sites.get(observation.target):
            after = after._replace(web=sites.after_visit(before.web, site, self._now))
            was_passed_over = self._was_passed_over(before.first_run_at, before.dns)
            difference = combined(difference, sites.difference(before.web, after.web, was_passed_over))
        if observation.shodan_hosts is not None:
            addresses = self._addresses_of(("hostname", observation.target))
            after = after._replace(shodan=ports.after_answer(before.shodan, addresses, observation))
            difference = combined(difference, ports.difference(before.shodan, after.shodan))
        if observation.registration:
            domain, answer = observation.registration
            after = after._replace(registration=(known := registrations.after_answer(before.registration, answer)))
            difference = combined(difference, registrations.difference(domain, before.registration, known))
        return after, difference

    def _addresses_of(self, key: Key) -> list[str]:
        """Those that it had in this run."""
        if key[0] != "hostname":
            return [key[1]] if key[0] == "ip" and key in self.testimony.reporters else []
        check = self._observation.check_of(key[1])
        return [*check.a, *check.aaaa] if check else list(filter(is_address, [key[1]]))

    def _of_ports(self, key: Key, before: KnownAsset, asset: KnownAsset) -> Difference | None:
        """An address is changed only if the change is not already that of a name, or of the target."""
        if asset.shodan is before.shodan:
            return None
        is_named = key[1] == self._observation.target or DNS_RESOLVE in self.testimony.reporters.get(key, ())
        return None if key[0] == "ip" and is_named else ports.difference(before.shodan, asset.shodan)

    def _of_site(self, before: KnownAsset, asset: KnownAsset) -> Difference | None:
        if asset.web is before.web:
            return None
        # A name from a certificate or a file may have come after the action had chosen its hosts.
        was_given = any(name != WEB and each.edition != IMPORTED for name, each in before.sightings.items())
        was_passed_over = was_given and self._was_passed_over(int(before.first_seen.timestamp()), before.dns)
        return sites.difference(before.web, asset.web, was_passed_over)

    def _was_passed_over(self, known_since: int, checked: Dns | None) -> bool:
        """Whether the last complete answer of `web` knew of the name, and left it out for want of an address."""
        if not (WEB in self._producers and known_since <= self._producers[WEB].complete_at):
            return False
        return not (checked.resolves_by_itself and checked.addresses) if checked else DNS_RESOLVE not in self._producers

    def _happened(self, key: Key, before: KnownAsset, asset: KnownAsset, witnesses: list[str]) -> Announcement | None:
        if asset.state == State.GONE:
            return None if before.state == State.GONE else self._gone(key, asset, witnesses)
        difference = combined(
            dns.difference(before.dns, asset.dns), self._of_site(before, asset), self._of_ports(key, before, asset)
        )
        difference = difference or self._other_fields(key, before, asset)
        if before.state == State.GONE:
            return self._returned(key, before, asset, witnesses, difference)
        return _changed(key, difference) if difference else None

    def is_live(self, key: Key) -> bool:
        check = self._checks.get(key)
        return dns.is_live(check) if check else self._is_guessed(key)

    def _is_guessed(self, key: Key) -> bool:
        reporters = self.testimony.reporters.get(key, ())
        return key[0] == "hostname" and DNS_BRUTE in reporters and DNS_BRUTE in self.testimony.current

    def _sight(self, key: Key, before: KnownAsset | None) -> KnownAsset:
        at = self._observation.at
        asset = before or KnownAsset(State.UNCONFIRMED, at, at, {})
        is_unanswered = key[1] in self._unchecked if key[0] == "ip" else key in self._checks and not self._checks[key]
        excused = self.testimony.too_sudden(asset) | ({DNS_RESOLVE, DNS_BRUTE} if is_unanswered else set())
        sightings = self.testimony.sightings(key, asset.sightings, excused)
        if not (reporters := self.testimony.reporters.get(key)):
            return asset._replace(sightings=sightings)
        details = asset.details
        if (found := self._observation.details.get(key)) and self._are_fields_newer(asset, reporters):
            details = found
        first_seen, last_seen = min(asset.first_seen, at), max(asset.last_seen, at)
        return asset._replace(first_seen=first_seen, last_seen=last_seen, sightings=sightings, details=details)

    def _are_fields_newer(self, asset: KnownAsset, reporters: list[str]) -> bool:
        if asset.details is None or not self.testimony.current.isdisjoint(reporters):
            return True
        # A file replaces only an older file's fields. Replacing a run's would hide a change, or make one up.
        is_from_files = all(sighting.edition == IMPORTED for sighting in asset.sightings.values())
        return is_from_files and self._observation.at > asset.last_seen

    def _dns(self, key: Key, before: Dns | None) -> Dns | None:
        if check := self._checks.get(key):
            return dns.after_check(before, check, self._now)
        if before and before.status != "resolved" and self._is_guessed(key):
            return dns.after_guess(before, self._now)
        return before

    def _state(self, key: Key, before: KnownAsset | None, asset: KnownAsset, witnesses: list[str]) -> State:
        checked = asset.dns if asset.dns and self._now - asset.dns.at <= LAPSE_SECONDS else None
        if checked and checked.withdrawn:
            return State.GONE
        if checked and checked.resolves_by_itself:
            return State.PRESENT
        if before and before.state == State.GONE:
            return State.PRESENT if self._list_again(key, before, witnesses) else State.GONE
        # One bad check takes nothing from a name that had resolved, whatever the lists say.
        if checked and checked.has_resolved and checked.misses < ENOUGH_MISSES:
            return State.PRESENT if witnesses or not checked.wildcard else State.UNCONFIRMED
        if not witnesses:
            return State.UNCONFIRMED
        # Time alone, by letting a witness lapse, never makes an asset gone: this run must speak against it.
        testified = self._checks.get(key) or not self.testimony.whole.isdisjoint(witnesses)
        is_missed = all(asset.sightings[name].misses == ENOUGH_MISSES for name in witnesses)
        return State.GONE if testified and is_missed else State.PRESENT

    def _list_again(self, key: Key, before: KnownAsset, witnesses: list[str]) -> bool:
        """A list that never dropped a name, which only DNS showed to be gone, says nothing by keeping it."""
        listing = self.testimony.current.intersection(witnesses, self.testimony.reporters.get(key, ()))
        if before.dns and before.dns.withdrawn:
            return any(name not in before.sightings or before.sightings[name].misses for name in listing)
        if before.dns and self._now - before.dns.at <= LAPSE_SECONDS:
            # DNS shows no sign of it, and a source that lags may only now be catching up with its past.
            has_relisted = any(before.sightings[name].misses for name in listing.intersection(before.sightings))
            return has_relisted or bool(listing and 0 < before.dns.gone_at < self._observation.dates.get(key, 0))
        return bool(listing)

    def _arrived(self, key: Key, before: KnownAsset | None, asset: KnownAsset, date: int | None) -> Announcement | None:
        if asset.arrival == Arrival.BASELINE:
            return None
        arrivals = self.testimony.finders(key, before, self._addresses)
        finders = [name for name, arrival in arrivals.items() if arrival == asset.arrival]
        reporters = [name for name in self.testimony.reporters[key] if name != DNS_RESOLVE or name in finders]
        sampled = self.testimony.samplers.issuperset(reporters)
        if asset.arrival == Arrival.LATE:
            reason = reasons.late_address() if finders == [DNS_RESOLVE] else reasons.late(finders, sampled)
        elif date and not finders:
            reason = reasons.dated(reporters, date)
        else:
            reason = reasons.new_after_all(finders) if before else reasons.new(finders)
        return Announcement(Kind(asset.arrival), *key, reason, sampled, new=asset.details)

    def _gone(self, key: Key, asset: KnownAsset, witnesses: list[str]) -> Announcement:
        by_dns = asset.dns and asset.dns.withdrawn and self._checks.get(key)
        reason = reasons.withdrawn(ENOUGH_MISSES) if by_dns else reasons.missing(witnesses, ENOUGH_MISSES)
        return Announcement(Kind.GONE, *key, reason, old=asset.details)

    def _returned(
        self, key: Key, before: KnownAsset, asset: KnownAsset, witnesses: list[str], difference: Difference | None
    ) -> Announcement | None:
        announcing = self.testimony.past_baseline(key)
        if asset.dns and asset.dns.resolves_by_itself and (before.dns or DNS_RESOLVE in announcing):
            reason = reasons.resolves_again()
        elif listing := [name for name in announcing if name in witnesses]:
            reason = reasons.returned(listing)
        else:
            return None
        old, new = difference[1:] if difference else (None, None)
        return Announcement(Kind.RETURNED, *key, reason, old=old, new=new)

    def _other_fields(self, key: Key, before: KnownAsset, asset: KnownAsset) -> Difference | None:
        old, new = before.details, asset.details
        if not (old and new) or old["fields"] == new["fields"]:
            return None
        if any(self.testimony.has_reported(name, before) for name in self.testimony.past_baseline(key)):
            return Difference(reasons.fields(old["fields"], new["fields"]), old, new)
        return None
