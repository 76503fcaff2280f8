"""The registry of sources: ours, and those that other packages offer through an entry point."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from types import MappingProxyType

from runs.engine.config import setting_name
from runs.engine.sources.source import Source

__all__ = ["SELECTORS", "Source", "find", "registry"]

logger = logging.getLogger(__name__)

SELECTORS = ("all", "subdomains", "emails", "ips", "asns", "urls", "people", "breaches")

_ENTRY_POINT_GROUP = "harvestview.sources"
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
    built_in = [import_module(f"{__name__}.{module}").SOURCE for module in _BUILT_IN]
    for source in (*built_in, *_plug_ins()):
        # Two names that differ only in case, or in - and _, would share their settings.
        if sources.setdefault(setting_name(source.name), source) is not source:
            logger.warning("A plug-in's source %s was left out, because that name is taken.", source.name)
    ordered = sorted(sources.values(), key=lambda source: source.name.lower())
    return MappingProxyType({source.name: source for source in ordered})


def find(name: str) -> Source | None:
    """The source of that name, in any letter case."""
    wanted = name.strip().lower()
    return next((source for source in registry().values() if source.name.lower() == wanted), None)


def _plug_ins() -> Iterator[Source]:
    for entry_point in entry_points(group=_ENTRY_POINT_GROUP):
        try:
            source = entry_point.load()
            if not isinstance(source, Source):
                raise TypeError(f"{entry_point.value} is not a Source")
            if not re.fullmatch(r"[A-Za-z][\w-]{0,39}", source.name, re.A) or source.name.lower() in SELECTORS:
                raise ValueError(f"{source.name!r} cannot be a source's name")
        except (Exception, SystemExit) as error:
            logger.warning("The source plug-in %s was left out: %r", entry_point.name, error)
        else:
            yield source
