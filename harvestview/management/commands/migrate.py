from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from typing import Any

from django.core.management import CommandError, CommandParser
from django.core.management.commands import migrate
from django.db import DatabaseError, connections, router, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from harvestview.databases import pending_migrations
from harvestview.lib import locks
from harvestview.lib.encryption import BadKey
from harvestview.operating import stamps, upgrading

_ADVISORY_LOCK = 0x48565F4D
_NARROWING = ("app_label", "plan", "check_unapplied", "prune")


class Command(migrate.Command):
    help = "Brings all three databases up to date, or the one that --database names."
    # For a caller that sees to the stamps itself, and for one that has already shut everything else out.
    stealth_options = ("ignore_stamps", "is_alone")

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(database=None)
        parser.add_argument("--if-needed", action="store_true", help="Leave a database alone if it is up to date.")

    def get_check_kwargs(self, options: Any) -> dict[Any, Any]:
        return {}

    def handle(self, *args: Any, **options: Any) -> None:
        aliases = [options["database"]] if options["database"] else list(connections)
        only_looks = options["plan"] or options["check_unapplied"]
        is_whole = not (options["database"] or options.get("ignore_stamps"))
        try:
            with locks.exclusive("migrate", wait=True):
                # All are looked at before any is changed, so that a refusal leaves the whole installation as it was.
                pending = {alias: pending_migrations(alias) for alias in aliases}
                found = stamps.check() if is_whole else None
                alters = (any(pending.values()) or options["app_label"]) and not only_looks
                with upgrading.alone() if alters and not options.get("is_alone") else nullcontext():
                    for alias in aliases:
                        if pending[alias] or not options["if_needed"]:
                            self._migrate(alias, args, options)
                if found and (found.behind or not found.leader) and not any(options[name] for name in _NARROWING):
                    with _one_machine_at_a_time("default"):
                        stamps.settle(stamps.check())
        except DatabaseError as error:
            raise CommandError(f"A database is busy or cannot be used: {' '.join(str(error).split())}") from error

    def _migrate(self, alias: str, args: tuple[Any, ...], options: dict[str, Any]) -> None:
        try:
            with _one_machine_at_a_time(alias):
                if not any(options[name] for name in _NARROWING):
                    _pass_over_other_apps(alias)
                super().handle(*args, **options | {"database": alias})
        except BadKey as error:
            raise CommandError(f"The {alias} database could not be migrated. {error}") from None
        except DatabaseError as error:
            raise CommandError(f"The {alias} database could not be migrated: {error}") from error


def _pass_over_other_apps(alias: str) -> None:
    """Records the migrations of apps that live elsewhere, which is all that Django would do with them.

    This takes the migration of a new installation from 4.1 s of processor time to 2.6 s.
    """
    loader, recorder = MigrationLoader(connections[alias]), MigrationRecorder(connections[alias])
    pending = loader.disk_migrations.keys() - loader.applied_migrations.keys()
    others = {key for key in pending if not router.allow_migrate(alias, key[0])}
    # One that is recorded before its dependency would make Django refuse the database from then on.
    if any((pending - others).intersection(loader.disk_migrations[key].dependencies) for key in others):
        return
    recorder.ensure_schema()
    with transaction.atomic(using=alias):
        for app, name in sorted(others):
            recorder.record_applied(app, name)


@contextmanager
def _one_machine_at_a_time(alias: str) -> Iterator[None]:
    database = connections[alias]
    if database.vendor != "postgresql":
        yield
        return
    # A session's lock would be left behind by PgBouncer. This one ends with a transaction that does nothing else.
    with closing(connections.create_connection(alias)) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        yield
        holder.rollback()
