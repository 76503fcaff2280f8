"""Schedules as a file holds them: writing their definitions, and working out what a file would change."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from pydantic import ValidationError

from harvestview.lib.audit import Actor
from harvestview.lib.cli.command import explain
from harvestview.lib.errors import BadFile, Invalid, problems_of
from harvestview.lib.web.api import utc
from runs.authorization import current_authorizations
from runs.engine.sources import why_left_out
from runs.management.arguments import lacks_authorization
from runs.request import RunOptions, shown_options
from schedules import operations
from schedules.api.schemas import ScheduleReply
from schedules.files.documents import read_documents
from schedules.models import Schedule
from schedules.request import AlertChoice, ScheduleRequest

Definition = dict[str, Any]

_MOST_SCHEDULES = 10_000
# What a reply of the API says about a schedule beyond its definition.
_STATE = ScheduleReply.model_fields.keys() - ScheduleRequest.model_fields.keys()
_RUN_DEFAULTS = {name: field.default for name, field in RunOptions.model_fields.items() if name != "deadline_seconds"}


def read_definitions(data: bytes, filename: str) -> list[Definition]:
    """From a list of schedules, a single one, or a list under the key `schedules`."""
    documents = read_documents(data, filename)
    if not documents:
        raise BadFile(f"{filename} is empty.")
    definitions = []
    for document in documents:
        if isinstance(document, dict) and document.keys() == {"schedules"}:
            document = document["schedules"]
        definitions += document if isinstance(document, list) else [document]
    if len(definitions) > _MOST_SCHEDULES:
        raise BadFile(f"{filename} has more than the limit of {_MOST_SCHEDULES:,} schedules. Split it.")
    for number, definition in enumerate(definitions, 1):
        if not isinstance(definition, dict):
            raise BadFile(f"{filename}: entry {number} is not a schedule. `harvestview schedules export` shows some.")
    return definitions


def export(schedules: Sequence[Schedule]) -> list[Definition]:
    """Without state, and without most defaults, so that a file changes only when a definition does."""
    authorizations = current_authorizations(schedule.series for schedule in schedules)
    return [_exported(schedule, authorizations.get(schedule.series)) for schedule in schedules]


def _exported(schedule: Schedule, authorization: dict[str, Any] | None) -> Definition:
    revision = schedule.revision
    options = shown_options(revision.run)
    definition = {
        "schedule_id": str(schedule.id),
        "name": schedule.name,
        "enabled": schedule.enabled,
        "overlap_policy": revision.overlap_policy,
        # PostgreSQL gives keys back in an order of its own.
        "timing": {name: value for name, value in sorted(revision.timing.items()) if value},
        "run": {name: value for name, value in sorted(options.items()) if value != _RUN_DEFAULTS.get(name, ...)},
        "targets": revision.targets,
    }
    if revision.alerts != AlertChoice().model_dump():
        definition["alerts"] = dict(sorted(revision.alerts.items()))
    if authorization:
        expires_at = authorization["expires_at"]
        definition["authorization"] = authorization | {"expires_at": expires_at and utc(expires_at)}
    return definition


def without_state(definition: Definition) -> Definition:
    return {name: value for name, value in definition.items() if name not in _STATE}


def drop_unsupported(definition: Definition) -> dict[str, str]:
    """Takes out the sources that are left out on purpose, and gives the reason for each. A misspelt one stays."""
    match definition:
        case {"run": {"sources": list(names)}}:
            dropped = {name: why for name in names if isinstance(name, str) and (why := why_left_out(name))}
            # A new map, because in YAML several schedules may share one.
            definition["run"] = definition["run"] | {"sources": [name for name in names if str(name) not in dropped]}
            return dropped
    return {}


@dataclass
class Step:
    """What one definition asks for. Without a request, nothing."""

    name: str
    schedule: Schedule | None
    request: ScheduleRequest | None = None
    differences: Sequence[str] = ()
    schedule_id: UUID | None = None
    note: str = ""

    @property
    def verb(self) -> str:
        if self.request is None:
            return "unchanged"
        if self.schedule is None:
            return "create"
        if list(self.differences) == ["enabled"]:
            return "resume" if self.request.enabled else "pause"
        return "replace"

    def perform(self, actor: Actor) -> None:
        if self.request is None:
            return
        if self.schedule is None:
            operations.create_schedule(self.request, actor, schedule_id=self.schedule_id)
        elif self.verb == "pause":
            operations.pause_schedule(self.schedule.id, actor)
        elif self.verb == "resume":
            operations.resume_schedule(self.schedule.id, actor)
        else:
            planned_from = self.schedule.revision.number
            operations.replace_schedule(self.schedule.id, self.request, actor, expected_revision=planned_from)


def plan(definitions: Sequence[Definition], terms: Mapping[str, Any] | None = None) -> tuple[list[Step], list[str]]:
    """The steps, and what is wrong with any definition. `terms` authorize those that need it and have none."""
    matcher = _Matcher(definitions)
    steps, problems = [], []
    for number, definition in enumerate(definitions, 1):
        try:
            steps.append(_step(definition, matcher.find(definition), terms))
        except (ValidationError, Invalid) as error:
            reason = explain(error) if isinstance(error, ValidationError) else error
            if isinstance(error, ValidationError) and any(e["type"] == "left_out_source" for e in problems_of(error)):
                reason = f"{str(reason).rstrip('.')}. To do without such sources, add --drop-unsupported."
            problems.append(f"{label(number, definition)}: {reason}")
    return steps, problems


def label(number: int, definition: Definition) -> str:
    return f"Schedule {number} ({_name(definition)[:120] or 'no name'})"


def _step(definition: Definition, schedule: Schedule | None, terms: Mapping[str, Any] | None) -> Step:
    fields, note = without_state(definition), ""
    authorization = current_authorizations([schedule.series]).get(schedule.series) if schedule else None
    # Before validating, because an authorization that has run out since the export would not pass.
    if schedule and fields == without_state(_exported(schedule, authorization)):
        return Step(schedule.name, schedule)
    request = _validated(fields, terms)
    if request.timing.frequency == "once" and definition.get("last_run_at") and not definition.get("next_run_at"):
        # It has fired where the file came from, and must not fire again here.
        request.enabled = schedule.enabled if schedule else False
        note = "" if schedule else "paused, because it has already run once"
    options = operations.options_to_store(request, schedule.revision if schedule else None)
    if schedule is None:
        return Step(request.name, None, request, schedule_id=_id(definition), note=note)
    revision, granted = schedule.revision, request.authorization
    pairs = {
        "name": (request.name, schedule.name),
        "targets": (request.targets, revision.targets),
        "run": (options, revision.run),
        "timing": (request.timing, revision.recurrence),
        "enabled": (request.enabled, schedule.enabled),
        "overlap_policy": (request.overlap_policy, revision.overlap_policy),
        "alerts": (request.alerts.model_dump(), revision.alerts),
        "authorization": (granted.model_dump() if granted and granted.targets else None, authorization),
    }
    differences = [name for name, (wanted, present) in pairs.items() if wanted != present]
    return Step(request.name, schedule, request if differences else None, differences)


def _validated(fields: Definition, terms: Mapping[str, Any] | None) -> ScheduleRequest:
    try:
        return ScheduleRequest.model_validate(fields)
    except ValidationError as error:
        if not (terms and lacks_authorization(error)):
            raise
        if fields.get("authorization"):
            raise Invalid("Its own authorization does not cover all of its work. Extend it, or remove it.") from None
    return ScheduleRequest.model_validate(fields | {"authorization": {**terms, "targets": fields["targets"]}})


class _Matcher:
    """Finds the stored schedule that a definition is about: by its ID or, failing that, by its name."""

    def __init__(self, definitions: Sequence[Definition]) -> None:
        names = dict(Schedule.objects.values_list("id", "name"))
        self._stored = set(names)
        self._ids = Counter(map(_id, definitions))
        self._names = Counter(_name(each) for each in definitions if _id(each) not in names)
        self._unclaimed: dict[str, list[UUID]] = defaultdict(list)
        for schedule_id in names.keys() - self._ids.keys():
            self._unclaimed[names[schedule_id]].append(schedule_id)

    def find(self, definition: Definition) -> Schedule | None:
        schedule_id, name = _id(definition), _name(definition)
        if definition.get("schedule_id") and not schedule_id:
            raise Invalid("Its schedule_id is not a UUID. Correct it, or remove it.")
        if schedule_id and self._ids[schedule_id] > 1:
            raise Invalid("Its schedule_id is in the file twice. Remove it from the copy.")
        if schedule_id and schedule_id in self._stored:
            return operations.get_schedule(schedule_id)
        namesakes = self._unclaimed[name]
        if len(namesakes) <= 1 and (self._names[name] == 1 or not name):
            return operations.get_schedule(namesakes[0]) if namesakes else None
        if schedule_id:
            return None
        raise Invalid("Several schedules have this name. Give each a name of its own, or its schedule_id.")


def _id(definition: Definition) -> UUID | None:
    try:
        return UUID(str(definition.get("schedule_id")))
    except ValueError:
        return None


def _name(definition: Definition) -> str:
    return " ".join(str(definition.get("name") or "").split())
