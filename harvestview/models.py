from django.db import models


class Installation(models.Model):
    """The one row of facts that every machine of an installation must agree on."""

    key_digest = models.CharField(max_length=64, help_text="Tells secret keys apart without giving one away.")

    class Meta:
        default_permissions = ()
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="installation_is_one_row")]


class DatabaseSize(models.Model):
    """The bytes that a database had in use when it was first looked at on a day, in UTC."""

    database = models.CharField(max_length=20)
    day = models.DateField()
    vendor = models.CharField(max_length=20)
    used = models.BigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["database", "day"], name="database_size_one_a_day")]
