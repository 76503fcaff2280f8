"""The registry of sources: ours, and those that other packages offer through an entry point."""

import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from types import MappingProxyType

from runs.engine import plug_ins
from runs.engine.setting_values import setting_name
from runs.engine.sources.left_out import LEFT_OUT
from runs.engine.sources.source import Source

__all__ = ["SELECTORS", "Source", "find", "registry", "why_left_out"]


SELECTORS = ("all", "subdomains", "emails", "ips", "asns", "urls", "people", "breaches")


@cache
def registry() -> Mapping[str, Source]:
    """Every source by its canonical name, in alphabetical order."""
    sources: dict[str, Source] = {}

    def register(source: Source) -> None:
        if not re.fullmatch(r"[A-Za-z][\w-]{0,39}", source.name, re.A) or source.name.lower() in SELECTORS:
            raise ValueError(f"{source.name!r} cannot be a source's name")
        # Two names that differ only in case, or in - and _, would share their settings.
        if sources.setdefault(setting_name(source.name), source) is not source:
            raise ValueError(f"The name {source.name} is taken")

    for module in iter_modules(__path__, f"{__name__}."):
        if source := getattr(import_module(module.name), "SOURCE", None):
            register(source)
    plug_ins.load("harvestview.sources", Source, register)
    ordered = sorted(sources.values(), key=lambda source: source.name.lower())
    return MappingProxyType({source.name: source for source in ordered})


def find(name: str) -> Source | None:
    """The source of that name, in any letter case."""
    wanted = name.strip().lower()
    return next((source for source in registry().values() if source.name.lower() == wanted), None)


def why_left_out(name: str) -> str | None:
    """For a source that is left out on purpose and that no plug-in offers, a sentence without its full stop."""
    spelling = name.strip().lower()
    if spelling in LEFT_OUT and not find(spelling):
        return f"The source {spelling} is left out on purpose, because {LEFT_OUT[spelling]}"
    return None
