"""dns-recursive: tries common labels beneath each live hostname of the run, and then beneath what that finds."""

import json
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from pydantic import BaseModel, Field

from harvestview.lib.targets import is_address
from runs.engine.actions import hosts
from runs.engine.actions.action import Action
from runs.engine.actions.budget import Budget, Spent
from runs.engine.actions.guessing import Search, read_labels
from runs.engine.dns.resolver import NoAnswer, Resolver
from runs.engine.execution import Execution
from runs.engine.finding_types import FindingType
from runs.engine.messages import Resolution
from runs.engine.stop import Stop

# Enough for about 350 parents with our own labels, which takes 8 minutes at the default pace.
_DEFAULT_QUERIES = 50_000
_DEFAULT_SECONDS = 3600
_ADDRESSABLE = "currently-addressable"


def run(execution: Execution) -> None:
    if is_address(execution.target):
        raise Stop("unsupported-target", "An IP address has no names beneath it.")
    if not (names := sorted(execution.found("hostname"), key=lambda name: (name.count("."), name))):
        raise Stop("no-input", "The run found no hostname to search beneath.")
    options, labels = execution.options, read_labels(execution.job)
    budget = Budget(
        execution,
        options.dns_recursive_query_limit or _DEFAULT_QUERIES,
        options.dns_recursive_runtime_seconds or _DEFAULT_SECONDS,
        of_queries=True,
    )
    search = _Search(execution, budget)
    depth = fruitless = 0
    waiting = names
    with search.trust:
        try:
            waiting = [each.name for each in hosts.resolve(execution, search.resolver, names) if _is_live(each)]
            searched = set(waiting)
            while waiting and depth < options.dns_recursive_depth:
                depth += 1
                for parent in list(waiting):
                    found = [name for name, each in search.try_labels(labels, parent).items() if _is_live(each)]
                    fruitless += not found
                    waiting = [*waiting[1:], *sorted(set(found) - searched)]
                    searched.update(found)
            reason = "depth-limit" if waiting else "frontier-exhausted"
            execution.conclude(reason, "It reached the depth that was asked for." if waiting else "No name was left.")
        except Spent as spent:
            reason = spent.reason
            left = f"Names that were not searched in full: {len(waiting):,}, starting with {waiting[0]}."
            execution.cut_short(reason, f"{spent.detail} {left}")
    search.resolver.report_failures({*names, *search.tried}, needed=search.uncompared)
    summary = {"depth_reached": depth, "query_count": budget.spent, "zero_yield_batches": fruitless}
    execution.add("dns-recursive-summary", _as_text(summary | {"stop_reason": reason}))


class _Search(Search):
    def __init__(self, execution: Execution, budget: Budget) -> None:
        super().__init__(execution, resolver=Resolver(execution, before_query=budget.spend))
        self._pointers: dict[str, tuple[str, ...]] = {}

    def _check(self, name: str) -> Resolution:
        resolution = super()._check(name)
        if _is_live(resolution):
            # The name is worth keeping without them.
            with suppress(NoAnswer, Spent):
                for address in {*resolution.a, *resolution.aaaa} - self._pointers.keys():
                    pointer = ip_address(address).reverse_pointer
                    self._pointers[address] = self.resolver.ask(pointer, "PTR", outside=True).values
        return resolution

    def _record(self, resolutions: list[Resolution]) -> None:
        super()._record(resolutions)
        for each in resolutions:
            if each.status in ("nxdomain", "no-data"):
                continue
            addresses = [*each.a, *each.aaaa]
            found = {
                "hostname": each.name,
                "parent": each.name.partition(".")[2],
                "addresses": addresses,
                "ptrs": sorted({name for address in addresses for name in self._pointers.get(address, ())}),
            }
            verdict = {"addressability": _addressability(each), "cnames": each.cname}
            self._execution.add("dns-recursive-classification", _as_text(found | verdict))
            if _is_live(each):
                self._execution.add("dns-recursive-finding", _as_text(found))


def _addressability(resolution: Resolution) -> str:
    if resolution.status == "error":
        return "resolver-disputed"
    if resolution.wildcard:
        return "wildcard-indistinguishable"
    return _ADDRESSABLE if resolution.a or resolution.aaaa else f"not-{_ADDRESSABLE}"


def _is_live(resolution: Resolution) -> bool:
    return _addressability(resolution) == _ADDRESSABLE


def _as_text(data: dict[str, Any]) -> str:
    return json.dumps(data, sort_keys=True, separators=(",", ":"))


class Options(BaseModel):
    dns_recursive_depth: int = Field(
        0, ge=0, title="Search beneath the names found", description="Tries common labels beneath each live name."
    )
    dns_recursive_query_limit: int | None = Field(
        None, gt=0, title="Most queries", description=f"If none is given, {_DEFAULT_QUERIES:,}."
    )
    dns_recursive_runtime_seconds: float | None = Field(
        None, gt=0, allow_inf_nan=False, title="Most seconds", description=f"If none is given, {_DEFAULT_SECONDS:,}."
    )


# It is no witness, because it searches only beneath the names that one run happens to have.
ACTION = Action(
    name="dns-recursive",
    activity="P1",
    run=run,
    options=Options,
    after=("dns-brute",),
    needs=("last_answers",),
    finding_types=tuple(
        FindingType(name=f"dns-recursive-{kind}", label=f"Recursive DNS {plural}", is_portable=True, is_asset=False)
        for kind, plural in (("finding", "findings"), ("classification", "classifications"), ("summary", "summaries"))
    ),
    lifts_deadline=True,
    is_specialised=True,
    allows_no_hosts=False,
)
