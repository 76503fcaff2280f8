"""What the actions share that visit every host of a target."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from runs.engine.dns.resolver import NoAnswer, Resolver
from runs.engine.dns.wildcards import Wildcards
from runs.engine.execution import Execution
from runs.engine.messages import Resolution
from runs.engine.names import beneath

_T = TypeVar("_T")
_R = TypeVar("_R")

CONCURRENCY = 50


def hostnames(execution: Execution) -> list[str]:
    """Those of this run and of earlier ones, so that a check does not end when the sources drop a name."""
    names = {*execution.found("hostname"), *execution.job.inputs.get("known_hostnames", ())}
    return sorted(name for name in names if beneath(name, execution.target))


def resolve(execution: Execution, resolver: Resolver, names: list[str]) -> list[Resolution]:
    """Asks DNS only about the names that this run has not checked yet."""
    known, wildcards = execution.lookup.resolutions, Wildcards(resolver)

    def check(name: str) -> Resolution:
        resolution = resolver.resolve(name)
        if resolution.status != "resolved" or name == execution.target:
            return resolution
        try:
            return resolution._replace(wildcard=wildcards.explain(resolution))
        except NoAnswer:
            return Resolution(name, "error")

    for resolution in resolver.each(check, [name for name in names if name not in known]):
        known[resolution.name] = resolution
    return [known[name] for name in names]


def visit(execution: Execution, work: Callable[[_T], _R], hosts: Iterable[_T], at_once: int = 0) -> list[_R]:
    pool = ThreadPoolExecutor(at_once or CONCURRENCY)
    try:
        return list(pool.map(work, hosts))
    finally:
        # A cancelled run does not wait for a host that hangs.
        pool.shutdown(wait=not execution.stopping.is_set(), cancel_futures=True)
