"""Everything here but `TargetCheckpoint` can be made again by `harvestview rebuild`."""

from datetime import datetime
from typing import Any

from django.db import models

from harvestview.lib.fields import CodePointText
from runs.inventory import latest
from runs.inventory.checks import CHECKS, Check, Severity
from runs.inventory.liveness import Liveness, oldest_check
from runs.inventory.state import Arrival, Dns, Kind, KnownAsset, Sighting, State
from runs.triage.models import Verdict


class Target(models.Model):
    """Where one target's inventory stands."""

    name = CodePointText(primary_key=True)
    version = models.IntegerField(default=0, help_text="Goes up with every write, so that two writers cannot mix.")
    position = models.IntegerField(default=0, help_text="The last `Run.inventory_position` given out.")
    producers = models.JSONField(default=dict, help_text="A `state.ProducerState` for each source and action.")
    itself = models.JSONField(default=dict, help_text="A `state.TargetState`.")
    pairs = models.TextField(default="", help_text="Each pair of characters in its assets, for short searches.")
    progress = models.JSONField(default=dict, help_text="How far a run has got that is being taken in by slices.")
    memory = models.JSONField(default=dict, help_text="A `problems.Memory`.")
    latest_at = models.DateTimeField(null=True, help_text="What its assets' times of `as_of` stand for.")
    repeat = models.JSONField(null=True, help_text="A `repeats.Repeat`.")

    # A summary for lists. Read the counts, which leave out what is gone, through `liveness.counts`.
    hostnames_live = models.IntegerField(default=0)
    hostnames_wildcard = models.IntegerField(default=0)
    hostnames_dangling = models.IntegerField(default=0)
    hostnames_dead = models.IntegerField(default=0)
    hostnames_unchecked = models.IntegerField(default=0)
    resolved_at = models.BigIntegerField(null=True, help_text="The latest `Asset.checked_at` among those.")
    complete_at = models.DateTimeField(null=True, help_text="The end of the last run that left nothing unanswered.")
    answered_at = models.DateTimeField(null=True, help_text="The end of the last run in which a source answered.")

    class Meta:
        default_permissions = ()

    @property
    def web(self) -> dict[str, Any] | None:
        """As `Asset.web`, of the target itself."""
        return self.itself.get("web")  # type: ignore[no-any-return]

    @property
    def shodan(self) -> dict[str, Any] | None:
        """As `Asset.shodan`, of the target itself."""
        return self.itself.get("shodan")  # type: ignore[no-any-return]

    @property
    def registration(self) -> dict[str, Any] | None:
        """The details of its latest finding of that type."""
        return self.itself.get("registration")  # type: ignore[no-any-return]


class _UpToDate(models.Manager["Asset"]):
    def get_queryset(self) -> models.QuerySet["Asset"]:
        of_target = Target.objects.filter(name=models.OuterRef("target")).values("latest_at")
        return super().get_queryset().annotate(latest_at=models.Subquery(of_target))  # type: ignore[no-redef]


