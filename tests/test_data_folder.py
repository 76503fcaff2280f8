import stat

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError
from django.db.utils import ConnectionHandler

from harvestview import data_folder, environment


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_folder_is_private_whether_new_or_not(tmp_path):
    assert mode(data_folder.prepare(tmp_path / "a" / "b")) == 0o700
    tmp_path.chmod(0o755)
    assert mode(data_folder.prepare(tmp_path)) == 0o700


def test_a_folder_that_cannot_be_ours_is_refused_as_it_is(tmp_path):
    (tmp_path / "file").touch()
    tmp_path.chmod(0o1777)
    for folder in (tmp_path, tmp_path / "file"):
        with pytest.raises(ImproperlyConfigured, match="Set HARVESTVIEW_HOME"):
            data_folder.prepare(folder)
    assert mode(tmp_path) == 0o1777


def test_the_secret_key_is_made_once_and_private(tmp_path):
    key = data_folder.secret_key(tmp_path)
    assert (len(key) >= 50, data_folder.secret_key(tmp_path)) == (True, key)
    assert {path.name: mode(path) for path in tmp_path.iterdir()} == {"secret-key": 0o600}


def test_an_empty_or_linked_secret_key_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        data_folder.secret_key(tmp_path)
    (tmp_path / "secret-key").rename(tmp_path / "elsewhere")
    (tmp_path / "secret-key").symlink_to("elsewhere")
    with pytest.raises(ImproperlyConfigured, match="symbolic link"):
        data_folder.secret_key(tmp_path)


@pytest.fixture
def database(tmp_path, django_db_blocker):
    connection = ConnectionHandler(environment.databases(tmp_path))["runs"]
    with django_db_blocker.unblock():
        yield connection
        connection.close()


def test_a_database_is_private_durable_and_checks_its_references(database, tmp_path):
    with database.cursor() as cursor:
        cursor.execute("CREATE TABLE a (b)")
        pragmas = ("journal_mode", "foreign_keys", "synchronous", "busy_timeout")
        assert [cursor.execute(f"PRAGMA {name}").fetchone()[0] for name in pragmas] == ["wal", 1, 2, 20_000]
    assert {path.name: mode(path) for path in tmp_path.iterdir()} == {
        f"runs.sqlite{suffix}": 0o600 for suffix in ("", "-wal", "-shm")
    }
    database.close()
    (tmp_path / "runs.sqlite").chmod(0o644)
    database.connect()
    assert mode(tmp_path / "runs.sqlite") == 0o600


@pytest.mark.parametrize("suffix", ["", "-wal", "-shm", "-journal"])
def test_a_symbolic_link_is_refused_before_every_connection(database, tmp_path, suffix):
    database.connect()
    database.close()
    link = tmp_path / f"runs.sqlite{suffix}"
    link.unlink(missing_ok=True)
    link.symlink_to("elsewhere")
    with pytest.raises(OperationalError, match="symbolic link"):
        database.connect()
    assert not (tmp_path / "elsewhere").exists()
