"""Stores a zone as a run of its target, in which the witness `zone` gives a complete answer."""

import re
from contextlib import closing
from itertools import islice
from uuid import UUID

from pydantic import BaseModel, Field

from harvestview.lib import audit
from harvestview.lib.decoding import decode
from harvestview.lib.errors import BadFile, Invalid, TooLarge
from harvestview.lib.messages import counted, listed
from harvestview.lib.targets import is_domain
from harvestview.lib.text import storable, without_colour
from runs.authorization import checked_target
from runs.engine.names import at_or_beneath, is_host, normalise_hostname
from runs.events import Event
from runs.exchange import storing
from runs.exchange.evidence import Evidence, Finding, answered_now
from runs.exchange.importing import plain_name, workspace
from runs.exchange.stage import Stage
from runs.exchange.zones import listings, master_file
from runs.exchange.zones.records import MOST_RECORDS, Record, Skipped
from runs.inventory import zones
from runs.inventory.state import ZONE
from runs.models import Run

LIMIT_MIB = 16
# Invisible marks, Markdown's fences, and comments as other formats have them.
_NOISE = re.compile("[\ufeff\u200b\x1a]|^(?:```|#|//)[^\r\n]*", re.MULTILINE)


class SkippedRecord(BaseModel):
    place: str = Field(description="Such as `line 12` or, in JSON, `record 3`.")
    reason: str


class ZoneImport(BaseModel):
    target: str
    run_id: UUID
    records: int = Field(description="How many were taken.")
    hostnames: int
    added: int = Field(description="Hostnames that the zone before lacked.")
    removed: int = Field(description="Hostnames that only the zone before had.")
    wildcards: list[str]
    delegations: list[str]
    skipped: list[SkippedRecord]

    def in_words(self) -> str:
        parts = [counted(self.hostnames, "hostname"), counted(len(self.wildcards), "wildcard")]
        words = f"The zone has {', '.join(parts)} and {counted(len(self.delegations), 'delegation')}."
        if self.removed or self.added != self.hostnames:
            words += f" Since the zone before it: {self.added:,} added, {self.removed:,} removed."
        if self.skipped:
            words += f" {counted(len(self.skipped), 'record')} of the file could not be taken."
        return words


def replace_zone(target: str, content: bytes, filename: str, actor: audit.Actor) -> ZoneImport:
    try:
        target = checked_target(target)
    except ValueError as error:
        raise Invalid(f"{error}.") from None
    if not is_domain(target):
        raise Invalid(f"{target} is no domain, and only a domain has a zone.")
    records, skipped = _own_records(target, _read(content, target))
    # The NS records of a zone that the file holds are its own, and delegate nothing.
    apexes = {target} | {record.owner for record in records if record.type == "SOA"}
    hostnames = {owner for _, owner, _ in records if owner != target and is_host(owner.removesuffix(target))}
    others = {
        (owner, kind)
        for _, owner, kind in records
        if owner not in apexes and (owner not in hostnames or kind in zones.DELEGATING)
    }
    findings = [
        *(Finding("hostname", name, [ZONE], [], {}) for name in hostnames),
        *(Finding(zones.RECORD, f"{owner} {kind}", [ZONE], [], {}) for owner, kind in others),
    ]
    summary = answered_now(target, {ZONE: len(findings)})
    before = zones.read(earlier.id).hostnames if (earlier := zones.current(target)) else set()
    zone = zones.Zone.of(hostnames, others)
    result = ZoneImport(
        target=target,
        run_id=summary.run_id,
        records=len(records),
        hostnames=len(hostnames),
        added=len(hostnames - before),
        removed=len(before - hostnames),
        wildcards=sorted(zone.wildcards),
        delegations=sorted(zone.delegations),
        skipped=[SkippedRecord(place=place, reason=storable(reason)) for place, reason in skipped],
    )
    notes = {ZONE: {"witness_of": ["hostname"], "detail": result.in_words()}}
    log = [Event("record.skipped", each.model_dump()) for each in result.skipped]
    with workspace() as folder, closing(Stage(folder / "stage.sqlite")) as stage:
        stage.add(Evidence(summary, findings))
        storing.store(stage, plain_name(filename), Run.Contents.ZONE, notes, log)
    audit.report(actor, "uploaded", kind="zone", identifier=summary.run_id, name=target, detail=result.in_words())
    return result


def _read(content: bytes, target: str) -> list[Record | Skipped]:
    if len(content) > LIMIT_MIB << 20:
        raise TooLarge(f"The file is larger than the limit of {LIMIT_MIB} MiB for a zone.")
    text = _NOISE.sub("", without_colour(decode(content))).replace("\xa0", " ")
    entries = listings.read(text) if text.lstrip().startswith(("{", "[")) else master_file.read(text, target)
    if len(read := list(islice(entries, MOST_RECORDS + 1))) > MOST_RECORDS:
        raise TooLarge(f"The zone has more than the limit of {MOST_RECORDS:,} records.")
    if not any(isinstance(entry, Record) for entry in read):
        raise BadFile(
            "The file has no DNS records. A zone is a master file, such as a registrar's export or the output of "
            "dig axfr, or the JSON listing of Route 53, Cloudflare, Azure or Google Cloud."
        )
    return read


def _own_records(target: str, entries: list[Record | Skipped]) -> tuple[list[Record], list[Skipped]]:
    """Refuses another domain's zone, and a part of the target's, which would seem to lack all the rest."""
    records, skipped, apexes, is_delegated = [], [], set(), False
    for entry in entries:
        if isinstance(entry, Skipped):
            skipped.append(entry)
            continue
        star = "*." if entry.owner.startswith("*.") else ""
        if not (name := normalise_hostname(entry.owner)) or not re.fullmatch(r"[A-Z0-9-]{1,20}", entry.type):
            skipped.append(Skipped(entry.place, f"{f'{entry.owner} {entry.type}'[:80]!r} is no name with a type"))
            continue
        apexes |= {name} if entry.type == "SOA" else set()
        is_delegated |= entry.type == "NS" and name == target
        if at_or_beneath(name, target):
            records.append(entry._replace(owner=star + name))
        else:
            skipped.append(Skipped(entry.place, f"{star}{name} is outside {target}"))
    if apexes and not any(at_or_beneath(target, apex) for apex in apexes):
        raise BadFile(f"This is the zone of {listed(sorted(apexes), 3)}, not of {target}.")
    if apexes and is_delegated and target not in apexes:
        raise BadFile(f"This zone delegates {target} to other name servers. Upload the zone that they hold.")
    if not records:
        place, reason = skipped[0]
        raise BadFile(f"The zone has no record at or beneath {target}. The first to be skipped is {place}: {reason}.")
    return records, skipped
