"""API keys: making them, revoking them, and finding out whose a presented key is."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from harvestview.access.models import ApiKey
from harvestview.access.roles import Role, permissions_of
from harvestview.lib.audit import Actor, report
from harvestview.lib.constraints import raise_unless_duplicate
from harvestview.lib.errors import Conflict

_LAST_USE_PRECISION = timedelta(minutes=1)


class _InstallationOperator(AnonymousUser):
    """Whoever holds HARVESTVIEW_API_KEY: an operator without an account."""

    username = "HARVESTVIEW_API_KEY"  # type: ignore[assignment]
    is_authenticated = True  # type: ignore[assignment]

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        return perm in permissions_of(Role.OPERATOR)


class Caller(NamedTuple):
    user: User | AnonymousUser
    name: str
    digest: str


def create(user: User, name: str, actor: Actor) -> str:
    """Gives the new key, which cannot be had again."""
    secret = f"hv_{secrets.token_hex(24)}"
    try:
        with transaction.atomic():
            key = ApiKey.objects.create(user=user, name=name, prefix=secret[:9], digest=_digest(secret))
    except IntegrityError as error:
        raise_unless_duplicate(error)
        raise Conflict(f"{user.username} already has a key named “{name}”.") from None
    _report(actor, "created", key)
    return secret


def revoke(key: ApiKey, actor: Actor) -> None:
    if ApiKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now()):
        _report(actor, "revoked", key)


def identify(secret: str) -> Caller | None:
    # Only digests are ever compared, so the time that a comparison takes says nothing about a key.
    digest = _digest(secret)
    if settings.API_KEY and constant_time_compare(digest, _digest(settings.API_KEY)):
        return Caller(_InstallationOperator(), _InstallationOperator.username, digest)
    try:
        key = ApiKey.objects.select_related("user").get(digest=digest)
    except ApiKey.DoesNotExist:
        return None
    if key.revoked_at or not key.user.is_active:
        return None
    now = timezone.now()
    if key.last_used_at is None or now - key.last_used_at >= _LAST_USE_PRECISION:
        ApiKey.objects.filter(pk=key.pk).update(last_used_at=now)
    return Caller(key.user, f"{key.user.username} (key {key.name})", digest)


def _digest(secret: str) -> str:
    # A key is 192 random bits, so a slow password hash would add nothing but delay.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _report(actor: Actor, action: str, key: ApiKey) -> None:
    detail = f"{key.prefix}…, acting as {key.user.username}"
    report(actor, action, kind="API key", identifier=key.pk, name=key.name, detail=detail)
