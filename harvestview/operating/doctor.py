"""What `doctor` looks at. Nothing here migrates, creates a database or contacts a provider."""

import math
import shutil
import stat
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connections
from django.db.models import Max

from harvestview.databases import WrongDatabase, pending_migrations
from harvestview.lib import disk_space, encryption, reserve
from harvestview.lib.messages import counted, listed
from harvestview.operating import growth, stamps
from runs import compaction
from runs.engine import actions
from runs.engine.config import EngineConfig
from runs.engine.crawl.installation import browser_problem
from runs.engine.setting_values import setting_name
from runs.engine.sources import registry
from runs.models import Execution, Heartbeat, Run, Status
from runs.queue.health import health
from runs.source_settings import engine_config
from schedules.alerts import faults
from schedules.models import Schedule

_WORTH_RETURNING = 500 * 2**20
_RECENT_EXECUTIONS = 5000


class Check(NamedTuple):
    subject: str
    status: Literal["ok", "warning", "problem"]
    detail: str
    remedy: str = ""


def check_everything() -> list[Check]:
    # The files come first, because connecting to a database mends their modes.
    checks = [*_files(), _space()]
    databases = {alias: _database(alias) for alias in connections}
    problems, warnings = _fit_together(databases)
    databases |= problems
    checks += [*databases.values(), *warnings]
    config = settings.ENGINE
    if databases["runs"].status == databases["schedules"].status == "ok":
        checks.append(key := _encryption_key())
        config = engine_config() if key.status == "ok" else config
        checks += [*_heartbeats(), *_refused_keys(config)]
    else:
        checks.append(Check("heartbeats", "warning", "They cannot be read until the databases are in order."))
    if databases["schedules"].status == "ok":
        checks += _faults()
    if all(database.status == "ok" for database in databases.values()):
        checks += map(_size, connections)
    return [*checks, *_keys(config), _browser()]


