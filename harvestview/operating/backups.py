"""A SQLite installation as one zip file: its three databases, its keys, and a manifest."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import DatabaseError, connections, router
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from harvestview.databases import known_migrations, pending_migrations
from harvestview.lib import encryption, locks
from harvestview.lib.errors import BadFile, Conflict, Invalid
from harvestview.lib.scratch import scratch_folder
from runs.models import Run, SourceSetting
from schedules.alerts.models import Channel
from schedules.models import Schedule

# A dispatch names its run, and an audit entry names either. Taken in this order, nothing names what the backup
# lacks, and a dispatch that lags behind its run is repaired as after a crash.
_ORDER = ("default", "schedules", "runs")
_KEY = "secret-key"
_MANIFEST = "manifest.json"
_SIDE_FILES = ("-wal", "-shm", "-journal")


class Manifest(BaseModel):
    release: str
    made_at: datetime
    migrations: set[tuple[str, str]]


class Restored(NamedTuple):
    manifest: Manifest
    # What was there before, under its new names.
    set_aside: list[Path]
    key_is_overridden: bool


def back_up(destination: Path) -> None:
    """Safe while the installation is at work, and holds up nobody."""
    paths = _database_paths()
    for alias, path in paths.items():
        if not path.exists():
            raise Invalid(f"There is nothing to back up: {path} does not exist. Check HARVESTVIEW_HOME.")
        pending_migrations(alias)  # refuses a database that is not ours
    if os.path.lexists(destination):
        raise Conflict(f"{destination} already exists. Give another name.")
    if not destination.parent.is_dir():
        raise Invalid(f"There is no folder {destination.parent}.")
    with _draft_of(destination) as draft, _room_for_copies(paths, destination) as folder:
        manifest = _snapshot(paths, folder)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MANIFEST, manifest.model_dump_json())
            archive.writestr(_KEY, settings.SECRET_KEY)
            # One that the environment gives is kept apart from the data on purpose, so it stays out.
            if (key_file := encryption.key_file()).exists():
                archive.writestr(key_file.name, key_file.read_bytes())
            for alias in _ORDER:
                archive.write(folder / alias, f"{alias}.sqlite")
        _put_in_place(draft, destination)


@contextmanager
def _room_for_copies(paths: dict[str, Path], destination: Path) -> Iterator[Path]:
    """In the data folder, unless they would eat into its reserve. The destination may be slow, or just large enough."""
    size = sum(file.stat().st_size for path in paths.values() for file in (path, Path(f"{path}-wal")) if file.exists())
    if shutil.disk_usage(settings.HOME).free > size + 2 * settings.DISK_RESERVE:
        with scratch_folder() as folder:
            yield folder
    else:
        with tempfile.TemporaryDirectory(dir=destination.parent, prefix=f".{destination.name}.") as name:
            yield Path(name)


def _snapshot(paths: dict[str, Path], folder: Path) -> Manifest:
    with ExitStack() as stack:
        sources = {alias: stack.enter_context(closing(sqlite3.connect(paths[alias], timeout=20))) for alias in _ORDER}
        made_at, migrations = timezone.now(), set[tuple[str, str]]()
        try:
            # A first read fixes what a transaction sees, so the three copies are of all but the same moment.
            for source in sources.values():
                source.execute("BEGIN")
                migrations.update(source.execute("SELECT app, name FROM django_migrations"))
            for alias, source in sources.items():
                (folder / alias).touch(mode=0o600)
                with closing(sqlite3.connect(folder / alias)) as copy:
                    source.backup(copy)
                    if (verdict := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                        raise Invalid(f"{paths[alias]} is damaged, so no backup was made: {verdict}")
        except sqlite3.Error as error:
            raise Invalid(f"The databases could not be copied: {error}.") from None
    return Manifest(release=version("harvestview"), made_at=made_at, migrations=migrations)


def restore(source: Path, *, replace: bool) -> Restored:
    """Changes nothing until the whole backup has been unpacked and has passed its checksums."""
    places = {f"{alias}.sqlite": path for alias, path in _database_paths().items()} | {_KEY: settings.HOME / _KEY}
    with locks.exclusive("serve") as acquired, ExitStack() as stack:
        if not acquired:
            raise Conflict(f"HarvestView is running on {settings.HOME}. Stop it, then restore.")
        in_use = _is_in_use()
        if in_use and not replace:
            raise Conflict(
                f"{settings.HOME} already holds an installation. Add --replace to set it aside, "
                "or point HARVESTVIEW_HOME at a new folder."
            )
        places[encryption.key_file().name] = encryption.key_file()
        drafts = {name: stack.enter_context(_draft_of(path)) for name, path in places.items()}
        manifest, key = _unpack(source, drafts)
        if not drafts[encryption.key_file().name].tell():
            # The backup has none, so the one that is here stays, for its secrets or for those that are set aside.
            del places[encryption.key_file().name]
        connections.close_all()
        old_key = places[_KEY].read_text().strip() if places[_KEY].exists() else ""
        overridden = settings.SECRET_KEY not in (key, old_key)
        stamp, set_aside = f"before-restore-{timezone.now():%Y%m%dT%H%M%S%f}", []
        for name, path in places.items():
            # A log that is left behind would be played into the restored file.
            for suffix in ("", *_SIDE_FILES):
                old = Path(f"{path}{suffix}")
                if in_use and os.path.lexists(old):
                    set_aside.append(old.rename(f"{path}.{stamp}{suffix}"))
                else:
                    old.unlink(missing_ok=True)
            _put_in_place(drafts[name], path)
    return Restored(manifest, set_aside, overridden)


def _unpack(source: Path, drafts: dict[str, IO[bytes]]) -> tuple[Manifest, str]:
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = Manifest.model_validate_json(archive.read(_MANIFEST))
            if manifest.migrations - known_migrations():
                raise BadFile(f"{source} was made by a newer release, {manifest.release}. Upgrade HarvestView first.")
            for name, draft in drafts.items():
                if name != encryption.key_file().name or name in archive.namelist():
                    with archive.open(name) as member:
                        shutil.copyfileobj(member, draft)
            return manifest, archive.read(_KEY).decode()
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, ValidationError):
        raise BadFile(f"{source} is damaged, or was not made by `harvestview backup`. Nothing was changed.") from None


def key_warning() -> str:
    """Why this machine cannot read the secrets in its databases, if it cannot."""
    try:
        encryption.check_key()
    except encryption.BadKey as error:
        return str(error)
    return ""


def _database_paths() -> dict[str, Path]:
    if on_server := [alias for alias in _ORDER if connections[alias].vendor != "sqlite"]:
        raise Invalid(
            f"This command is for SQLite, and the {on_server[0]} database is on PostgreSQL. "
            f"Use pg_dump and pg_restore, dumping in this order: {', '.join(_ORDER)}."
        )
    return {alias: Path(connections[alias].settings_dict["NAME"]) for alias in _ORDER}


def _is_in_use() -> bool:
    """Whether there is anything to lose. What cannot be read may be."""
    try:
        for model in (User, Schedule, Channel, Run, SourceSetting):
            database = connections[router.db_for_read(model)]
            if Path(database.settings_dict["NAME"]).exists():
                pending_migrations(database.alias)
                if model._meta.db_table in database.introspection.table_names() and model._default_manager.exists():
                    return True
    except (CommandError, DatabaseError):
        return True
    return False


@contextmanager
def _draft_of(path: Path) -> Iterator[IO[bytes]]:
    """A private file beside `path`, which is gone after the block unless it was put in place."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=f".{path.name}.", delete=False) as draft:
        try:
            yield draft
        finally:
            Path(draft.name).unlink(missing_ok=True)


def _put_in_place(draft: IO[bytes], path: Path) -> None:
    draft.flush()
    os.fsync(draft.fileno())
    Path(draft.name).replace(path)
