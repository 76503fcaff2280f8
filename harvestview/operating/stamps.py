"""Notices a database that is missing, is another installation's, or is an older copy of itself.

Each database holds one stamp: the installation's ID, and a number that goes up in all three as work is done.
No transaction spans them, so the number is written in two rounds, and only one that has reached the second round
is held against a database that lacks it. A crash at any point therefore accuses none.
"""

import logging
import uuid
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from django.apps.registry import Apps
from django.db import connections, models
from django.db.models import QuerySet
from django.utils import timezone

from harvestview.databases import WrongDatabase, name_of, schema_of
from harvestview.lib.cli.command import printable
from schedules.alerts import cursors
from schedules.dispatch import sync

logger = logging.getLogger(__name__)

# Every release has these tables, each in one database. A row in any shows that the installation has been used.
_OWN_TABLES = {
    "default": ("harvestview_installation", "auth_user"),
    "schedules": ("schedules_schedule",),
    "runs": ("runs_run",),
}
HOLDS = {
    "default": "users, API keys and audit entries",
    "schedules": "schedules, channels and occurrences",
    "runs": "runs, authorizations, triage and provider keys",
}


class Stamp(models.Model):
    """Like Django's record of migrations, it is in every database, is read before any migration, and has no app."""

    id = models.IntegerField(primary_key=True, default=1)
    installation = models.UUIDField()
    number = models.BigIntegerField(default=0)
    numbered_at = models.DateTimeField(default=timezone.now)
    confirmed = models.BigIntegerField(default=0, help_text="The highest number that all three are known to have had.")
    # What this database was found to lack, until somebody accepts the loss.
    lost_from = models.DateTimeField(null=True)
    lost_until = models.DateTimeField(null=True)

    class Meta:
        apps = Apps()
        app_label = "harvestview"
        db_table = "harvestview_stamp"


class Survey(NamedTuple):
    stamps: dict[str, Stamp]
    # The stamp that is furthest on among the installation's own, if they have been given out.
    leader: Stamp | None
    # Why each database that must not be used is refused.
    refusals: dict[str, str]

    @property
    def behind(self) -> list[str]:
        confirmed = self.leader.confirmed if self.leader else 0
        return [alias for alias, own in self.stamps.items() if own.number < confirmed and alias not in self.refusals]

    def warning(self, alias: str) -> str:
        """What the database lacks for being an older copy, if it is one."""
        own = self.stamps.get(alias)
        if own and self.leader and alias in self.behind:
            since, until = own.lost_from or own.numbered_at, self.leader.numbered_at
        elif own and own.lost_from and own.lost_until:
            since, until = own.lost_from, own.lost_until
        else:
            return ""
        return (
            f"{name_of(alias)} is an older copy, and is behind the others. It may lack what happened to "
            f"{HOLDS[alias]} from {printable(since)} until {printable(until)} or a little later."
        )


def remedy(alias: str) -> str:
    return (
        "Put the right one back or correct its setting, or restore a whole backup. "
        f"To go on with it as it is, run `harvestview accept_database {alias}`."
    )


def survey() -> Survey:
    """Creates and changes nothing."""
    tables = {alias: schema_of(alias).tables for alias in connections}
    confirmed = [stamp for stamp in _read(tables).values() if stamp.confirmed]
    is_used = bool(confirmed) or any(_has_rows(alias, tables[alias]) for alias in tables)
    # Read again, since another process may have gone through both rounds meanwhile.
    tables = {alias: schema_of(alias).tables for alias in connections}
    stamps, leader = _read(tables), None
    if confirmed:
        # Where all differ, the default database is believed, because it comes first.
        ((installation, _),) = Counter(stamp.installation for stamp in confirmed).most_common(1)
        leader = max((each for each in confirmed if each.installation == installation), key=lambda each: each.confirmed)

    refusals = {}
    for alias in connections:
        if other := _belongs_in(tables[alias], alias):
            raise WrongDatabase(f"{name_of(alias)} holds a {other} database. Put each back in its own place.")
        if is_used and _OWN_TABLES[alias][0] not in tables[alias]:
            refusals[alias] = f"is missing or empty, though the installation has been used. It held the {HOLDS[alias]}."
        elif leader and alias not in stamps:
            refusals[alias] = "belongs to another installation, or is a copy from before the upgrade from 1.0.0."
        elif leader and stamps[alias].installation != leader.installation:
            refusals[alias] = "belongs to another installation."
    return Survey(stamps, leader, {alias: f"{name_of(alias)} {why}" for alias, why in refusals.items()})


