"""Turns a run into the job that its child process is given."""

from collections import defaultdict
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from django.conf import settings

from runs.engine import messages
from runs.models import Checkpoint, Finding, Run, RunTemplate
from runs.request import recipes_for

_JOB_FIELDS = {field.name for field in fields(messages.Job)}
# What the DNS and screenshot actions work on.
_ACTION_INPUTS = ("hostname", "ip")


@lru_cache(maxsize=16)
def template(digest: str) -> RunTemplate:
    """Safe to keep, because a template is named by its content."""
    return RunTemplate.objects.get(digest=digest)


def plain_job(run: Run) -> messages.Job:
    options = template(run.template_id).options
    options = {name: value for name, value in options.items() if name in _JOB_FIELDS}
    options["pages"] = recipes_for(options, run.target)
    return messages.Job(run_id=str(run.id), target=run.target, config=settings.ENGINE, **options)


def with_history(job: messages.Job, run: Run) -> tuple[messages.Job, list[messages.Message]]:
    """Adds what earlier runs know. Also gives the work that a retry takes over, to be stored as its own."""
    actions = {producer.name: producer for producer in job.producers if producer.kind == "action"}
    if not (run.retry_of and actions):
        return job, []

    checkpoints: dict[str, list[dict[str, Any]]] = defaultdict(list)
    taken_over: list[messages.Message] = []
    for checkpoint in Checkpoint.objects.filter(run=run.retry_of, action__in=_unfinished(run, actions)):
        checkpoints[checkpoint.action].append(checkpoint.data)
        taken_over.append(messages.Checkpointed(actions[checkpoint.action], checkpoint.data))

    carried = []
    resumed: dict[str, list[messages.Finding]] = defaultdict(list)
    for row in Finding.objects.filter(run=run.retry_of).iterator():
        finding = messages.Finding(row.type, row.value, row.details)
        finders = checkpoints.keys() & row.actions
        for name in finders:
            resumed[name].append(finding)
        if finders or row.type in _ACTION_INPUTS:
            carried.append(finding)
    taken_over += [messages.Found(actions[name], findings) for name, findings in resumed.items()]
    return replace(job, carried_findings=carried, checkpoints=dict(checkpoints)), taken_over


def _unfinished(run: Run, actions: dict[str, messages.Producer]) -> list[str]:
    """An action that completed starts afresh, or its old findings would pass for a new answer."""
    earlier = Run(id=run.retry_of).executions.exclude(status="completed")
    return [name for name in earlier.values_list("name", flat=True) if name in actions]
