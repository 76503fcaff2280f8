"""Everything here but `TargetCheckpoint` can be made again by `harvestview rebuild`."""

from django.db import models

from harvestview.lib.fields import CodePointText
from runs.inventory.state import Arrival, Kind, State


class Target(models.Model):
    """Where one target's inventory stands."""

    name = CodePointText(primary_key=True)
    version = models.IntegerField(default=0, help_text="Goes up with every write, so that two writers cannot mix.")
    position = models.IntegerField(default=0, help_text="The last `Run.inventory_position` given out.")
    producers = models.JSONField(default=dict, help_text="A `state.ProducerState` for each source and action.")
    itself = models.JSONField(default=dict, help_text="A `state.TargetState`.")
    pairs = models.TextField(default="", help_text="Each pair of characters in its assets, for short searches.")
    progress = models.JSONField(default=dict, help_text="How far a run has got that is being taken in by slices.")

    class Meta:
        default_permissions = ()


class Asset(models.Model):
    target = CodePointText()
    type = CodePointText()
    value = CodePointText()
    search_text = CodePointText()
    state = models.CharField(max_length=11, choices=[(state.value, state.value) for state in State])
    first_seen = models.DateTimeField()
    last_seen = models.DateTimeField()
    sightings = models.JSONField(help_text="A `state.Sighting` for each source and action that has reported it.")
    details = models.JSONField(null=True, help_text="A record's `url` and `fields`.")
    dns = models.JSONField(null=True, help_text="A `state.Dns`.")
    arrival = models.CharField(max_length=8, choices=[(each.value, each.value) for each in Arrival], default="baseline")
    dated = models.BigIntegerField(null=True, help_text="While it is late: its earliest date, in seconds.")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["type", "target", "state"], name="asset_by_type"),
            models.Index(fields=["state", "target", "type"], name="asset_by_state"),
        ]
        constraints = [models.UniqueConstraint(fields=["target", "type", "value"], name="asset_one_per_value")]

    @property
    def sources(self) -> list[str]:
        return sorted(self.sightings)


class OfRun(models.Model):
    """What a run left in the inventory. It outlives the run, so it names it without a foreign key."""

    target = CodePointText()
    run_id = models.UUIDField()
    batch = models.CharField(max_length=36, default="")
    series = models.CharField(max_length=36, default="")
    at = models.DateTimeField(help_text="When the run ended.")

    class Meta:
        abstract = True


class Change(OfRun):
    """Its ID may differ after a rebuild. To remember what has been announced, remember its `position`.

    A large run's changes are stored in slices, so they are all there only once `Target.position` has reached theirs.
    """

    kind = models.CharField(max_length=8, choices=[(kind.value, kind.value) for kind in Kind])
    type = CodePointText()
    value = CodePointText()
    reason = models.TextField()
    sampled = models.BooleanField(default=False, help_text="Only a random sampler saw it.")
    # Each has `fields`: a record's, or what DNS said of a hostname.
    old = models.JSONField(null=True)
    new = models.JSONField(null=True)
    live = models.BooleanField(default=False, help_text="The hostname resolved in that run, and not by a wildcard.")
    position = models.IntegerField(default=0, help_text="Its run's `inventory_position`; 0 if 1.0.0 pruned the run.")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["at", "id"], name="change_by_age"),
            models.Index(fields=["target", "at"], name="change_by_target"),
            models.Index(fields=["target", "position"], name="change_by_position"),
            models.Index(fields=["series", "at", "kind", "type"], name="change_by_series"),
            models.Index(fields=["batch", "at"], name="change_by_batch"),
            models.Index(fields=["run_id"], name="change_by_run"),
            models.Index(fields=["kind", "at", "type"], name="change_by_kind"),
            models.Index(fields=["type", "at", "kind"], name="change_by_type"),
        ]


class Tally(OfRun):
    """A run's changes by kind, and its target's assets by state afterwards. A quiet run has none."""

    quarter_hour = models.IntegerField(help_text="Since the epoch. Every time zone's days are made of these.")
    new = models.IntegerField()
    changed = models.IntegerField()
    gone = models.IntegerField()
    returned = models.IntegerField()
    assets_present = models.IntegerField()
    assets_unconfirmed = models.IntegerField()
    assets_gone = models.IntegerField()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["target", "at"], name="tally_by_target"),
            models.Index(fields=["run_id"], name="tally_by_run"),
            models.Index(fields=["batch", "new", "changed", "gone", "returned"], name="tally_by_batch"),
            models.Index(fields=["quarter_hour", "new", "changed", "gone", "returned"], name="tally_by_time"),
        ]


class TargetCheckpoint(models.Model):
    """A target's inventory as its runs up to `position` left it. Those are never replayed.

    Some of them have been pruned, or were taken in under an earlier rule.
    """

    target = CodePointText(primary_key=True)
    version = models.SmallIntegerField(help_text="Of the format of `data`.")
    position = models.IntegerField()
    data = models.BinaryField()

    class Meta:
        default_permissions = ()