def _read(tables: dict[str, set[str]]) -> dict[str, Stamp]:
    return {alias: stamp for alias in tables if Stamp._meta.db_table in tables[alias] for stamp in _row(alias)}


def _row(alias: str) -> QuerySet[Stamp]:
    return Stamp._default_manager.using(alias)


def _belongs_in(tables: set[str], alias: str) -> str | None:
    return next((other for other, own in _OWN_TABLES.items() if other != alias and own[0] in tables), None)


def _has_rows(alias: str, tables: set[str]) -> bool:
    for table in tables.intersection(_OWN_TABLES[alias]):
        with connections[alias].cursor() as cursor:
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def check(*, accepting: Collection[str] = ()) -> Survey:
    """Refuses a database that is missing or another installation's."""
    found = survey()
    if refusals := [f"{why} {remedy(alias)}" for alias, why in found.refusals.items() if alias not in accepting]:
        raise WrongDatabase(" ".join(refusals))
    return found


def settle(found: Survey) -> None:
    """After migrating: stamps a new installation, and makes the others fit a database that is behind."""
    if not found.leader:
        installation = _stamp("default", uuid.uuid4()).installation
        for alias in list(connections)[1:]:
            _stamp(alias, installation)
        _advance_to(1)
        return
    for alias in found.behind:
        logger.warning("%s %s", found.warning(alias), remedy(alias))
        _mend_references(alias, is_own_copy=True)
        own = found.stamps[alias]
        _row(alias).filter(number=own.number).update(
            number=found.leader.confirmed,
            lost_from=own.lost_from or own.numbered_at,
            lost_until=found.leader.numbered_at,
        )


def advance() -> None:
    """From now on, a copy that was taken earlier counts as behind."""
    settle(found := check())
    _advance_to(max((stamp.number for stamp in found.stamps.values()), default=1) + 1)


def _advance_to(number: int) -> None:
    now = timezone.now()
    for alias in connections:
        _row(alias).filter(number__lt=number).update(number=number, numbered_at=now)
    for alias in connections:
        _row(alias).filter(confirmed__lt=number).update(confirmed=number)


def accept(found: Survey, aliases: Collection[str]) -> None:
    """Makes these the installation's own, as they are. They must have been migrated. It is safe to repeat."""
    for alias in found.refusals:
        _mend_references(alias, is_own_copy=False)
        if found.leader:
            clear(alias)
            _stamp(alias, found.leader.installation, number=found.leader.confirmed)
    advance()
    for alias in aliases:
        _row(alias).update(lost_from=None, lost_until=None)


def _mend_references(alias: str, *, is_own_copy: bool) -> None:
    """Only the schedules database refers to another one, and only to that of the runs."""
    if alias != "default":
        sync.end_those_without_runs()
        cursors.realign(keep_untold=is_own_copy)


def _stamp(alias: str, installation: uuid.UUID, number: int = 0) -> Stamp:
    """One that is there already stays."""
    _create_table(alias)
    _row(alias).bulk_create([Stamp(installation=installation, number=number)], ignore_conflicts=True)
    return _row(alias).get()


def _create_table(alias: str) -> None:
    if Stamp._meta.db_table not in connections[alias].introspection.table_names():
        with connections[alias].schema_editor() as editor:
            editor.create_model(Stamp)


def clear(alias: str) -> None:
    """Leaves an empty table, for another stamp."""
    _create_table(alias)
    _row(alias).delete()
