"""Disks and databases that fail, and upkeep of them that is cut short."""

import os
import shutil
import time
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta

import psutil
from django.db import connections
from django.db.migrations.recorder import MigrationRecorder

from runs import compaction
from runs.inventory.models import Asset
from runs.inventory.retention import old_runs
from runs.models import Run
from tests.chaos.world import FILES, URL_SETTINGS
from tests.operating.test_upgrading import assert_refused, newer_release
from tests.support.installation import ROOT, wait_for


def refuse_writes(world):
    """A file size limit of nothing makes the kernel refuse every write, as a full disk does."""

    def limit(size):
        writers = world.postgres.processes() if world.postgres else world.machines["serve"].processes()
        for process in writers:
            with suppress(psutil.Error):
                process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    limit(0)
    world.next_hour()
    time.sleep(world.random.uniform(0.3, 1.5))
    for _ in range(2):  # again, for any that was forked meanwhile
        limit(psutil.RLIM_INFINITY)
    if world.postgres:  # It shuts down when it cannot write its log, so its operator has to start it.
        world.postgres.stop()
        world.postgres.start()


def reach_reserve(world):
    @contextmanager
    def no_room():
        (marker := world.site.folder / "disk-is-full").touch()
        try:
            yield
        finally:
            marker.unlink()

    sentinel, _ = world.cluster("serve")
    with world.unwell("disk-full", no_room()):
        refused = world.site.request("POST", "/runs", {"target": "refused.example", "sources": ["crtsh"]})
        assert (refused.status_code, "The disk is full" in refused.text) == (503, True), refused.text
        wait_for(lambda: not Run.objects.filter(slot__isnull=False).exists(), "executing runs to finish", pause=0.1)
        with world.side_schedule() as (schedule, *_):
            occurrence = wait_for(schedule.occurrences.first, "an occurrence", pause=0.1)
        assert (occurrence.outcome, "The disk is full" in occurrence.reason) == ("deferred", True), occurrence.reason
    assert sentinel.is_running(), "The cluster was restarted"


def kill_compaction(world):
    with world.crash_at(world.random.choice(["rows-shared", "views-switched"]), calling="prune"):
        _stored_run(world)
    _assert_runs_read_the_same(world)
    waiting = compaction.waiting_runs().filter(id__in=list(compaction.waiting_runs().values_list("id", flat=True)))
    world.call_until("prune", lambda: not waiting.exists(), "compaction to go on")
    _assert_runs_read_the_same(world)


def kill_pruning(world):
    point = world.random.choice(["checkpoint-written", "evidence-deleted", "runs-deleted"])
    _stored_run(world)
    with world.crash_at(point, calling="prune") as armed:
        while armed.exists() and not old_runs(world.kept_from(world.clock.now())).exists():
            world.history.note()
            world.step(timedelta(hours=12).total_seconds())
    old = old_runs(world.kept_from(world.clock.now()))
    world.call_until("prune", lambda: not old.exists(), "pruning to go on")
    _assert_runs_read_the_same(world)


def _answered_run(world):
    """What is left of an earlier fault may interrupt the first try."""

    def attempt():
        run = wait_for(world.probe().exclude(completed_at=None).first, "a run to end", pause=0.1)
        return run.result_count and run

    return wait_for(attempt, "a run with findings")


def _stored_run(world):
    """Makes sure that there is a run with findings to work on."""
    stored = Run.objects.filter(id=_answered_run(world).id, inventory_position__isnull=False)
    wait_for(stored.exists, "the inventory", pause=0.1)
    world.history.note()


def _assert_runs_read_the_same(world):
    assert not (differences := list(world.history.differences(world.kept_from(world.latest)))), differences[:5]


def lose_database(world):
    alias = world.random.choice(sorted(URL_SETTINGS))
    with _restart_with(world, alias, world.postgres and world.postgres.url) as (arguments, settings):
        (server := world.site.launch(*arguments, **settings)).process.wait(60)
        assert server.process.returncode == 1, server.output
        assert f"accept_database {alias}" in server.output, server.output
        assert not _file(world, alias).exists(), "The lost database was made anew"


