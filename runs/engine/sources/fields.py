"""The forms in which several providers give their hosts."""

from runs.engine.execution import Execution
from runs.engine.names import at_or_beneath, extract, normalise_hostname, url_host


def in_scope(execution: Execution, name: object) -> bool:
    """Whether a name, as a provider wrote it, is the target or beneath it."""
    return isinstance(name, str) and at_or_beneath(normalise_hostname(name) or "", execution.target)


def add_host(execution: Execution, name: object, addresses: object) -> None:
    """An address has no scope of its own, so it is kept only if its name is in scope."""
    execution.add("hostname", name)
    if addresses and in_scope(execution, name):
        execution.add_all("ip", addresses)


def add_prefixes(execution: Execution, prefixes: list[object]) -> None:
    """For names that come without the target: `api`, `*.dev`, or nothing for the target itself."""
    for prefix in prefixes:
        name = f"{prefix}.{execution.target}".removeprefix(".") if isinstance(prefix, str) else prefix
        execution.add("hostname", name)


def add_url_hosts(execution: Execution, url: object) -> None:
    """Also those that its query names, as a redirect's does."""
    execution.add("hostname", url_host(url) if isinstance(url, str) else url)
    if isinstance(url, str):
        for type, name in extract(url.partition("?")[2], execution.target):
            if type == "hostname":
                execution.add(type, name)