def _files() -> list[Check]:
    paths = [Path(settings.HOME, "secret-key"), encryption.key_file()]
    for database in connections.all():
        if database.vendor == "sqlite":
            paths += [Path(f"{database.settings_dict['NAME']}{suffix}") for suffix in ("", "-wal", "-shm")]
    checks = []
    for path in paths:
        if path.is_symlink():
            checks.append(Check("files", "problem", f"{path} is a symbolic link.", "Put the file itself there."))
        elif path.exists() and (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
            checks.append(Check("files", "problem", f"{path} has mode {mode:04o}.", f"Run: chmod 600 {path}"))
    return checks or [Check("files", "ok", f"The files in {settings.HOME} are private.")]


def _space() -> Check:
    if reason := reserve.reached_reason():
        return Check("disk", "problem", reason, reserve.REMEDY)
    if reason := reserve.near_reason():
        return Check("disk", "warning", reason, reserve.REMEDY)
    free = shutil.disk_usage(settings.HOME).free
    detail = f"{free / 2**30:,.1f} GiB are free."
    if free < settings.DISK_RESERVE and reserve.free() == math.inf:  # on PostgreSQL
        return Check("disk", "warning", detail, f"Make room for {settings.HOME}, which imports and exports use.")
    return Check("disk", "ok", detail)


def _database(alias: str) -> Check:
    subject, database = f"{alias} database", connections[alias]
    place = f"{database.settings_dict['NAME']} ({database.display_name})"
    restore = "Put a backup in its place with `harvestview restore`."
    try:
        if pending := pending_migrations(alias):
            detail = f"{place} lacks migrations: {len(pending)}."
            return Check(subject, "problem", detail, "Run `harvestview migrate`, or start `harvestview serve`.")
        if database.vendor == "sqlite":
            with database.cursor() as cursor:
                (verdict,) = cursor.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                return Check(subject, "problem", f"{place} is damaged: {' '.join(verdict.split())}", restore)
    except CommandError as error:
        return Check(subject, "problem", str(error), "Check its setting, and that this user can reach it.")
    except DatabaseError as error:
        return Check(subject, "problem", f"{place} cannot be read: {error}", restore)
    return Check(subject, "ok", f"{place} is up to date.")


def _size(alias: str) -> Check:
    size, daily = disk_space.size(alias), growth.bytes_a_day(alias)
    detail, remedy = f"It takes {disk_space.in_words(size.total)}.", ""
    if daily is None:
        detail += " Its growth is known once the server has run on two days."
    else:
        detail += (
            f" Its data has lately {'shrunk' if daily < 0 else 'grown'} by {disk_space.in_words(abs(daily))} a day."
        )
    if alias == "runs" and (waiting := compaction.waiting_runs().count()):
        detail += f" Still to be compacted: {counted(waiting, 'run')}."
    if size.free > _WORTH_RETURNING:
        remedy = f"`harvestview prune --compact` would return {disk_space.in_words(size.free)} to the disk."
    return Check(f"{alias} database size", "ok", detail, remedy)


def _fit_together(databases: dict[str, Check]) -> tuple[dict[str, Check], list[Check]]:
    """The databases that start-up would refuse, and a warning for each that is behind the others."""
    try:
        found = stamps.survey()
    except WrongDatabase as error:
        return {}, [Check("databases", "problem", str(error), "Check the files' names and the settings.")]
    except (CommandError, DatabaseError):
        return {}, []  # That database's own check says why.
    problems = {
        alias: Check(databases[alias].subject, "problem", why, stamps.remedy(alias))
        for alias, why in found.refusals.items()
    }
    behind = {alias: why for alias in databases if alias not in problems and (why := found.warning(alias))}
    return problems, [
        Check(databases[alias].subject, "warning", behind[alias], stamps.remedy(alias)) for alias in behind
    ]


def _encryption_key() -> Check:
    try:
        encryption.check_key()
        has_key = bool(encryption.current_key())
    except encryption.BadKey as error:
        return Check("encryption key", "problem", error.cause, error.remedy)
    detail = "No stored secret needs another key." if has_key else "There is none yet, and no stored secret needs one."
    return Check("encryption key", "ok", detail)


def _heartbeats() -> Iterator[Check]:
    now = health()
    scheduled = Schedule.objects.filter(next_run_at__isnull=False).exists()
    queued = Run.objects.filter(status=Status.QUEUED).exists()
    for role, setting, enabled, available, needed in (
        ("scheduler", "HARVESTVIEW_SCHEDULER", now.scheduler_enabled, now.scheduler_available, scheduled),
        ("worker", "HARVESTVIEW_RUN_WORKER", now.worker_enabled, now.worker_available, scheduled or queued),
    ):
        if available:
            yield Check(role, "ok", "Its heartbeat is fresh.")
            continue
        detail = "None is running, and work depends on one." if needed else "None is running."
        if last := Heartbeat.objects.filter(**{role: True}).aggregate(last=Max("beat_at"))["last"]:
            detail += f" The last heartbeat was at {last:%Y-%m-%d %H:%M:%S} UTC."
        remedy = "Start `harvestview serve`." if enabled else f"Set {setting} to enabled, and restart the server."
        yield Check(role, "problem" if needed else "warning", detail, remedy)


def _faults() -> list[Check]:
    checks = []
    for fault in faults.current():
        detail = f"{fault.reason} It was last seen at {fault.seen_at:%Y-%m-%d %H:%M:%S} UTC."
        checks.append(Check(fault.name, "problem", detail, fault.remedy))
    return checks or [Check("faults", "ok", "The cluster has met no lasting failure or backlog.")]


def _refused_keys(config: EngineConfig) -> Iterator[Check]:
    recent = Execution.objects.exclude(status__in=[*Execution.UNFINISHED, Execution.Status.SKIPPED]).order_by("-id")
    rows = recent.filter(run__origin=Run.Origin.LOCAL).values_list("name", "stop_reason")[:_RECENT_EXECUTIONS]
    latest = dict(reversed(list(rows)))
    for name, source in registry().items():
        if setting_name(name) in config.keys and latest.get(name) == "access-denied":
            detail = f"{source.title} refused its key in the latest run."
            remedy = f"Check the key, on the Sources page or in {source.setting('KEY')}, and the account's plan."
            yield Check("provider keys", "warning", detail, remedy)


def _keys(config: EngineConfig) -> Iterator[Check]:
    sources = registry().values()
    known = [setting_name(source.name) for source in sources]
    known += [setting_name(action.name) for action in actions.registry().values() if action.provider]
    for name in sorted({*settings.ENGINE.keys, *settings.ENGINE.urls, *settings.ENGINE.rates}.difference(known)):
        close = get_close_matches(name, known, 1)
        remedy = f"Did you mean {close[0]}?" if close else "`harvestview sources` lists the sources."
        yield Check("provider keys", "warning", f"There is a setting for {name}, which is not a source.", remedy)
    waiting = [source.name for source in sources if not source.is_ready(config)]
    detail = f"{len(sources) - len(waiting)} of {len(sources)} sources are ready."
    if waiting:
        detail += f" These have no key: {listed(waiting, 100)}."
    remedy = "To use one, enter its key on the Sources page, or set HARVESTVIEW_SOURCE_<NAME>_KEY."
    yield Check("provider keys", "ok", detail, remedy if waiting else "")


def _browser() -> Check:
    if problem := browser_problem(settings.ENGINE):
        return Check("browser", "warning", "Screenshots and rendered pages are not available.", problem)
    return Check("browser", "ok", "Screenshots and rendered pages are available.")
