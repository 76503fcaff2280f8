import re

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.messages import Rate
from runs.engine.sources.fields import add_prefixes, answered_domain
from runs.engine.sources.source import Source


def _check(reply: Reply) -> None:
    if reply.status == 400 and re.search(rb'"valid"\s*:\s*false', reply.body):
        raise reply.denied()


def _collect(execution: Execution) -> None:
    path = f"/dns/{execution.target}/subdomains"
    reply = execution.http.get(path, headers={"Authorization": execution.key}, check=_check)
    body, entries = reply.listing("subdomains", beside="domain")
    domain = answered_domain(execution, reply, dig(body, "domain"))
    # At times a whole name comes in place of its prefix.
    ending = re.compile(rf"(^|\.){re.escape(domain)}\.?$", re.IGNORECASE)
    add_prefixes(execution, [ending.sub("", entry) if isinstance(entry, str) else entry for entry in entries], domain)


SOURCE = Source(
    name="projectdiscovery",
    title="ProjectDiscovery",
    description="Subdomains from the Chaos data set.",
    url="https://dns.projectdiscovery.io",
    collect=_collect,
    credentials=("api-key",),
    allowance=Rate(60, 60),
    witness=True,
)
