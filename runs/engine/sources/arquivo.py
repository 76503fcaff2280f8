from runs.engine.execution import Execution
from runs.engine.sources.fields import add_url_hosts
from runs.engine.sources.paging import note_cap
from runs.engine.sources.source import Source

_CAP = 10_000


def _collect(execution: Execution) -> None:
    params = {
        "url": execution.target,
        "matchType": "domain",
        "output": "json",
        "fields": "url",
        "limit": _CAP,
    }
    reply = execution.http.get("/wayback/cdx", params=params)
    rows = reply.json_lines()
    for row in rows:
        add_url_hosts(execution, row.get("url"))
    if len(rows) >= _CAP:
        note_cap(execution, reply, _CAP)


SOURCE = Source(
    name="arquivo",
    title="Arquivo.pt",
    description="Hosts of the pages that the Portuguese web archive has saved.",
    url="https://arquivo.pt",
    collect=_collect,
)
