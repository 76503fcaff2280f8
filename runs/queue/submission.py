"""Putting runs in the queue."""

import hashlib
import json
import secrets
import struct
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import Max, Min
from django.utils import timezone

from harvestview.lib.bulk import chunks, insert_rows
from harvestview.lib.encryption import keyed_digest
from runs import events, signals
from runs.engine import actions
from runs.models import Priority, Run, RunTemplate, Status
from runs.models.options import lacks_secrets, secrets_in
from runs.queue import tries
from runs.request import RunOptions, recipes_for


class PlannedRun(NamedTuple):
    id: UUID
    target: str
    template: str
    grant: int | None = None
    retry_of: UUID | None = None


class Batch(NamedTuple):
    """Runs that are to be executed in this order."""

    runs: Sequence[PlannedRun]
    priority: str
    series: str = ""
    label: str = ""

    @property
    def level(self) -> int:
        return Priority[self.priority.upper()].value


def new_run_ids(count: int) -> list[UUID]:
    """Random IDs, except that their first eight digits count up from a random start.

    So a batch lands in one part of each index, where wholly random IDs would each dirty a page of a large one.
    With 50,000 to 100,000 runs stored, queueing 10,000 more takes a fifth less processor time and writes half as much.
    """
    start = secrets.randbelow(2**32 - count)
    tails = struct.iter_unpack("12s", secrets.token_bytes(12 * count))
    return [UUID(bytes=head.to_bytes(4) + tail, version=4) for head, (tail,) in enumerate(tails, start)]


def store_template(options: dict[str, Any], sources: list[str], activities: list[str], **more: Any) -> str:
    """Stores a template unless it is there already, and gives its digest."""
    content = json.dumps([options, sources, activities], sort_keys=True)
    digest = (keyed_digest(content) if secrets_in(options) else hashlib.sha256(content.encode()).hexdigest())[:32]
    if not RunTemplate.objects.filter(digest=digest).exists():
        template = RunTemplate(digest=digest, options=options, sources=sources, activities=activities, **more)
        RunTemplate.objects.bulk_create([template], ignore_conflicts=True)
    if secrets_in(options):
        # They may have been removed since it was first stored, and must now last until its runs are queued.
        RunTemplate.objects.filter(digest=digest).update(options=options, secrets_stored_at=timezone.now())
    return digest


def template_for(options: RunOptions) -> str:
    fingerprints = {recipe.name: recipe.fingerprint for recipe in options.pages}
    return store_template(options.stored(), options.sources, options.activities, recipe_fingerprints=fingerprints)


def submit(*batches: Batch, **more: Any) -> None:
    """Queues the runs, all or none. An ID that exists is left alone, so repeating is safe.

    `more` sets further fields of every run, such as `held_for`.
    """
    try:
        _insert(batches, more)
    except IntegrityError:
        # Only a crash leaves some there already, so it is not worth asking beforehand.
        if not (present := {run.run_id for run in states_of(run.id for batch in batches for run in batch.runs)}):
            raise
        _insert([batch._replace(runs=[run for run in batch.runs if run.id not in present]) for batch in batches], more)


def _insert(batches: Sequence[Batch], more: dict[str, Any]) -> None:
    with transaction.atomic(using="runs"):
        now, rows = timezone.now(), list[tuple[Any, ...]]()
        # A held run is given its turn when it is released.
        first_turns = [0] * len(batches) if more.get("held_for") else _next_turns(batches)
        for batch, first_turn in zip(batches, first_turns, strict=True):
            labels = (batch.level, batch.series, batch.label)
            rows += [(*run, turn, *labels) for turn, run in enumerate(batch.runs, first_turn)]
        names = (*PlannedRun._fields, "turn", "priority", "series", "batch")
        insert_rows(Run, names, rows, created_at=now, last_sequence=1, **more)
        for priority in {batch.priority for batch in batches}:
            places = [(run.id, 1) for batch in batches if batch.priority == priority for run in batch.runs]
            events.record_for_many(places, events.Event("run.queued", {"priority": priority}), now)
    queued = Status.QUEUED.value
    transitions = [
        signals.Transition(run.id, run.target, batch.label, queued) for batch in batches for run in batch.runs
    ]
    if transitions:
        signals.run_queued.send_robust(Run, transitions=transitions)


