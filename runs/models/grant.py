from django.db import models
from django.db.models import Q


class Grant(models.Model):
    """Someone's word that P1 or P2 work on one target is authorized."""

    series = models.CharField(max_length=36, default="", help_text="Whose runs it covers; blank for a single run.")
    target = models.TextField()
    activity = models.CharField(max_length=2, choices=[("P1", "P1"), ("P2", "P2")])
    note = models.TextField(default="")
    granted_by = models.TextField()
    granted_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)
    withdrawn_by = models.TextField(default="")
    withdrawn_at = models.DateTimeField(null=True)
    replaced = models.BooleanField(default=False, help_text="Whether it ended because one with other terms began.")
    # Comparing times would not tell, since a clock can be set back and machines disagree.
    newly_withdrawn = models.BooleanField(default=False, help_text="Withdrawn by hand since its series was last saved.")

    class Meta:
        indexes = [models.Index(fields=["series", "target"], name="grant_by_series")]
        constraints = [
            models.UniqueConstraint(
                fields=["series", "target"],
                condition=Q(withdrawn_at__isnull=True, series__gt=""),
                name="grant_one_current_per_target",
            )
        ]

    def __str__(self) -> str:
        return f"{self.activity} on {self.target}"
