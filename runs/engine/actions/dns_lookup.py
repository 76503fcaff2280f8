"""dns-lookup: the names that the run's addresses point back to."""

from ipaddress import ip_address

from pydantic import BaseModel, Field

from harvestview.lib.targets import is_address
from runs.engine.actions.action import Action
from runs.engine.dns.resolver import NoAnswer, Resolver
from runs.engine.dns.trust import Trust
from runs.engine.execution import Execution
from runs.engine.names import beneath


def run(execution: Execution) -> None:
    target = execution.target
    resolver = Resolver(execution)

    def look_up(address: str) -> tuple[str, tuple[str, ...]]:
        try:
            return address, resolver.ask(ip_address(address).reverse_pointer, "PTR").values
        except NoAnswer as failure:
            resolver.note_failure(address, failure)
            return address, ()

    def record(answers: list[tuple[str, tuple[str, ...]]]) -> None:
        for address, names in answers:
            if address != target:
                execution.add_all("hostname", list(names))
            elif names:
                # No name is beneath an IP address, so these cannot be findings.
                execution.event("dns.reversed", address=address, names=names)

    addresses = dict.fromkeys([*([target] if is_address(target) else []), *execution.found("ip")])
    if is_address(target):
        # It has no suffix to ask about, and no findings that a lie could spoil.
        record(list(resolver.each(look_up, addresses)))
    else:
        # Even with no address to look up, since an empty answer would be this action's baseline.
        with Trust(execution, resolver, record) as trust:
            for address, names in resolver.each(look_up, addresses):
                trust.knows_target |= any(beneath(name, target) for name in names)
                trust.hold((address, names))
    resolver.report_failures(addresses)


class Options(BaseModel):
    dns_lookup: bool = Field(False, title="Look up the addresses found", description="Reverse DNS.")


# It is no witness, because it asks only about the addresses that one run happens to have.
ACTION = Action(
    name="dns-lookup",
    activity="P1",
    run=run,
    options=Options,
    after=("dns-resolve",),
    needs=("last_answers",),
    lifts_deadline=True,
)
