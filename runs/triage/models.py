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


class Profile(models.Model):
    """What people have said about a target. A target needs none, and one that nothing else knows exists through it."""

    target = CodePointText(primary_key=True)
    owner = models.TextField(default="")
    note = models.TextField(default="")
    archived = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["target"], condition=models.Q(archived=True), name="profile_archived")]

    def __str__(self) -> str:
        return str(self.target)


class Tag(models.Model):
    target = CodePointText()
    name = CodePointText()

    class Meta:
        indexes = [models.Index(fields=["name", "target"], name="tag_by_name")]
        constraints = [models.UniqueConstraint(fields=["target", "name"], name="tag_once_per_target")]

    def __str__(self) -> str:
        return f"{self.name} on {self.target}"


class Mute(models.Model):
    """A pattern whose changes nobody wants to hear of. Once it has ended, it still covers those from before."""

    pattern = models.TextField()
    target = CodePointText(default="", help_text="Empty for every target.")
    note = models.TextField(default="")
    until = models.DateTimeField(null=True)
    created_by = models.TextField()
    created_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pattern", "target"], name="mute_one_per_pattern")]

    def __str__(self) -> str:
        return f"{self.pattern} in {self.target}" if self.target else self.pattern


class Verdict(models.TextChoices):
    UNREVIEWED = "unreviewed", "unreviewed"
    INVESTIGATE = "investigate", "to investigate"
    EXPECTED = "expected", "expected"


class Review(models.Model):
    """One person's verdict on an asset. The latest counts, and the earlier ones stay for the asset's timeline."""

    target = CodePointText()
    type = CodePointText()
    value = CodePointText()
    verdict = models.CharField(max_length=11, choices=Verdict)
    note = models.TextField(default="")
    reviewed_by = models.TextField()
    reviewed_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["target", "type", "value"], name="review_by_asset")]

    def __str__(self) -> str:
        return f"Review of {self.value}"
