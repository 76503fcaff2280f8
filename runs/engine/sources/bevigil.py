from runs.engine.execution import Execution
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    headers = {"X-Access-Token": execution.key}
    for listing, type in (("subdomains", "hostname"), ("urls", "url")):
        reply = execution.http.get(f"/api/{execution.target}/{listing}/", headers=headers)
        _, values = reply.listing(listing, beside="domain")
        execution.add_all(type, values)


SOURCE = Source(
    name="bevigil",
    title="BeVigil",
    description="Hosts and URLs found inside mobile apps.",
    url="https://osint.bevigil.com",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "url"),
    requests_per_answer=2,
    witness=True,
)
