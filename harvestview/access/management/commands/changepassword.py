import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.contrib.auth.models import User
from django.core.management import CommandError

from harvestview.access import users
from harvestview.lib.cli.command import prepare_databases, terminal_actor


class Command(changepassword.Command):
    help = "Gives a user a new password and lifts their lock-out."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> str | None:
        prepare_databases()
        try:
            outcome = super().handle(*args, **options)
        except UnicodeError:
            raise CommandError("The name or the password is not UTF-8 text.") from None
        # Like Django, take the user at the terminal when none is named.
        users.note_new_password(
            User.objects.get(username=options["username"] or getpass.getuser()),
            terminal_actor(),
        )
        return outcome
