"""dns-lookup: the names that the run's addresses point back to."""

from __future__ import annotations

from ipaddress import ip_address

from pydantic import BaseModel, Field

from harvestview.lib.targets import is_address
from runs.engine.actions.action import Action
from runs.engine.dns.resolver import NoAnswer, Resolver
from runs.engine.execution import Execution


def run(execution: Execution) -> None:
    target = execution.target
    resolver = Resolver(execution)

    def look_up(address: str) -> tuple[str, tuple[str, ...]]:
        try:
            return address, resolver.ask(ip_address(address).reverse_pointer, "PTR").values
        except NoAnswer as failure:
            resolver.note_failure(address, failure)
            return address, ()

    addresses = dict.fromkeys([*([target] if is_address(target) else []), *execution.found("ip")])
    for address, names in resolver.each(look_up, addresses):
        if address != target:
            execution.add_all("hostname", list(names))
        elif names:
            # No name is beneath an IP address, so these cannot be findings.
            execution.event("dns.reversed", address=address, names=names)
    resolver.report_failures()


class Options(BaseModel):
    dns_lookup: bool = Field(False, title="Look up the addresses found", description="Reverse DNS.")


# It is no witness, because it asks only about the addresses that one run happens to have.
ACTION = Action(name="dns-lookup", activity="P1", run=run, options=Options, after=("dns-resolve",), lifts_deadline=True)
