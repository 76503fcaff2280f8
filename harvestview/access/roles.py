"""The three roles. Each is a Django group whose permissions follow a rule, which covers new models too."""

from functools import cache
from typing import Any

from django.apps import apps
from django.contrib.auth import get_permission_codename
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db import DEFAULT_DB_ALIAS, connection, models


class Role(models.TextChoices):
    VIEWER = "viewer"
    OPERATOR = "operator"
    ADMINISTRATOR = "administrator"


def role_of(user: User) -> Role | None:
    if user.is_superuser:
        return Role.ADMINISTRATOR
    groups = {group.name for group in user.groups.all()}
    return next((role for role in reversed(Role) if role in groups), None)


@cache
def permissions_of(role: Role) -> frozenset[str]:
    """The role's permissions, each as `app_label.codename`."""
    granted: set[str] = set()
    for model in apps.get_models():
        options = model._meta
        reading = {get_permission_codename("view", options)}
        everything = {get_permission_codename(action, options) for action in options.default_permissions}
        everything.update(codename for codename, _ in options.permissions)
        if role == Role.ADMINISTRATOR:
            codenames = everything
        elif options.app_config.name.partition(".")[0] not in ("runs", "schedules"):
            codenames = set()
        elif options.label_lower == "alerts.channel":
            # A channel decides where findings are sent, and its address is often a secret.
            codenames = reading if role == Role.OPERATOR else set()
        else:
            codenames = everything if role == Role.OPERATOR else reading
        granted.update(f"{options.app_label}.{codename}" for codename in codenames & everything)
    return frozenset(granted)


def update_groups(*, using: str, plan: object = None, **_: Any) -> None:
    """Follows a migration of any database, because the default one keeps the permissions of all three."""
    if using != DEFAULT_DB_ALIAS and not plan:
        return
    if Group._meta.db_table not in connection.introspection.table_names():
        return
    # Django makes them app by app in this same signal, and has not reached every app yet.
    for app in apps.get_app_configs():
        create_permissions(app, verbosity=0)
    stored = Permission.objects.values_list("pk", "content_type__app_label", "codename")
    for role in Role:
        group = Group.objects.get_or_create(name=role.value)[0]
        group.permissions.set(pk for pk, app, codename in stored if f"{app}.{codename}" in permissions_of(role))
