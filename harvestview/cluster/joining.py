"""What a machine does before its cluster starts."""

import logging
from contextlib import suppress

from django.conf import settings
from django.db import OperationalError, connections, transaction
from django.utils.crypto import salted_hmac
from django_q.models import Schedule as PeriodicTask

from harvestview.cluster.tasks import PERIODIC
from harvestview.lib import encryption
from harvestview.lib.errors import Conflict
from harvestview.models import Installation
from harvestview.operating import stamps
from runs.queue.health import live_heartbeats

logger = logging.getLogger(__name__)


def join(*, may_change_key: bool) -> None:
    """Refuses keys that are not the installation's, then puts the periodic tasks in django-q's table."""
    digest = salted_hmac("harvestview.cluster", "installation", algorithm="sha256").hexdigest()
    with transaction.atomic():
        # The row's lock also keeps two machines from adding the periodic tasks twice.
        installation, _ = Installation.objects.select_for_update().get_or_create(id=1, defaults={"key_digest": digest})
        if installation.key_digest != digest:
            if not may_change_key or live_heartbeats().exists():
                raise Conflict(
                    "This machine's secret key is not the installation's. Set HARVESTVIEW_SECRET_KEY to the key that "
                    f"the server uses, or copy its secret-key file into {settings.HOME}."
                )
            Installation.objects.update(key_digest=digest)
        _check_encryption_key(is_server=may_change_key)
        for function, period in PERIODIC.items():
            PeriodicTask.objects.update_or_create(
                name=f"harvestview.{function.__name__}",
                defaults={
                    "func": f"{function.__module__}.{function.__name__}",
                    "schedule_type": PeriodicTask.MINUTES,
                    "minutes": period.minutes,
                    "kwargs": repr({"q_options": {"timeout": period.timeout}}),
                },
            )
    with suppress(OperationalError):  # A periodic task does it too, and reports a failure.
        stamps.advance()
    found = stamps.survey()
    for alias in connections:
        if warning := found.warning(alias):
            logger.warning("%s %s", warning, stamps.remedy(alias))


def _check_encryption_key(*, is_server: bool) -> None:
    """A worker makes no key of its own. It can do without one for as long as no secret is stored."""
    if is_server:
        encryption.ensure_key()
        return
    encryption.check_key()
    if not encryption.current_key():
        logger.warning(
            "This machine has no encryption key, and will take no runs once a provider's key is saved in the pages. "
            "Set HARVESTVIEW_ENCRYPTION_KEY to the server's key, or copy its encryption-key file into %s.",
            settings.HOME,
        )
