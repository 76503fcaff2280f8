"""The one-time link that makes the first administrator."""

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.crypto import salted_hmac


def first_account_token() -> str | None:
    """None once there is an account. It comes from the secret key, so every process has the same one."""
    if User.objects.exists():
        return None
    return salted_hmac("harvestview.access.setup", "first account", algorithm="sha256").hexdigest()[:32]


def first_account_path() -> str | None:
    token = first_account_token()
    return reverse("access:first-account", args=[token]) if token else None
