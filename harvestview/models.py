from django.db import models


class Installation(models.Model):
    """The one row of facts that every machine of an installation must agree on."""

    key_digest = models.CharField(max_length=64, help_text="Tells secret keys apart without giving one away.")

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="installation_is_one_row")]
