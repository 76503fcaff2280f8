from runs.engine.execution import Execution
from runs.engine.messages import Rate
from runs.engine.sources.paging import note_cap
from runs.engine.sources.source import Source

_CAP = 10_000


def _collect(execution: Execution) -> None:
    params = {"domain": execution.target, "limit": _CAP, "hide_header": "true"}
    reply = execution.http.get("/api/v1/subdomains/download", params=params)
    names = reply.lines()
    execution.add_all("hostname", names)
    if len(names) >= _CAP:
        note_cap(execution, reply, _CAP)


SOURCE = Source(
    name="thc",
    title="ip.thc.org",
    description="Names from The Hacker's Choice's DNS data.",
    url="https://ip.thc.org",
    collect=_collect,
    # A download costs three credits, and one comes back every two seconds.
    allowance=Rate(10, 60),
    witness=True,
)
