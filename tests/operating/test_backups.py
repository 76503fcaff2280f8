import json
import sqlite3
import stat
import zipfile
from contextlib import closing

import pytest
from django.db import connections

from harvestview.lib import locks
from harvestview.lib.errors import BadFile, Conflict, Invalid
from harvestview.operating import backups
from tests.support import triage
from tests.support.installation import Installation
from tests.support.work import schedule_body


def test_a_live_installation_comes_back_from_its_backup(installation):
    installation.providers.hosts("crtsh", "example.com", ["www.example.com"])
    installation.serve()
    schedule = installation.api("POST", "/schedules", schedule_body())
    run = installation.api("POST", "/runs", {"target": "example.com", "sources": ["crtsh"]})
    run = installation.finished(run["run_id"])

    installation.api("PUT", "/targets/example.com/zone", data=b"vpn A 192.0.2.1")
    said = triage.say_everything(installation)

    made = installation.command("backup")
    (file,) = installation.folder.glob("harvestview-*.zip")
    assert (made.stdout.strip(), stat.S_IMODE(file.stat().st_mode)) == (str(file), 0o600)

    with Installation(migrated=False) as restored:
        assert restored.command("restore", file).returncode == 0
        assert (restored.home / "secret-key").read_text() == (installation.home / "secret-key").read_text()
        assert {stat.S_IMODE(path.stat().st_mode) for path in restored.home.iterdir() if path.is_file()} == {0o600}
        restored.serve()
        assert restored.api("GET", f"/runs/{run['run_id']}") == run
        assert restored.api("GET", "/schedules") == [schedule]
        assert triage.what_was_said(restored) == said
        assert restored.api("PUT", "/targets/example.com/zone", data=b"www A 192.0.2.1")["removed"] == 1


@pytest.fixture
def home(tmp_path, settings, monkeypatch, django_db_blocker):
    """A data folder of three small databases, which this process takes for its own."""
    settings.HOME = tmp_path / "home"
    settings.HOME.mkdir()
    (settings.HOME / "secret-key").write_text(settings.SECRET_KEY)
    for alias in connections:
        path = settings.HOME / f"{alias}.sqlite"
        execute(path, "PRAGMA journal_mode=WAL; CREATE TABLE django_migrations (app, name)")
        options = connections[alias].settings_dict | {"ENGINE": "harvestview.sqlite", "NAME": str(path), "OPTIONS": {}}
        monkeypatch.setattr(connections._connections, alias, type(connections)({"default": options})["default"])
        connections[alias].alias = alias
    execute(settings.HOME / "runs.sqlite", "CREATE TABLE runs_run (id); INSERT INTO runs_run VALUES ('backed up')")
    with django_db_blocker.unblock():
        yield settings.HOME
        connections.close_all()


@pytest.fixture
def file(home):
    backups.back_up(path := home.parent / "backup.zip")
    execute(home / "runs.sqlite", "UPDATE runs_run SET id = 'later'")
    return path


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def run_in(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT id FROM runs_run").fetchone()[0]


def test_a_backup_waits_for_no_writer_and_takes_nothing_uncommitted(home):
    with closing(sqlite3.connect(home / "runs.sqlite")) as writer:
        writer.execute("UPDATE runs_run SET id = 'uncommitted'")
        backups.back_up(file := home.parent / "backup.zip")
    backups.restore(file, replace=True)
    assert run_in(home / "runs.sqlite") == "backed up"


def test_a_backup_overwrites_nothing_and_invents_nothing(home, file):
    with pytest.raises(Conflict, match="already exists"):
        backups.back_up(file)
    (home / "runs.sqlite").unlink()
    with pytest.raises(Invalid, match="nothing to back up"):
        backups.back_up(file.with_name("second.zip"))
    assert set(home.parent.iterdir()) == {home, file}


def test_an_installation_is_replaced_only_on_request_and_is_set_aside(home, file):
    with pytest.raises(Conflict, match="--replace"):
        backups.restore(file, replace=False)
    with locks.shared("serve"), pytest.raises(Conflict, match="is running"):
        backups.restore(file, replace=True)

    (old,) = [path for path in backups.restore(file, replace=True).set_aside if path.name.startswith("runs.")]
    assert (run_in(home / "runs.sqlite"), run_in(old)) == ("backed up", "later")


def test_a_damaged_database_can_be_replaced(home, file):
    (home / "runs.sqlite").write_bytes(b"rubbish" * 1000)
    backups.restore(file, replace=True)
    assert run_in(home / "runs.sqlite") == "backed up"


def _flipped(file):
    with zipfile.ZipFile(file) as archive:
        at = archive.getinfo("runs.sqlite").header_offset + 100
    content = bytearray(file.read_bytes())
    content[at] ^= 1
    file.write_bytes(content)


def _newer(file):
    manifest = {"release": "99.0", "made_at": "2099-01-01T00:00:00Z", "migrations": [["runs", "9999_future"]]}
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("manifest.json", json.dumps(manifest))


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(_flipped, "damaged"), (_newer, "newer release, 99.0"), (lambda file: file.write_text("a"), "not made by")],
)
def test_a_bad_backup_changes_nothing(home, file, spoil, cause):
    spoil(file)
    with pytest.raises(BadFile, match=cause):
        backups.restore(file, replace=True)
    assert run_in(home / "runs.sqlite") == "later"
    assert not [*home.glob(".*"), *home.glob("*before-restore*")]
