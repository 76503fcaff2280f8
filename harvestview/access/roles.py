"""The three roles. Each is a Django group, whose permissions are set after every migration."""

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


_READ = ("view",)
_MANAGE = ("view", "add", "change", "delete")


def _shared(app: str, *names: str) -> dict[str, dict[Role, tuple[str, ...]]]:
    return {f"{app}.{name}": {Role.VIEWER: _READ, Role.OPERATOR: _MANAGE} for name in names}


# What viewers and operators may do with each model. A model that has no row here is for administrators alone.
_ALLOWED: dict[str, dict[Role, tuple[str, ...]]] = {
    **_shared("runs", "run", "runevent", "runtemplate", "grant", "heartbeat", "execution", "finding", "resolution"),
    **_shared("runs", "checkpoint", "pagesnapshot", "recipefailure", "screenshot"),
    **_shared("allowances", "hold", "provider", "requesttotal"),
    **_shared("triage", "acceptance", "mute", "profile", "review", "tag"),
    **_shared("schedules", "dispatch", "occurrence", "revision", "schedule"),
    **_shared("alerts", "delivery", "failure", "followupdigest"),
    "runs.sourcesetting": {},
    # A channel decides where findings are sent, and its address is often a secret.
    "alerts.channel": {Role.OPERATOR: _READ},
}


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
        if role == Role.ADMINISTRATOR:
            actions, custom = options.default_permissions, [codename for codename, _ in options.permissions]
        else:
            actions, custom = _ALLOWED.get(options.label_lower, {}).get(role, ()), []
        codenames = [get_permission_codename(action, options) for action in actions] + custom
        granted.update(f"{options.app_label}.{codename}" for codename in codenames)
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
