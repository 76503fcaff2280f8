"""The steps of a run that use DNS or contact the target. Each is imported when it is first needed."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from runs.engine.messages import Activity

if TYPE_CHECKING:
    from runs.engine.execution import Execution

# Page recipes are P2 actions too, each named `page:<name>`.
ACTIONS: dict[str, Activity] = {
    "dns-brute": "P1",
    "dns-lookup": "P1",
    "dns-resolve": "P1",
    "screenshot": "P2",
}


def run_action(execution: Execution) -> None:
    name = execution.producer.name
    if name in ACTIONS:
        import_module(f"{__name__}.{name.replace('-', '_')}").run(execution)
    else:
        recipe = next(recipe for recipe in execution.job.pages if f"page:{recipe['name']}" == name)
        import_module("runs.engine.crawl.crawler").run(execution, recipe)
