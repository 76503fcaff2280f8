"""dns-resolve: what DNS says now about the target and each name known beneath it."""

from __future__ import annotations

from pydantic import BaseModel, Field

from harvestview.lib.targets import is_address
from runs.engine.actions.action import Action
from runs.engine.dns.records import Records
from runs.engine.dns.resolver import NoAnswer, Resolver
from runs.engine.dns.trust import Trust
from runs.engine.dns.wildcards import Wildcards
from runs.engine.execution import Execution
from runs.engine.messages import Resolution, Resolved
from runs.engine.names import beneath
from runs.engine.stop import Stop

_BATCH_SIZE = 500


def run(execution: Execution) -> None:
    target = execution.target
    if is_address(target):
        raise Stop("unsupported-target", "An IP address has no names to resolve.")
    resolver = Resolver(execution)
    wildcards = Wildcards(resolver)
    uncompared: list[str] = []
    failing_wildcards = execution.job.inputs.get("failing_wildcards", ())

    def check(name: str) -> Resolution:
        resolution = resolver.resolve(name)
        if resolution.dangling:
            resolution = resolution._replace(records=records.of_dangling(resolution))
        if resolution.status == "resolved" and name not in failing_wildcards:
            try:
                return wildcards.mark(resolution, target)
            except NoAnswer as failure:
                resolver.note_failure(name, failure)
                uncompared.append(name)
                # It may be a wildcard's answer, unless it is the one that the name had of its own at its last check.
                answer = set(resolution.cname[:1] or resolution.a + resolution.aaaa)
                if answer.isdisjoint(resolver.last_answers.get(name, ())):
                    return Resolution(name, "error", resolution.a, resolution.aaaa, resolution.cname)
        return resolution

    def record(resolutions: list[Resolution]) -> None:
        for start in range(0, len(resolutions), _BATCH_SIZE):
            batch = resolutions[start : start + _BATCH_SIZE]
            for resolution in batch:
                if resolution.name in failing_wildcards:
                    continue
                if resolution.status == "resolved" and resolution.name != target:
                    execution.add("hostname", resolution.name)
                execution.add_all("ip", [*resolution.a, *resolution.aaaa])
            execution.send(Resolved(batch))

    known = dict.fromkeys([*execution.found("hostname"), *execution.job.inputs.get("known_hostnames", ())])
    names = [name for name in known if beneath(name, target)]
    # A follow-up is told which names the runs before it have resolved.
    if (resolved := execution.job.inputs.get("resolved_hostnames")) is not None:
        names = [name for name in names if name not in resolved]
        if not names:
            return
    with Trust(execution, resolver, record) as trust:
        records = Records(resolver, target, trust.has_control)
        own = records.of_dangling(trust.target) if trust.target.dangling else {}
        if trust.is_target_down:
            own["control"] = ["answered"]
        elif trust.target.status in ("resolved", "no-data"):
            own |= records.of_target()
        trust.hold(trust.target._replace(records=own))
        for resolution in resolver.each(check, [*names, *failing_wildcards]):
            trust.note(resolution)
            trust.hold(resolution)
    resolver.report_failures([target, *names], needed=uncompared)


class Options(BaseModel):
    dns_resolve: bool = Field(
        False, title="Resolve the names found", description="Flags wildcard matches and dangling CNAMEs."
    )


ACTION = Action(
    name="dns-resolve",
    activity="P1",
    run=run,
    options=Options,
    after=("dns-brute", "dns-recursive"),
    needs=("known_hostnames", "last_answers", "failing_wildcards"),
    # It checks every known name, so it lists all their addresses. What it says of a name has a rule of its own.
    witness_of=("ip",),
    lifts_deadline=True,
)
