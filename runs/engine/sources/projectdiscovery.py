from runs.engine.execution import Execution
from runs.engine.messages import Rate
from runs.engine.sources.fields import add_prefixes
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    reply = execution.http.get(f"/dns/{execution.target}/subdomains", headers={"Authorization": execution.key})
    _, prefixes = reply.listing("subdomains", beside="domain")
    add_prefixes(execution, prefixes)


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
