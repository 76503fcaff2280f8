"""Reading and locking providers' rows."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction

from runs.allowances import clock
from runs.allowances.models import SITE_PREFIX, Provider
from runs.allowances.pacing import Pacing
from runs.engine.config import Allowance, rates_of
from runs.engine.setting_values import setting_name

# Longer than the period of any site's allowance and any pause.
_SITE_KEPT_SECONDS = 2 * 86_400


def pacing_of(provider: Provider, rate: Allowance, now: float) -> Pacing:
    pacing = Pacing(provider, rate, now)
    # A site's rate differs from request to request, as its robots.txt has it.
    if not provider.name.startswith(SITE_PREFIX):
        name, config = setting_name(provider.name), settings.ENGINE
        figures = tuple(figure for each in rates_of(rate) for figure in (each.requests, float(each.seconds)))
        terms = (figures or None, config.urls.get(name), config.keys.get(name))
        pacing.adopt_settings(hashlib.sha256(ascii(terms).encode()).hexdigest()[:8])
    return pacing


def read(name: str, rate: Allowance) -> Pacing:
    """Takes no lock, so changes to it go nowhere."""
    return pacing_of(Provider.objects.filter(name=name).first() or Provider(name=name), rate, clock.now())


@contextmanager
def locked(name: str, rate: Allowance) -> Iterator[Pacing]:
    """Keeps every other worker from the provider's row, and saves it afterwards."""
    with transaction.atomic(using="runs", savepoint=False):
        provider, is_new = Provider.objects.select_for_update().get_or_create(name=name)
        now = provider.used_at = clock.now()
        yield pacing_of(provider, rate, now)
        provider.save()
        if is_new:
            idle = Provider.objects.filter(name__startswith=SITE_PREFIX, used_at__lt=now - _SITE_KEPT_SECONDS)
            Provider.objects.filter(name__in=idle.select_for_update(skip_locked=True).values("name")).delete()
