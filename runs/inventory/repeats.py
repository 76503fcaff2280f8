"""Recognises a run that can change no asset, so that it is taken in without reading any.

If a run did nothing but move the latest times, another with the same evidence would do the same. That holds until
some time that stays where it is grows old enough for the rule to care.
"""

import hashlib
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

from django.db.models import JSONField, Q, TextField
from django.db.models.functions import Cast

from harvestview.lib.bulk import chunks
from runs.inventory import dns, doubt, ports
from runs.inventory.evidence import FinishedRun, observe
from runs.inventory.latest import moved, second
from runs.inventory.state import LAPSE_SECONDS, Inventory, KnownAsset
from runs.models import Finding, Resolution
from runs.models.evidence import FindingFields, ResolutionFields

# For a run with fewer findings, recognising it costs as much as it saves.
FEWEST_FINDINGS = 100
# Every age at which the rule treats a known asset differently.
_AGES = (doubt.DOUBT_SECONDS, dns.RECENT_SECONDS, ports.REMEMBERED_SECONDS, LAPSE_SECONDS)


class Repeat(NamedTuple):
    """A `Target.repeat`. Any other write to the target's inventory removes it."""

    digest: str
    until: int
    surveyed: Sequence[Any]

    def fits(self, run: FinishedRun, latest: datetime | None) -> bool:
        is_in_time = latest and latest <= run.completed_at and second(run.completed_at) < self.until
        return bool(is_in_time and run.is_whole_check and _digest(run) == self.digest)


def expected(run: FinishedRun, until: int, surveyed: Sequence[Any]) -> Repeat | None:
    return Repeat(_digest(run), until, surveyed) if until else None


def quiet_until(before: Inventory, after: Inventory, latest: datetime | None, run: FinishedRun) -> int:
    """Until when the same evidence is sure to change nothing in this inventory, or slice of one. 0 if it is not."""
    if not (latest and run.is_whole_check and run.result_count >= FEWEST_FINDINGS):
        return 0
    then, now = second(latest), second(run.completed_at)
    if not 0 < now - then < min(_AGES) or before.itself.first_run_at != after.itself.first_run_at:
        return 0
    times = {now}
    for name, producer in after.producers.items():
        old = before.producers.get(name)
        if old and old.complete_at == then:
            old = old._replace(complete_at=now)
        if not old or old._replace(latest_run=producer.latest_run, cut_short_in=producer.cut_short_in) != producer:
            return 0
        times.update((producer.complete_at, producer.doubted_since))
    # The target's own addresses count in the survey as a hostname's do.
    itself = (KnownAsset("", run.completed_at, run.completed_at, {}, dns=side.itself.dns) for side in (before, after))
    pairs = ((before.assets.get(key), asset) for key, asset in after.assets.items())
    for was, asset in chain([(next(itself), next(itself))], pairs):
        if not was or moved(was, then, run.completed_at) != asset:
            return 0
        times.update(_times(asset))
    return 0 if max(times) > now else min(time + age for time in times for age in _AGES if time + age >= now)


def _times(asset: KnownAsset) -> Iterator[int]:
    yield from (sighting.at for sighting in asset.sightings.values())
    if asset.dns:
        yield asset.dns.at
        yield from (at for _, at in asset.dns.earlier)
    if asset.shodan:
        yield from asset.shodan["dropped"].values()


def _digest(run: FinishedRun) -> str:
    """Leaves out the registration, which holds the time of asking and concerns no asset."""
    rest = observe(run, Q(id__in=[]))
    rest = rest._replace(answers=sorted(rest.answers), registration=None, resolutions={}, shodan_hosts=None)
    digest = hashlib.sha256(repr(rest._replace(run_id="", at=None, lacking=())).encode())  # type: ignore[arg-type]
    findings = Finding.objects.filter(run=run.id).exclude(type="registration")
    answers = Resolution.objects.filter(run=run.id).order_by("name")
    for rows, model in ((findings, FindingFields), (answers, ResolutionFields)):
        # As text, since parsing would take most of the time.
        columns = (Cast(f.name, TextField()) if isinstance(f, JSONField) else f.name for f in model._meta.fields)
        for some in chunks(rows.values_list(*columns).iterator(), 2000):
            digest.update(repr(some).encode())
    return digest.hexdigest()
