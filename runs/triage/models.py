from django.db import models

from harvestview.lib.fields import CodePointText


class Acceptance(models.Model):
    """Someone's word that a problem needs no fixing. The row outlives its force: see `runs.triage.states`."""

    target = CodePointText()
    check_name = models.CharField("check", max_length=40)
    subject = CodePointText()
    severity = models.SmallIntegerField(help_text="The problem's, when it was accepted.")
    note = models.TextField()
    until = models.DateTimeField(null=True)
    accepted_by = models.TextField()
    accepted_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["target", "check_name", "subject"], name="acceptance_one_per_problem")
        ]
