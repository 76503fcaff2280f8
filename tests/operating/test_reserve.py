"""A disk that fills up. Mounting a small one takes privileges, so these raise the reserve or limit file sizes."""

import json
import shutil
import zipfile
from collections import namedtuple
from contextlib import suppress

import psutil
import pytest
from django.db import connections

from harvestview.lib import reserve
from harvestview.lib.errors import Unavailable
from harvestview.lib.reserve import MIB
from harvestview.operating import watch
from runs.models import Run
from runs.queue.worker import drain
from schedules.alerts import faults
from schedules.dispatch.claim import tick
from schedules.models import Schedule
from tests.support.installation import wait_for
from tests.support.work import make_schedule, queued_run

DUE = {"frequency": "weekly", "start_at": "2026-01-05T09:00:00Z"}


@pytest.fixture
def leave(monkeypatch, settings):
    """Has the disk report so many MiB as free, with a reserve of 40."""
    settings.DISK_RESERVE = 40 * MIB
    monkeypatch.setattr(reserve, "_keep_logs_short", lambda: None)  # which a test's transaction would refuse
    if connections["runs"].vendor != "sqlite":
        monkeypatch.setattr(reserve, "_files", lambda: {"default": settings.HOME / "harvestview.sqlite"})
    usage = namedtuple("usage", "free")
    return lambda mib: monkeypatch.setattr(shutil, "disk_usage", lambda _: usage(mib * MIB))


@pytest.mark.django_db(databases="__all__")
@pytest.mark.usefixtures("worker", "providers")
def test_it_warns_before_the_reserve_stops_at_it_and_goes_on_by_itself(leave):
    def found():
        watch.look()
        return [fault.name for fault in faults.current()]

    leave(40)
    assert found() == ["disk-low"]
    queued_run()

    leave(9)
    schedule = make_schedule(timing=DUE)
    tick()
    assert (found(), drain(), Run.objects.get().status) == (["disk-full"], 0, "queued")
    assert "The disk is full" in schedule.occurrences.get(outcome="deferred").reason
    with pytest.raises(Unavailable, match="9 MiB are free, and the reserve is 40 MiB"):
        queued_run()

    leave(100)
    Schedule.objects.update(claimed_until=None)
    tick()
    assert (found(), drain(), schedule.occurrences.get().delay_reason) == ([], 2, "The disk was full.")


@pytest.mark.django_db(databases="__all__")
def test_half_of_the_spare_file_is_kept_for_pruning(leave, settings):
    spare = settings.HOME / "spare-room"
    leave(100)
    reserve.look_after()
    assert spare.stat().st_blocks * 512 >= spare.stat().st_size == 10 * MIB
    leave(0)
    for _ in range(5):
        reserve.look_after()
    assert spare.stat().st_size == 5 * MIB
    reserve.make_room_for_pruning()
    assert spare.stat().st_size == 0


def test_at_the_reserve_a_backup_takes_no_room_in_the_data_folder_and_pruning_works(installation):
    site, full = installation, {"HARVESTVIEW_DISK_RESERVE_MIB": str(10**9)}
    site.command("harvest", "example.com", "-s", "crtsh").check_returncode()
    assert "The disk is full" in site.command("harvest", "example.com", "-s", "crtsh", **full).stderr

    site.command("backup", file := site.folder / "backup.zip", **full).check_returncode()
    with zipfile.ZipFile(file) as archive:
        assert "runs.sqlite" in archive.namelist()
    assert not [*site.home.glob("scratch"), *site.folder.glob(".backup*")]
    assert "Removed 1 run," in site.command("prune", "--older-than", "0s", **full).stdout
    checks = json.loads(site.command("doctor", "--json", **full).stdout)
    assert [check["subject"] for check in checks if check["status"] == "problem"] == ["disk"]


def test_a_cluster_that_starts_when_nothing_can_be_written_stays_up_and_resumes(installation):
    site, server = installation, installation.serve()
    # Writes to the log stay below the limit, and those to the databases' logs lie above it.
    wal = site.home / "runs.sqlite-wal"
    wait_for(lambda: wal.exists() and wal.stat().st_size > 16_384)

    def limit(size):
        for process in server.processes():
            with suppress(psutil.Error):
                process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    def cluster():
        with suppress(psutil.Error):
            return next(
                (each for each in psutil.Process(server.process.pid).children() if len(each.children()) > 3), None
            )

    first = wait_for(cluster)
    limit(16_384)
    first.kill()
    wait_for(lambda: cluster() not in (None, first), "another cluster to start its workers")
    wait_for(lambda: "disk I/O error" in server.output.partition("being started again")[2], "the new cluster's failure")
    wait_for(lambda: site.session.get(f"{site.url}/healthz").status_code == 503)
    limit(psutil.RLIM_INFINITY)
    limit(psutil.RLIM_INFINITY)  # again, for any that was forked meanwhile

    wait_for(lambda: site.session.get(f"{site.url}/healthz").ok)
    run = site.api("POST", "/runs", {"target": "example.com", "sources": ["crtsh"]})
    assert site.finished(run["run_id"])["status"] == "completed"
    assert (server.output.count("being started again"), "Traceback" in server.output) == (1, False)
