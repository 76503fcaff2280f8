"""The registry of sources: ours, and those that other packages offer through an entry point."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import MappingProxyType

from runs.engine import plug_ins
from runs.engine.config import setting_name
from runs.engine.sources.source import Source

__all__ = ["SELECTORS", "Source", "find", "registry"]


SELECTORS = ("all", "subdomains", "emails", "ips", "asns", "urls", "people", "breaches")

# Modules of this package, each with a `SOURCE`.
_BUILT_IN = (
    "arquivo",
    "bevigil",
    "brave",
    "censys",
    "certspotter",
    "commoncrawl",
    "crt_name",
    "crtsh",
    "dnsdb",
    "dnsdumpster",
    "fullhunt",
    "github_code",
    "hackertarget",
    "haveibeenpwned",
    "hunter",
    "leakix",
    "netlas",
    "otx",
    "projectdiscovery",
    "rapiddns",
    "securitytrails",
    "shodan",
    "shodanct",
    "shodaninternetdb",
    "subdomaincenter",
    "thc",
    "urlscan",
    "virustotal",
    "waybackarchive",
    "whoisxml",
)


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

    for module in _BUILT_IN:
        register(import_module(f"{__name__}.{module}").SOURCE)
    plug_ins.load("harvestview.sources", Source, register)
    ordered = sorted(sources.values(), key=lambda source: source.name.lower())
    return MappingProxyType({source.name: source for source in ordered})


def find(name: str) -> Source | None:
    """The source of that name, in any letter case."""
    wanted = name.strip().lower()
    return next((source for source in registry().values() if source.name.lower() == wanted), None)
