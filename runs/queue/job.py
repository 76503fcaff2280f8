"""Turns a run into the job that its child process is given."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any

from runs.engine import actions, messages
from runs.inventory.inputs import INPUTS
from runs.models import Execution, Finding, Resolution, Run, RunTemplate
from runs.models.options import lacks_secrets
from runs.queue import tries
from runs.request import RunOptions, recipes_for
from runs.source_settings import engine_config

_JOB_FIELDS = {field.name for field in fields(messages.Job)}
# What the DNS and screenshot actions work on.
_ACTION_INPUTS = ("hostname", "ip")


def plain_job(run: Run) -> messages.Job:
    stored = RunTemplate.cached(run.template_id).options
    if lacks_secrets(stored):  # They were stored again for this run.
        stored = RunTemplate.objects.get(digest=run.template_id).options
    given = {name: value for name, value in stored.items() if name in _JOB_FIELDS}
    given |= {"pages": recipes_for(stored, run.target), "options": stored | {"pages": []}}
    # An action whose package this machine lacks must fail, and not be passed over. Its first option is its name.
    lacking = [name.replace("_", "-") for name in sorted(stored.keys() - RunOptions.model_fields.keys())[:1]]
    return messages.Job(
        run_id=str(run.id),
        target=run.target,
        config=engine_config(),
        actions=actions.switched_on(stored) + lacking,
        **given,
    )


def with_history(
    job: messages.Job, run: Run, executions: Sequence[Execution]
) -> tuple[messages.Job, list[messages.Message]]:
    """Adds what earlier runs know. Also gives the work that the run takes over, to be stored as its own.

    Those of the run's `executions` that read on are given their `read_since`, for the recorder to save.
    """
    own = {execution.producer: execution for execution in executions}
    action_names = [producer.name for producer in job.producers if producer.kind == "action"]
    ancestors = tries.ancestors(run)
    earlier_tries = tries.all_tries(ancestors[-1]) - {run.id} if ancestors else set()

    taken_over: list[messages.Message] = []
    for last, since, stored in tries.readings(run, earlier_tries):
        own[last.producer].read_since = since
        taken_over += _findings_of(last.run, [last.producer])
        taken_over += [messages.Checkpointed(last.producer, data) for data in stored]

    needs = {need for name in action_names if (action := actions.find(name)) for need in action.needs}
    carried: list[messages.Finding] = []
    inputs: dict[str, Any] = {}
    if not run.is_follow_up:
        inputs = {need: INPUTS[need](job) for need in needs}
        if action_names and (earlier := _nearest_that_started(ancestors)):
            taken_over += _unfinished_actions(earlier, action_names)
        if action_names:
            # A retry does not ask a source again that has answered, so its findings may lie several runs back.
            found = Finding.objects.filter(run__in=earlier_tries, type__in=_ACTION_INPUTS).values_list("type", "value")
            carried = [messages.Finding(*row) for row in found.distinct()]
    elif action_names:
        # A follow-up resolves only the names that are new.
        resolved = Resolution.objects.filter(run__in=earlier_tries).exclude(status=Resolution.Status.ERROR)
        inputs = {"resolved_hostnames": frozenset(resolved.values_list("name", flat=True))}

    checkpoints: dict[str, list[Mapping[str, Any]]] = defaultdict(list)
    for message in taken_over:
        if isinstance(message, messages.Checkpointed):
            checkpoints[message.producer.key].append(message.data)
    read = [each for message in taken_over if isinstance(message, messages.Found) for each in message.findings]
    return replace(job, inputs=inputs, carried_findings=read + carried, checkpoints=dict(checkpoints)), taken_over


def _unfinished_actions(earlier: Run, names: Sequence[str]) -> list[messages.Message]:
    """An action that completed starts afresh, or its old findings would pass for a new answer."""
    unfinished = earlier.executions.filter(kind="action", name__in=names).exclude(status=Execution.Status.COMPLETED)
    by_key = {execution.producer.key: execution.producer for execution in unfinished}
    rows = earlier.checkpoints.filter(action__in=by_key)
    checkpoints = [messages.Checkpointed(by_key[row.action], row.data) for row in rows]
    producers = {checkpoint.producer for checkpoint in checkpoints}
    work: list[messages.Message] = [*checkpoints, *_findings_of(earlier, producers)]
    if ("action", "screenshot") in producers:
        pictures = earlier.screenshots.values_list("hostname", "url", "png")
        work += [messages.ScreenshotTaken(hostname, url, bytes(png)) for hostname, url, png in pictures]
    return work


def _nearest_that_started(ancestors: list[Run]) -> Run | None:
    """A run stores what it takes over before the start of any execution, so one without that may lack it."""
    return next((run for run in ancestors if run.executions.filter(started_at__isnull=False).exists()), None)


def _findings_of(run: Run, producers: Collection[messages.Producer]) -> list[messages.Found]:
    found = defaultdict(list)
    for row in run.findings.iterator() if producers else ():
        for producer in producers:
            if producer.name in (row.sources if producer.kind == "source" else row.actions):
                found[producer].append(messages.Finding(row.type, row.value, row.details, row.dated))
    return [messages.Found(producer, findings) for producer, findings in found.items()]
