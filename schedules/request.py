"""What may be asked of a schedule. Pages, API, admin and commands all validate through these models."""

from typing import Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from harvestview.lib.bounded_json import refuse_wide_maps
from harvestview.lib.fields import Text
from harvestview.lib.messages import listed
from harvestview.lib.targets import InvalidTarget, normalise_target
from runs.authorization import Authorization, Target
from runs.engine.actions import finding_types
from runs.inventory.checks import Severity
from runs.request import RunOptions
from schedules.alerts.models import Channel
from schedules.recurrence import Timing

MAX_TARGETS = 10_000
_SAMPLE: dict[str, Any] = {
    "name": "Weekly",
    "targets": ["example.com"],
    "run": {"sources": ["crtsh"]},
    "timing": {"frequency": "weekly", "start_at": "2030-01-07T09:00:00+01:00", "timezone": "Europe/Berlin"},
}

AssetType: TypeAlias = Literal[tuple(finding_types())]  # type: ignore[valid-type]
SeverityName: TypeAlias = Literal[tuple(Severity.labels)]  # type: ignore[valid-type]


class ScheduledRun(RunOptions):
    target: Target | None = Field(default=None, description="Each of the schedule's targets takes its place.")


class AlertChoice(BaseModel):
    """Where a schedule's alerts go, and which changes and problems they cover."""

    model_config = ConfigDict(extra="forbid")

    channels: list[Text] = Field(default=[], max_length=50, description="Names of alert channels.")
    types: list[AssetType] = Field(
        default=sorted(name for name, each in finding_types().items() if each.alerts_by_default), fail_fast=True
    )
    sampled: bool = Field(default=False, description="Also what only a random sampler saw.")
    min_severity: SeverityName = Field(default="medium", description="Problems alert from this severity up.")

    @field_validator("channels", "types")
    @classmethod
    def _sort(cls, names: list[str]) -> list[str]:
        return sorted(set(names))

    @field_validator("channels")
    @classmethod
    def _exist(cls, names: list[str]) -> list[str]:
        if unknown := set(names).difference(Channel.objects.filter(name__in=names).values_list("name", flat=True)):
            raise ValueError(f"There is no alert channel named {listed(sorted(unknown))}")
        return names


class ScheduleRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [_SAMPLE]})

    name: Text = Field(min_length=1, max_length=120)
    targets: list[str] = Field(min_length=1, max_length=MAX_TARGETS)
    run: ScheduledRun
    timing: Timing
    enabled: bool = True
    overlap_policy: Literal["skip", "queue"] = "skip"
    authorization: Authorization | None = None
    alerts: AlertChoice = AlertChoice()

    _bound = model_validator(mode="before")(refuse_wide_maps)

    @field_validator("name", mode="before")
    @classmethod
    def _collapse_spaces(cls, name: Any) -> Any:
        return " ".join(name.split()) if isinstance(name, str) else name

    @field_validator("targets")
    @classmethod
    def _normalise(cls, entries: list[str]) -> list[str]:
        first_seen: dict[str, int] = {}
        problems = []
        for index, entry in enumerate(entries):
            try:
                earlier = first_seen.setdefault(normalise_target(entry), index)
                if earlier != index:
                    raise InvalidTarget(f"it is a duplicate of the entry at index {earlier}")
            except InvalidTarget as error:
                problems.append(f"{entry[:260]!r} at index {index} ({error})")
        if problems:
            raise ValueError(f"These are not usable targets: {listed(problems, 1000)}")
        return list(first_seen)

    @model_validator(mode="after")
    def _check_targets(self) -> Self:
        self.run.check_targets(self.targets, self.authorization)
        if given := self.authorization:
            # Whoever takes a target out of a reply and sends it back has left it out, whatever else still names it.
            self.authorization = given.model_copy(update={"targets": sorted({*given.targets} & {*self.targets})})
        return self
