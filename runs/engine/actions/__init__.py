"""The registry of actions: ours, and those that other packages offer through an entry point."""

import re
from collections.abc import Mapping
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from typing import Any

from pydantic import create_model

from runs.engine import plug_ins, sources
from runs.engine.actions.action import Action
from runs.engine.crawl import crawler
from runs.engine.finding_types import BUILT_IN, FindingType
from runs.engine.messages import EVERY_TYPE, Job, Producer

__all__ = ["Action", "FindingType"]

# Modules of this package, each with an `ACTION`, in the order in which the forms offer them.
_BUILT_IN = (
    "dns_resolve",
    "dns_lookup",
    "dns_brute",
    "registration",
    "web",
    "takeover",
    "screenshot",
    "shodan",
    "routeviews",
    "dns_recursive",
    "vhost",
    "api_scan",
)

# Each recipe is one execution of this, named `page:<name>`.
_PAGE = Action(
    name="page",
    activity="P2",
    run=crawler.run,
    options=create_model("NoOptions"),
    needs=("record_pages",),
    witness_of=(EVERY_TYPE,),
)


@cache
def registry() -> Mapping[str, Action]:
    actions = {each.name: each for each in (import_module(f"{__name__}.{name}").ACTION for name in _BUILT_IN)}

    def register(action: Action) -> None:
        prefix = action.name.replace("-", "_")
        if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", action.name) or action.switch != prefix:
            raise ValueError(f"An action's name is in lower case, and its first option is named {prefix}")
        if any(not f"{option}_".startswith(f"{prefix}_") for option in action.defaults):
            raise ValueError(f"Each option's name must begin with {prefix}_")
        taken = {"page", "priority", *Job.__annotations__}.union(*(each.defaults for each in actions.values()))
        if action.name in actions or sources.find(action.name) or not taken.isdisjoint(action.defaults):
            raise ValueError(f"The name {action.name}, or that of one of its options, is taken")
        _in_order(actions | {action.name: action})
        actions[action.name] = action

    plug_ins.load("harvestview.actions", Action, register)
    return actions


def _in_order(actions: Mapping[str, Action]) -> list[str]:
    order = TopologicalSorter({name: action.after for name, action in actions.items()}).static_order()
    return [name for name in order if name in actions]


def find(name: str) -> Action | None:
    """The action behind an execution of that name."""
    return _PAGE if name.startswith("page:") else registry().get(name)


def own_providers() -> dict[str, sources.Source]:
    """Those that only an action asks, by its name. Their keys and allowances are set as a source's are."""
    return {name: each.provider for name, each in registry().items() if each.provider and not sources.find(name)}


def declaration_of(producer: Producer) -> Action | sources.Source | None:
    return find(producer.name) if producer.kind == "action" else sources.find(producer.name)


def testimony(producer: Producer) -> dict[str, Any]:
    """What its execution's row records of how far its answer counts."""
    declared = declaration_of(producer)
    return {"witness_of": list(declared.witness_of) if declared else [], "sampler": getattr(declared, "sampler", False)}


def switched_on(options: Mapping[str, Any]) -> list[str]:
    """The actions that these run options ask for, without the recipes, in the order in which they go."""
    return [name for name in _in_order(registry()) if options.get(registry()[name].switch)]


@cache
def finding_types() -> Mapping[str, FindingType]:
    declared = {each.name: each for action in registry().values() for each in action.finding_types}
    return BUILT_IN | {name: each for name, each in declared.items() if name not in BUILT_IN}


@cache
def types_with_fields() -> list[str]:
    return [name for name, each in finding_types().items() if each.has_fields]


@cache
def evidence_types() -> list[str]:
    """Those that become no assets."""
    return [name for name, each in finding_types().items() if not each.is_asset]


def portable_types() -> list[str]:
    """Those that theHarvester's importer is known to take."""
    return [name for name, each in finding_types().items() if each.is_portable]
