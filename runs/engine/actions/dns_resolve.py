"""dns-resolve: what DNS says now about the target and each name known beneath it."""

from __future__ import annotations

import time

from pydantic import BaseModel, Field

from harvestview.lib.targets import is_address
from runs.engine.actions.action import Action
from runs.engine.dns.resolver import NoAnswer, Resolver
from runs.engine.dns.wildcards import Wildcards
from runs.engine.execution import Execution
from runs.engine.messages import Resolution, Resolved
from runs.engine.names import beneath
from runs.engine.stop import Stop

_BATCH_SIZE = 500
_BATCH_SECONDS = 1


def run(execution: Execution) -> None:
    target = execution.target
    if is_address(target):
        raise Stop("unsupported-target", "An IP address has no names to resolve.")
    resolver = Resolver(execution)
    wildcards = Wildcards(resolver)

    def check(name: str) -> Resolution:
        resolution = resolver.resolve(name)
        if resolution.status == "resolved" and name != target:
            try:
                return resolution._replace(wildcard=wildcards.explain(resolution))
            except NoAnswer as failure:
                resolver.note_failure(name, failure)
        return resolution

    known = dict.fromkeys([*execution.found("hostname"), *execution.job.inputs.get("known_hostnames", ())])
    batch: list[Resolution] = []
    sent_at = time.monotonic()
    try:
        for resolution in resolver.each(check, [target, *(name for name in known if beneath(name, target))]):
            if resolution.status == "resolved" and resolution.name != target:
                execution.add("hostname", resolution.name)
            execution.add_all("ip", [*resolution.a, *resolution.aaaa])
            batch.append(resolution)
            if len(batch) >= _BATCH_SIZE or time.monotonic() - sent_at >= _BATCH_SECONDS:
                full, batch, sent_at = batch, [], time.monotonic()
                execution.send(Resolved(full))
    finally:
        if batch:
            execution.send(Resolved(batch))
    resolver.report_failures()


class Options(BaseModel):
    dns_resolve: bool = Field(
        False, title="Resolve the names found", description="Flags wildcard matches and dangling CNAMEs."
    )


ACTION = Action(
    name="dns-resolve",
    activity="P1",
    run=run,
    options=Options,
    after=("dns-brute",),
    needs=("known_hostnames",),
    # It checks every known name, so it lists all their addresses. What it says of a name has a rule of its own.
    witness_of=("ip",),
    lifts_deadline=True,
)
