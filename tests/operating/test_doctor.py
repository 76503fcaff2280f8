import json
import sqlite3
from contextlib import closing

import pytest

from harvestview.operating import doctor
from tests.support.installation import Installation
from tests.support.providers import Answer
from tests.support.work import finished_run, make_schedule


def faults(site, **settings):
    result = site.command("doctor", "--json", **settings)
    checks = [check for check in json.loads(result.stdout) if check["status"] != "ok"]
    assert all(check["remedy"] for check in checks if check["status"] == "problem")
    return result.returncode, {check["subject"]: f"{check['detail']} {check['remedy']}" for check in checks}


def test_it_neither_creates_nor_migrates_a_database():
    with Installation(migrated=False) as site:
        status, found = faults(site)
        assert (status, list(site.home.glob("*.sqlite*"))) == (1, [])
        assert "harvestview migrate" in found["runs database"]


def test_it_names_each_thing_that_is_wrong(installation):
    (installation.home / "secret-key").chmod(0o644)
    (installation.home / "runs.sqlite").write_bytes(b"rubbish" * 1000)
    with closing(sqlite3.connect(installation.home / "schedules.sqlite")) as database, database:
        database.execute("DELETE FROM django_migrations WHERE app = 'schedules'")
    status, found = faults(installation, HARVESTVIEW_SOURCE_VIRUSTOTL_KEY="hush")
    assert status == 1
    assert "chmod 600" in found["files"]
    assert "not a database" in found["runs database"]
    assert "lacks migrations" in found["schedules database"]
    assert "Did you mean VIRUSTOTAL?" in found["provider keys"]
    assert "hush" not in str(found)


@pytest.mark.django_db(databases="__all__")
def test_a_missing_heartbeat_is_a_problem_once_work_depends_on_it(worker):
    def statuses():
        return {check.status for check in doctor.check_everything() if check.subject in ("scheduler", "worker")}

    assert statuses() == {"ok"}
    worker.delete()
    assert statuses() == {"warning"}
    make_schedule()
    assert statuses() == {"problem"}


@pytest.mark.django_db(databases="__all__")
def test_a_key_that_was_refused_is_named(providers, configure):
    configure(HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY="wrong")
    providers.script("virustotal", Answer(401))
    finished_run(sources=["virustotal"])
    assert any("HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY" in check.remedy for check in doctor.check_everything())
