"""Turns a run into the job that its child process is given."""

from collections import defaultdict
from dataclasses import fields, replace
from typing import Any

from django.conf import settings

from runs.engine import actions, messages
from runs.inventory.inputs import INPUTS
from runs.models import Execution, Finding, Run, RunTemplate
from runs.request import RunOptions, recipes_for

_JOB_FIELDS = {field.name for field in fields(messages.Job)}
# What the DNS and screenshot actions work on.
_ACTION_INPUTS = ("hostname", "ip")


def plain_job(run: Run) -> messages.Job:
    stored = RunTemplate.cached(run.template_id).options
    given = {name: value for name, value in stored.items() if name in _JOB_FIELDS}
    given |= {"pages": recipes_for(stored, run.target), "options": stored | {"pages": []}}
    # An action whose package this machine lacks must fail, and not be passed over. Its first option is its name.
    lacking = [name.replace("_", "-") for name in sorted(stored.keys() - RunOptions.model_fields.keys())[:1]]
    return messages.Job(
        run_id=str(run.id),
        target=run.target,
        config=settings.ENGINE,
        actions=actions.switched_on(stored) + lacking,
        **given,
    )


def with_history(job: messages.Job, run: Run) -> tuple[messages.Job, list[messages.Message]]:
    """Adds what earlier runs know. Also gives the work that a retry takes over, to be stored as its own."""
    producers = {producer.key: producer for producer in job.producers if producer.kind == "action"}
    needs = {need for each in producers.values() if (action := actions.find(each.name)) for need in action.needs}
    job = replace(job, inputs={need: INPUTS[need](job) for need in needs})
    if not (run.retry_of and producers):
        return job, []

    ancestors = _ancestors(run)
    checkpoints: dict[str, list[dict[str, Any]]] = defaultdict(list)
    taken_over: list[messages.Message] = []
    carried: list[messages.Finding] = []
    if earlier := _nearest_that_started(ancestors):
        # An action that completed starts afresh, or its old findings would pass for a new answer.
        unfinished = earlier.executions.filter(kind="action", name__in=producers).exclude(
            status=Execution.Status.COMPLETED
        )
        for checkpoint in earlier.checkpoints.filter(action__in=unfinished.values("name")):
            checkpoints[checkpoint.action].append(checkpoint.data)
            taken_over.append(messages.Checkpointed(producers[checkpoint.action], checkpoint.data))
        for name, findings in _findings_of(earlier, set(checkpoints)).items():
            taken_over.append(messages.Found(producers[name], findings))
            carried += findings
        if "screenshot" in checkpoints:
            pictures = earlier.screenshots.values_list("hostname", "url", "png")
            taken_over += [messages.ScreenshotTaken(hostname, url, bytes(png)) for hostname, url, png in pictures]

    # A retry does not ask a source again that has answered, so its findings may lie several runs back.
    inputs = Finding.objects.filter(run__in=ancestors, type__in=_ACTION_INPUTS).values_list("type", "value")
    carried += [messages.Finding(*row) for row in inputs.distinct()]
    return replace(job, carried_findings=carried, checkpoints=dict(checkpoints)), taken_over


def _ancestors(run: Run) -> list[Run]:
    """The run that this one retries, the run which that one retried, and so on as far as they are kept."""
    ancestors = [run]
    while (parent := ancestors[-1].retry_of) and (earlier := Run.objects.filter(id=parent).first()):
        ancestors.append(earlier)
    return ancestors[1:]


def _nearest_that_started(ancestors: list[Run]) -> Run | None:
    """A run stores what it takes over before the start of any execution, so one without that may lack it."""
    return next((run for run in ancestors if run.executions.filter(started_at__isnull=False).exists()), None)


def _findings_of(run: Run, names: set[str]) -> dict[str, list[messages.Finding]]:
    found = defaultdict(list)
    for row in run.findings.iterator() if names else ():
        for name in names.intersection(row.actions):
            found[name].append(messages.Finding(row.type, row.value, row.details, row.dated))
    return found
