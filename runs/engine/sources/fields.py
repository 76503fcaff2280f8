"""The forms in which several providers give their hosts."""

import re

from harvestview.lib.targets import is_apex
from runs.engine.execution import Execution
from runs.engine.http.reply import Reply
from runs.engine.names import at_or_beneath, extract, normalise_hostname, url_host
from runs.engine.stop import Stop


def in_scope(execution: Execution, name: object) -> bool:
    """Whether a name, as a provider wrote it, is the target or beneath it."""
    return isinstance(name, str) and at_or_beneath(normalise_hostname(name) or "", execution.target)


def ours(execution: Execution, *fields: object) -> list[object]:
    """The names in scope, from fields that may each hold a list, one name or nothing."""
    names = (name for field in fields for name in (field if isinstance(field, list) else [field]))
    return [name for name in names if in_scope(execution, name)]


def number(counter: object) -> int | None:
    """Some providers write their counters as text."""
    return int(str(counter)) if re.fullmatch(r"[0-9]{1,12}", str(counter)) else None


def require_apex(execution: Execution, provider: str) -> None:
    if not is_apex(execution.target):
        detail = f"{provider} can be asked about a registered domain, but not about a subdomain."
        raise Stop("unsupported-target", detail)


def add_host(execution: Execution, name: object, addresses: object, *, dated: object = None) -> None:
    """An address has no scope of its own, so it is kept only if its name is in scope."""
    execution.add("hostname", name, dated=dated)
    if addresses and in_scope(execution, name):
        execution.add_all("ip", addresses, dated=dated)


def add_prefixes(execution: Execution, prefixes: list[object], domain: str) -> None:
    """For names that come without their domain: `api`, `*.dev`, or nothing for the domain itself."""
    for prefix in prefixes:
        name = f"{prefix}.{domain}".removeprefix(".") if isinstance(prefix, str) else prefix
        execution.add("hostname", name)


def answered_domain(execution: Execution, reply: Reply, domain: object) -> str:
    """The domain that a reply's prefixes belong to. Asked about a subdomain, providers answer for its parent."""
    if domain is None and is_apex(execution.target):
        return execution.target
    name = normalise_hostname(domain) if isinstance(domain, str) else None
    if not (name and at_or_beneath(execution.target, name)):
        raise reply.invalid("names that are not said to be of this domain")
    return name


def add_url_hosts(execution: Execution, url: object) -> None:
    """Also those that its query names, as a redirect's does."""
    execution.add("hostname", url_host(url) if isinstance(url, str) else url)
    if isinstance(url, str):
        for type, name in extract(url.partition("?")[2], execution.target):
            if type == "hostname":
                execution.add(type, name)
