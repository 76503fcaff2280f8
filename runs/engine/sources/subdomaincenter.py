from runs.engine.execution import Execution
from runs.engine.messages import Rate
from runs.engine.sources.paging import note_cap
from runs.engine.sources.source import Source

# A sample holds about 500 names, not exactly 500.
_SMALLEST_SAMPLE = 490


def _collect(execution: Execution) -> None:
    reply = execution.http.get("/", params={"domain": execution.target})
    _, names = reply.listing()
    execution.add_all("hostname", names)
    if len(names) >= _SMALLEST_SAMPLE:
        note_cap(execution, reply, len(names))


SOURCE = Source(
    name="subdomaincenter",
    title="Subdomain Center",
    description="Names of unstated origin; for a large domain, a random sample of about 500.",
    url="https://api.subdomain.center",
    collect=_collect,
    # No figure is published, but it throttles readily.
    allowance=Rate(10, 60),
    sampler=True,
)
