from django.conf import settings
from django.db import models
from django.dispatch import receiver
from django.utils import timezone

from harvestview.lib.audit import Actor, operation_performed
from harvestview.lib.text import storable_data


class ApiKey(models.Model):
    """Acts as its user. The key itself is never stored."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_keys")
    name = models.CharField(max_length=60)
    prefix = models.CharField("starts with", max_length=12)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField("created", default=timezone.now)
    last_used_at = models.DateTimeField("last used", null=True)
    revoked_at = models.DateTimeField("revoked", null=True)

    class Meta:
        verbose_name = "API key"
        constraints = [
            models.UniqueConstraint(
                fields=["user", "name"], condition=models.Q(revoked_at=None), name="one_live_key_per_name"
            )
        ]

    def __str__(self) -> str:
        return self.name


class AuditEntry(models.Model):
    """Holds names and no references, so that it outlives what it describes."""

    at = models.DateTimeField(default=timezone.now)
    actor = models.TextField()
    door = models.TextField()
    action = models.TextField(db_index=True)
    kind = models.TextField()
    identifier = models.TextField()
    name = models.TextField()
    detail = models.TextField()

    class Meta:
        verbose_name_plural = "audit entries"
        default_permissions = ["view"]


@receiver(operation_performed)
def _record(*, actor: Actor, action: str, kind: str, identifier: str, name: str, detail: str, **_: object) -> None:
    typed = storable_data({"actor": actor.name, "identifier": identifier, "name": name, "detail": detail})
    AuditEntry.objects.create(door=actor.door, action=action, kind=kind, **typed)
