"""Finding a domain's registry in IANA's list (RFC 9224), and asking it (RFC 7480)."""

from collections.abc import Mapping
from contextlib import closing
from typing import Any
from urllib.parse import urljoin, urlsplit

from runs.engine.execution import Execution
from runs.engine.http.client import REDIRECTS, Client
from runs.engine.http.reply import Reply
from runs.engine.messages import Provider, RegistryAnswered
from runs.engine.stop import Stop

LIST_URL = "https://data.iana.org/rdap/dns.json"
# The list is stored beside the domains' answers, under the name of the DNS root.
LIST_NAME = "."

_MAX_BYTES = 1024 * 1024
_MAX_REDIRECTS = 3
_QUERY: dict[str, Any] = {
    "headers": {"Accept": "application/rdap+json"},
    "accept": {404, *REDIRECTS},
    "follow_redirects": False,
    "max_bytes": _MAX_BYTES,
}


def ask(execution: Execution, domain: str) -> Reply:
    """The registry's 200 or 404. Raises `Stop` for anything else."""
    url = f"{execution.job.config.rdap_url or _base_url(execution, domain)}/domain/{domain}"
    for _ in range(_MAX_REDIRECTS + 1):
        try:
            reply = _query(execution, url)
        except Stop as stop:
            if stop.reason != "http-429":
                raise
            # An action has no follow-up. The next permit waits out a short pause, and is refused for a long one.
            reply = _query(execution, url)
        if reply.status not in REDIRECTS:
            return reply
        try:
            url = urljoin(url, reply.headers["Location"])
        except (KeyError, ValueError):
            url = ""
        if not url.startswith(("https://", "http://")):
            raise reply.invalid("a redirect that leads nowhere")
    raise Stop(f"http-{reply.status}", f"{reply.sender} redirected the request more than {_MAX_REDIRECTS} times.")


def _query(execution: Execution, url: str) -> Reply:
    config = execution.job.config
    if config.rdap_url and url.startswith(f"{config.rdap_url}/"):
        return _get_trusted(execution, url, **_QUERY)
    return execution.http.get(url, beyond_scope=True, rate=config.rdap_rate, **_QUERY)


def _get_trusted(execution: Execution, url: str, **options: Any) -> Reply:
    """As a source asks its provider. Only for an address that is ours or the operator's."""
    host = urlsplit(url).hostname or ""
    with closing(Client(execution, Provider(f"host:{host}", host, "", execution.job.config.rdap_rate, None))) as http:
        return http.get(url, **options)


def _base_url(execution: Execution, domain: str) -> str:
    urls, labels = _base_urls(execution), domain.split(".")
    for start in range(1, len(labels)):
        if url := urls.get(".".join(labels[start:])):
            return url
    raise Stop("no-registry", f"IANA lists no RDAP service for .{labels[-1]}, so there is nobody to ask.")


def _base_urls(execution: Execution) -> Mapping[str, str]:
    urls: Mapping[str, str]
    urls, is_recent = execution.job.inputs.get("registry_list") or ({}, False)
    if not is_recent:
        try:
            urls = _read_list(_get_trusted(execution, LIST_URL, max_bytes=_MAX_BYTES))
        except Stop:
            if not urls:
                raise
        # The last good copy is stored again too, or every run would wait for a server that is down.
        execution.send(RegistryAnswered(LIST_NAME, urls))
    return urls


def _read_list(reply: Reply) -> dict[str, str]:
    """Each suffix with its registry's base URL, over HTTPS if it has that."""
    try:
        urls = {
            suffix.lower(): max(bases, key=lambda base: base.startswith("https://")).rstrip("/")
            for suffixes, bases in reply.listing("services")[1]
            for suffix in suffixes
            if bases
        }
    except (AttributeError, TypeError, ValueError):
        urls = {}
    if not urls:
        raise reply.invalid("a list without any registry")
    return urls