def put_back_older_database(world):
    """The operator heeds the warning and finds the right one, since going on would lose what the invariants count."""
    alias = world.random.choice(sorted(URL_SETTINGS))
    with _restart_with(world, alias, world.older[alias]) as (_, settings):
        checks = world.site.command("doctor", **settings).stdout
        assert f"accept_database {alias}" in checks, checks
        assert "is an older copy" in checks, checks


@contextmanager
def _restart_with(world, alias, other):
    """Stops a machine, and has `other` or nothing in place of one of its databases. Gives how to start it so."""
    name = "first" if world.postgres else "serve"
    world.kill(name)
    with ExitStack() as undo:
        undo.callback(world.start, name)
        if world.postgres:
            yield ["worker"], {URL_SETTINGS[alias]: other}
            return
        connections.close_all()
        for suffix in ("", "-wal", "-shm"):
            path = _file(world, alias, suffix)
            if path.exists():
                undo.callback(path.rename(world.site.folder / path.name).rename, path)
            undo.callback(path.unlink, missing_ok=True)
        if other:
            shutil.copy(other, _file(world, alias))
        yield ["serve", "--port", "0"], {}


def _file(world, alias, suffix=""):
    return world.site.home / f"{FILES[alias]}{suffix}"


def damage_inventory(world):
    rename = "ALTER TABLE {} RENAME TO {}".format
    damage, mend = rename("inventory_target", "damaged"), rename("damaged", "inventory_target")
    with world.unwell("runs-set-aside", _altered(world, damage, mend)):
        run = _answered_run(world)
    assert Asset.objects.filter(target=run.target).count() == run.result_count, "A run stayed out of the inventory"


def spoil_one_run(world):
    """The inventory refuses one target of an occurrence. The other target and the review must not wait for it."""
    spoilt = f"t0.side{world.names + 1}.example"
    if world.postgres:
        damage = f"ALTER TABLE inventory_asset ADD CONSTRAINT spoilt CHECK (target <> '{spoilt}') NOT VALID"
        mend = "ALTER TABLE inventory_asset DROP CONSTRAINT spoilt"
    else:
        refusal = f"WHEN NEW.target = '{spoilt}' BEGIN SELECT RAISE(ABORT, 'spoilt'); END"
        damage, mend = f"CREATE TRIGGER spoilt BEFORE INSERT ON inventory_asset {refusal}", "DROP TRIGGER spoilt"
    with (
        world.unwell("runs-set-aside", _altered(world, damage, mend)),
        world.side_schedule(run={"sources": ["crtsh"], "priority": "high"}) as (schedule, *_),
    ):
        wait_for(schedule.occurrences.filter(reviewed=True).exists, "the occurrence's review", pause=0.1)
        bad, sound = Run.objects.filter(series=schedule.series).order_by("target")
        assert "spoilt" in bad.inventory_error, f"{bad} was set aside as {bad.inventory_error!r}"
        assert sound.inventory_position, f"{sound} was held up"
    assert Asset.objects.filter(target=spoilt).exists(), "The run stayed out of the inventory"


@contextmanager
def _altered(world, damage, mend):
    def execute(statement):
        with connections["runs"].cursor() as cursor:
            cursor.execute(statement)
        return True

    wait_for(lambda: world.read(lambda: execute(damage)), damage)
    try:
        yield
    finally:
        wait_for(lambda: world.read(lambda: execute(mend)), mend)


def migrate_under_server(world):
    shutil.rmtree(world.site.folder / "newer", ignore_errors=True)
    newer = newer_release(world.site)
    newer["PYTHONPATH"] += f"{os.pathsep}{ROOT}"
    if world.postgres:  # From a machine that shares no locks with the others.
        newer["HARVESTVIEW_HOME"] = str(world.site.folder / "elsewhere")
    assert_refused(world.site.command(*world.random.choice([["migrate"], ["runs", "list"]]), **newer), "")
    for database in connections.all():
        assert ("later", "0001_initial") not in MigrationRecorder(database).applied_migrations(), "It was migrated"
