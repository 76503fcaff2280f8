"""The tables behind the views `Finding` and `Resolution`. Read through those. `runs.compaction` moves the rows."""

from django.db import models

from harvestview.lib.fields import CodePointText
from runs.models.evidence import FindingFields, ResolutionFields
from runs.models.run import Run


class PlainFinding(FindingFields):
    """As a run writes it, and as it stays until the run is compacted."""

    run = models.ForeignKey(Run, models.CASCADE, db_index=False, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["run", "type", "value"], name="finding_one_per_value")]


class PlainResolution(ResolutionFields):
    run = models.ForeignKey(Run, models.CASCADE, db_index=False, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["run", "name"], name="resolution_one_per_name")]


class RunGroup(models.Model):
    """Compacted runs of one target that are likely to be alike. They are numbered from 1, and share their rows."""

    target = CodePointText()
    likeness = models.CharField(max_length=32, help_text="A digest of what its runs asked, and of who answered.")
    version = models.IntegerField(default=0, help_text="Goes up with every write, so that two writers cannot mix.")
    last_number = models.IntegerField(default=0)
    run_count = models.IntegerField(default=0, help_text="If it has fewer runs than this, some rows may be unused.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["target", "likeness"], name="run_group_by_target")]


class CompactedRun(models.Model):
    """Once this row exists, the views give the run's shared rows and not its plain ones.

    These are not columns of `Run`, because SQLite cannot alter a table that a view names.
    """

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="compacted")
    group = models.ForeignKey(RunGroup, models.PROTECT, db_index=False, related_name="runs")
    number = models.IntegerField()
    is_done = models.BooleanField(default=False, help_text="Its plain rows have been deleted.")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["group", "number"], name="compacted_run_one_per_number")]


class Shared(models.Model):
    """A row that belongs to each run of the group from `first_number` to `last_number`."""

    group = models.ForeignKey(RunGroup, models.DO_NOTHING, db_index=False, related_name="+")
    first_number = models.IntegerField()
    last_number = models.IntegerField(null=True, help_text="Null while the group's latest run has it.")

    class Meta:
        abstract = True


class SharedFinding(Shared, FindingFields):
    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["group", "type", "value"], name="shared_finding_by_value")]


class SharedResolution(Shared, ResolutionFields):
    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["group", "name"], name="shared_resolution_by_name")]
