from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.sources.fields import answered_domain, number
from runs.engine.sources.paging import exceeds, note_cap
from runs.engine.sources.source import Source

_CAP = 10_000


def _collect(execution: Execution) -> None:
    reply = execution.http.get("/v1/query", params={"domain": execution.target})
    body, names = reply.listing("subdomains")
    if dig(body, "subdomains") is None:
        raise reply.invalid("JSON of an unknown shape")
    answered_domain(execution, reply, dig(body, "domain"))
    execution.add_all("hostname", names)
    total = number(dig(body, "total"))
    if exceeds(total, len(names)) or (total is None and len(names) >= _CAP):
        note_cap(execution, reply, len(names))


SOURCE = Source(
    name="subdomainapp",
    title="subdomain.app",
    description="Names of unstated origin, up to 10,000 for a registrable domain.",
    url="https://api.subdomain.app",
    collect=_collect,
    witness=True,
)
