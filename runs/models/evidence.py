import hashlib

from django.db import models

from harvestview.lib.fields import CodePointText
from runs.engine.messages import Producer
from runs.engine.stop import NOTHING_TO_ASK
from runs.models.run import Run


class Execution(models.Model):
    """How one source or action went. The row is made when the run starts, so no crash can leave it out."""

    class Kind(models.TextChoices):
        SOURCE = "source"
        ACTION = "action"

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        COMPLETED = "completed"
        PARTIAL = "partial"
        RATE_LIMITED = "rate-limited"
        FAILED = "failed"
        SKIPPED = "skipped"

    UNFINISHED = (Status.WAITING, Status.RUNNING)
    # Two groups of stop reasons. Any other is a failure of the source, or of the target's site or DNS.
    ANSWERED = ("", "no-results", "not-listed", "result-limit", "page-limit")
    OUR_OWN_DOING = ("allowance", "cancelled", "interrupted", *sorted(NOTHING_TO_ASK - {"not-listed"}))
    RUN_ENDED = ("cancelled", "interrupted", "runtime-limit")

    run = models.ForeignKey(Run, models.CASCADE, db_index=False, related_name="executions")
    position = models.IntegerField()
    kind = models.CharField(max_length=6, choices=Kind)
    name = models.TextField()
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    started_at = models.DateTimeField(null=True)
    duration_ms = models.FloatField(default=0)
    result_count = models.IntegerField(default=0)
    stop_reason = models.TextField(default="")
    error_type = models.TextField(default="")
    detail = models.TextField(default="", help_text="What happened, in a sentence for the operator.")
    rejected = models.JSONField(default=dict, help_text="Values that were turned down, counted by reason.")
    retry_at = models.DateTimeField(null=True, help_text="When the provider is worth asking again.")
    read_since = models.DateTimeField(null=True, help_text="If it reads on from earlier tries, when the first began.")
    # As they were declared at the time, so that a later declaration does not rewrite history.
    witness_of = models.JSONField(default=list, help_text="The types of finding to whose absence it can testify.")
    sampler = models.BooleanField(default=False, help_text="It answers with a random part of what it holds.")

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["run", "kind", "name"], name="execution_one_per_producer")]

    @property
    def is_finished(self) -> bool:
        return self.status not in self.UNFINISHED

    @property
    def outcome(self) -> str:
        """Its status for people. Evidence calls `failed` whatever the end of its run left without findings."""
        if self.status != self.Status.FAILED or self.stop_reason not in self.RUN_ENDED:
            return self.status
        # An imported execution has only its duration to show that it began.
        if not (self.started_at or self.duration_ms):
            return "not started"
        return "cancelled" if self.stop_reason == "cancelled" else self.status

    @property
    def producer(self) -> Producer:
        return Producer(self.kind, self.name)  # type: ignore[arg-type]


class FindingFields(models.Model):
    type = CodePointText()
    value = CodePointText()
    sources = models.JSONField(default=list)
    actions = models.JSONField(default=list)
    details = models.JSONField(null=True)
    dated = models.DateTimeField(null=True, help_text="The earliest time at which a provider says that it existed.")
    # Our own actions keep here the keys that theHarvester's format has beside `details`, such as `observations`.
    imported_fields = models.JSONField(null=True, help_text="Whatever else an imported finding carried.")

    class Meta:
        abstract = True


class Finding(FindingFields):
    """A database view of the tables in `storage`. Its ID changes when the run is compacted, and has no index."""

    run = models.ForeignKey(Run, models.DO_NOTHING, related_name="findings")

    class Meta:
        managed = False
        select_on_save = True
        ordering = ["type", "value"]

    @property
    def anchor(self) -> str:
        return _anchor(f"{self.type} {self.value}")


class ResolutionFields(models.Model):
    class Status(models.TextChoices):
        RESOLVED = "resolved"
        NXDOMAIN = "nxdomain"
        NO_DATA = "no-data"
        ERROR = "error"

    name = CodePointText()
    status = models.CharField(max_length=8, choices=Status)
    a = models.JSONField(default=list)
    aaaa = models.JSONField(default=list)
    cname = models.JSONField(default=list)
    wildcard = models.BooleanField(default=False)
    dangling = models.BooleanField(default=False, help_text="Its CNAME points at nothing.")
    records = models.JSONField(null=True, help_text="More that DNS said, such as the target's MX records.")

    class Meta:
        abstract = True


class Resolution(ResolutionFields):
    """What DNS said about one name in one run. `error` says nothing either way. It is a view, as `Finding` is."""

    run = models.ForeignKey(Run, models.DO_NOTHING, related_name="resolutions")

    class Meta:
        managed = False
        select_on_save = True

    @property
    def anchor(self) -> str:
        return _anchor(self.name)


def _anchor(key: str) -> str:
    """Names a row in a page, whatever its ID is at the time."""
    return hashlib.sha256(key.encode()).hexdigest()[:12]


class Checkpoint(models.Model):
    """A finished piece of an action's work, from which a retry carries on."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="checkpoints")
    action = models.TextField()
    data = models.JSONField()

    class Meta:
        ordering = ["id"]


class PageSnapshot(models.Model):
    """The latest HTML of a page on which a recipe worked, or broke. Only ever shown as text."""

    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="page_snapshots")
    target = models.TextField()
    recipe = models.TextField()
    url = models.TextField()
    # A URL can be too long for a PostgreSQL index.
    url_digest = models.CharField(max_length=32)
    worked = models.BooleanField()
    html = models.TextField()
    captured_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["target", "recipe", "url_digest", "worked"], name="snapshot_latest_only")
        ]


class Screenshot(models.Model):
    """Kept in the database, where every machine of an installation can reach it."""

    run = models.ForeignKey(Run, models.CASCADE, db_index=False, related_name="screenshots")
    hostname = CodePointText()
    url = models.TextField()
    size = models.IntegerField()
    sha256 = models.CharField(max_length=64)
    taken_at = models.DateTimeField()
    png = models.BinaryField()

    class Meta:
        ordering = ["hostname"]
        constraints = [models.UniqueConstraint(fields=["run", "hostname"], name="screenshot_one_per_host")]

    @property
    def filename(self) -> str:
        return f"{self.hostname}.png"


class RecipeFailure(models.Model):
    """A recipe whose latest try on a target went wrong. The row goes when the recipe works again."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="recipe_failures")
    series = models.CharField(max_length=36, db_index=True)
    target = CodePointText()
    recipe = CodePointText()
    cause = models.TextField()
    detail = models.TextField()
    since = models.DateTimeField()
    last_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["target", "recipe"], name="recipe_failure_latest_only")]


class RegistryAnswer(models.Model):
    """The latest answer about a registrable domain, or IANA's list of registries, whichever run asked for it."""

    name = CodePointText(primary_key=True)
    data = models.JSONField()
    stored_at = models.DateTimeField()
