"""Operations on users. None deletes one, so a name in the audit log always means the same person."""

from collections.abc import Iterator
from contextlib import contextmanager

from axes.utils import reset as forget_failed_sign_ins
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import Group, User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q

from harvestview.access.roles import Role, role_of
from harvestview.lib.audit import Actor, report
from harvestview.lib.errors import Conflict


def add(username: str, password: str, role: Role, actor: Actor, *, only_if_first: bool = False) -> User:
    user = User(username=username)
    user.set_password(password)
    with _one_at_a_time():
        if only_if_first and User.objects.exists():
            raise Conflict("The first account has already been made.")
        if User.objects.filter(username__iexact=username).exists():
            raise Conflict(f"There is already a user named {username}.")
        user.save()
        user.groups.set([Group.objects.get(name=role)])
    note_new_user(user, role, actor)
    return user


def note_new_user(user: User, role: Role, actor: Actor) -> None:
    _report(actor, "created", user, f"as {role}")


def change_role(user: User, role: Role, actor: Actor) -> None:
    with _one_at_a_time():
        user.refresh_from_db()
        before = role_of(user)
        if before == role:
            return
        _refuse_if_last_administrator(user)
        user.groups.set([Group.objects.get(name=role)])
        user.is_superuser = False
        user.save(update_fields=["is_superuser"])
    _report(actor, "changed the role of", user, f"from {before or 'none'} to {role}")


def deactivate(user: User, actor: Actor) -> None:
    """The user's sign-ins and keys stop working at once."""
    with _one_at_a_time():
        _refuse_if_last_administrator(user)
        changed = User.objects.filter(pk=user.pk, is_active=True).update(is_active=False)
    if changed:
        _report(actor, "deactivated", user)


def reactivate(user: User, actor: Actor) -> None:
    """The user's keys work again. Their sign-ins do not, since one of those may be why they were deactivated."""
    with transaction.atomic():
        if not User.objects.filter(pk=user.pk, is_active=False).update(is_active=True):
            return
        for session in Session.objects.all():
            if session.get_decoded().get(SESSION_KEY) == str(user.pk):
                session.delete()
    _report(actor, "reactivated", user)


def set_password(user: User, password: str, actor: Actor) -> None:
    """Signs the user out everywhere, and lifts a lock-out."""
    user.set_password(password)
    user.save(update_fields=["password"])
    note_new_password(user, actor)


def note_new_password(user: User, actor: Actor) -> None:
    forget_failed_sign_ins(username=user.username)
    _report(actor, "changed the password of", user)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Two requests must not both see no account yet, or each see the other as the remaining administrator."""
    with transaction.atomic():
        Group.objects.select_for_update().get(name=Role.ADMINISTRATOR)
        yield


def _refuse_if_last_administrator(user: User) -> None:
    administrators = User.objects.filter(Q(groups__name=Role.ADMINISTRATOR) | Q(is_superuser=True), is_active=True)
    if set(administrators.values_list("pk", flat=True)) == {user.pk}:
        raise Conflict(f"{user.username} is the last administrator. Make someone else an administrator first.")


def _report(actor: Actor, action: str, user: User, detail: str = "") -> None:
    report(actor, action, kind="user", identifier=user.pk, name=user.username, detail=detail)