class Asset(models.Model):
    """An instance has its true times. In `values`, filters and ordering they are as stored: see `latest`."""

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
    web = models.JSONField(null=True, help_text="The details of a hostname's latest `site` finding, and `checked_at`.")
    shodan = models.JSONField(null=True, help_text="What Shodan lists at its addresses, and `checked_at`.")
    # As its last good check left it, however long ago. See `current_liveness`, and `liveness.matches` for queries.
    liveness = models.CharField(max_length=9, choices=Liveness, default="", help_text="Empty unless it is a hostname.")
    checked_at = models.BigIntegerField(null=True, help_text="The time of that check, in seconds.")
    in_zone = models.BooleanField(null=True, help_text="Whether the target's zone accounts for a hostname.")
    review = models.CharField(max_length=11, choices=Verdict, null=True, help_text="See `reviews`.")  # noqa: DJ001
    as_of = models.BigIntegerField(null=True, help_text="Its times in this second stand for `Target.latest_at`.")

    objects = _UpToDate()
    stored = models.Manager["Asset"]()

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["type", "target", "state"], name="asset_by_type"),
            models.Index(fields=["state", "target", "type"], name="asset_by_state"),
            models.Index(fields=["liveness", "target", "value"], name="asset_by_liveness"),
            models.Index(
                fields=["review", "target", "type", "value"],
                condition=models.Q(review__isnull=False),
                name="asset_by_review",
            ),
        ]
        constraints = [models.UniqueConstraint(fields=["target", "type", "value"], name="asset_one_per_value")]

    def _move_times(self, moment: datetime | None) -> None:
        sightings = {name: Sighting(*sighting) for name, sighting in self.sightings.items()}
        stored = KnownAsset(self.state, self.first_seen, self.last_seen, sightings, web=self.web, shodan=self.shodan)
        known = latest.moved(stored._replace(dns=self.dns and Dns(**self.dns)), self.as_of, moment)
        self.last_seen, self.web, self.shodan = known.last_seen, known.web, known.shodan
        self.sightings = {name: list(sighting) for name, sighting in known.sightings.items()}
        if known.dns and known.dns.at != self.dns["at"]:
            self.checked_at = self.dns["at"] = known.dns.at
        self.as_of = latest.as_of(known, moment)

    # Django assigns the annotation of `objects` when it has made the instance.
    latest_at = property(fset=_move_times)

    @property
    def sources(self) -> list[str]:
        return sorted(self.sightings)

    @property
    def current_liveness(self) -> str:
        return Liveness.UNCHECKED.value if self.checked_at and self.checked_at < oldest_check() else self.liveness

    @property
    def addresses(self) -> list[str]:
        """Those of its latest good check. `dns` also remembers the last ones of a dead name."""
        return list(self.dns["addresses"]) if self.dns and self.dns["status"] == "resolved" else []

    @property
    def cname(self) -> list[str]:
        """The chain of its latest good check."""
        return list(self.dns["cname"]) if self.dns and self.dns["status"] == "resolved" else []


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


class Problem(models.Model):
    """One subject that fails a check, or did. The same row opens again if it fails again."""

    id = models.UUIDField(primary_key=True, help_text="Made from its target, check and subject.")
    target = CodePointText()
    # Django keeps the name `check` for a method of every model.
    check_name = models.CharField("check", max_length=40)
    subject = CodePointText(help_text="A hostname, a wildcard such as *.example.com, the target or its domain.")
    severity = models.SmallIntegerField(choices=Severity)
    evidence = models.TextField(help_text="From the latest run in which it failed the check.")
    basis = models.CharField(max_length=20, default="", help_text="A `Fails.basis`.")
    opened_at = models.DateTimeField(help_text="When it last opened.")
    last_seen = models.DateTimeField()
    resolved_at = models.DateTimeField(null=True)
    replaced_by = models.CharField(
        max_length=40,
        default="",
        help_text="If it ended without being fixed: the check whose problem stands in for it.",
    )
    run_id = models.UUIDField(help_text="The latest run that saw it, or the one that resolved it.")
    position = models.IntegerField(help_text="That of the run in which it last opened, worsened or was fixed.")

    class Meta:
        default_permissions = ()
        indexes = [
            # In the order of the list, and with all that it takes to tell whether one is accepted.
            models.Index(
                fields=["severity", "-opened_at", "subject", "id", "check_name", "target"],
                condition=models.Q(resolved_at=None),
                name="problem_open",
            ),
            models.Index(fields=["target", "position"], name="problem_by_position"),
            models.Index(fields=["check_name", "resolved_at"], name="problem_by_check"),
        ]

    def __str__(self) -> str:
        return f"{self.check_name} of {self.subject}"

    @property
    def declaration(self) -> Check:
        return CHECKS[self.check_name]


class ProblemEvent(models.Model):
    """A step in a problem's history. They are in order by `position`."""

    class Kind(models.TextChoices):
        OPENED = "opened"
        WORSENED = "worsened"
        RESOLVED = "resolved"
        REPLACED = "replaced"

    problem = models.ForeignKey(Problem, models.DO_NOTHING, db_constraint=False, related_name="events")
    target = CodePointText()
    run_id = models.UUIDField()
    at = models.DateTimeField()
    position = models.IntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    severity = models.SmallIntegerField(choices=Severity)
    evidence = models.TextField(help_text="What that run saw. For a resolution, it is what shows the fix.")

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(fields=["target", "position"], name="problem_event_by_position"),
            models.Index(fields=["kind", "at"], name="problem_event_by_age"),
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
