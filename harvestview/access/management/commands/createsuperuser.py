from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser

from harvestview.access import users
from harvestview.access.roles import Role
from harvestview.lib.cli.command import prepare_databases, terminal_actor


class Command(createsuperuser.Command):
    help = "Makes an administrator without a browser."
    requires_migrations_checks = False

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(email="")  # HarvestView sends its users no mail

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_databases()
        try:
            super().handle(*args, **options)
        except UnicodeError:
            raise CommandError("The name or the password is not UTF-8 text.") from None
        users.note_new_user(
            User.objects.filter(is_superuser=True).latest("pk"),
            Role.ADMINISTRATOR,
            terminal_actor(),
        )

    def _validate_username(self, username: str, verbose_field_name: str, database: str) -> str | None:
        # As in the pages: Django alone would allow both ada and Ada.
        if User.objects.filter(username__iexact=username).exists():
            return f"There is already a user named {username}."
        return super()._validate_username(username, verbose_field_name, database)  # type: ignore[misc,no-any-return]