def _next_turns(batches: Sequence[Batch]) -> list[int]:
    """For each: just behind the head of the queue, so that batches take turns, but behind all of the same series."""
    queued = Run.objects.filter(status=Status.QUEUED)
    heads = {
        level: queued.filter(priority=level, held_for="").aggregate(turn=Min("turn"))["turn"] or 0
        for level in {batch.level for batch in batches}
    }
    own = queued.filter(series__in={batch.series for batch in batches}).values_list("series", "priority")
    tails = {(series, level): turn for series, level, turn in own.annotate(Max("turn"))}
    return [max(heads[batch.level], tails.get((batch.series, batch.level), 0)) + 1 for batch in batches]


def states_of(run_ids: Iterable[UUID]) -> list[signals.Transition]:
    """The present state of each of these runs that exists."""
    fields = ("id", "target", "batch", "status", "evidence_status", "error")
    return [
        signals.Transition(*row)
        for ids in chunks(run_ids)
        for row in Run.objects.filter(id__in=ids).values_list(*fields)
    ]


def retry_templates(run_ids: Iterable[UUID], instead: dict[str, Any] | None = None) -> dict[UUID, str]:
    """For each of these runs that exists, the template of a run that does what it and its follow-ups left incomplete.

    With `instead`, it does what is left of those options, and not of the run's own.
    A run is left out if that needs a secret which has been removed. Raises ValidationError if the work
    can no longer be asked for.
    """
    templates: dict[UUID, str] = {}
    stored: dict[str, dict[str, Any]] = {}
    narrowed: dict[str, str] = {}
    for ids in chunks(run_ids):
        outcomes = tries.outcomes(ids)
        # A run's own options already lack what the runs before it did.
        done_before = tries.done_before(ids) if instead else {}
        for run_id, target, digest in Run.objects.filter(id__in=ids).values_list("id", "target", "template"):
            if digest not in stored:
                stored[digest] = RunTemplate.objects.get(digest=digest).options
            done = {key for key, outcome in outcomes.get(run_id, {}).items() if outcome.is_done}
            options = _remaining(instead or stored[digest], target, done | done_before.get(run_id, set()))
            if lacks_secrets(options):
                continue
            key = json.dumps(options)
            if key not in narrowed:
                narrowed[key] = template_for(RunOptions.model_validate(options))
            templates[run_id] = narrowed[key]
    return templates


def whole_options(run: Run) -> dict[str, Any]:
    """All that this run and the runs which it takes up were asked, since a retry's own options hold only a part."""
    tried = [each.template.options for each in (*reversed(tries.ancestors(run)), run)]
    recipes = {recipe["name"]: recipe for options in tried for recipe in recipes_for(options, run.target)}
    sources = {name for options in tried for name in options["sources"]}
    whole: dict[str, Any] = tried[0] | {"sources": sorted(sources), "pages": list(recipes.values())}
    # The retry of an edited schedule may have taken actions that the first run did not.
    for options in tried[1:]:
        for name in actions.switched_on(options):
            whole |= {key: options.get(key, default) for key, default in actions.registry()[name].defaults.items()}
    return whole


def _remaining(options: dict[str, Any], target: str, done: set[tuple[str, str]]) -> dict[str, Any]:
    whole = options | {"pages": recipes_for(options, target)}
    sources = [name for name in options["sources"] if ("source", name) not in done]
    pages = [recipe for recipe in whole["pages"] if ("action", f"page:{recipe['name']}") not in done]
    rest = options | {"sources": sources, "pages": pages}
    # The other actions work on what sources and pages find, so they go again when any of those does.
    if sources or pages:
        return rest
    for name in actions.switched_on(options):
        if ("action", name) in done:
            rest |= actions.registry()[name].defaults
    return rest if actions.switched_on(rest) else whole
