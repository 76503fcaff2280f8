import getpass
from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.contrib.auth.models import User

from harvestview.access import users
from harvestview.access.roles import Role
from runs.audit import Actor


class Command(createsuperuser.Command):
    help = "Makes an administrator without a browser."

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options)
        users.note_new_user(
            User.objects.filter(is_superuser=True).latest("pk"),
            Role.ADMINISTRATOR,
            Actor(getpass.getuser(), "command"),
        )
