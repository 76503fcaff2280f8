from runs.engine.execution import Execution
from runs.engine.messages import Rate
from runs.engine.sources.fields import in_scope
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    reply = execution.http.get(f"/pdns/forward/{execution.target}")
    records = reply.json_lines()
    if not all("rrtype" in record for record in records):
        raise reply.invalid("an error message")
    for record in records:
        if record["rrtype"] in ("A", "AAAA") and in_scope(execution, record.get("rrname")):
            execution.add("ip", record.get("rrdata"), dated=record.get("time_first"))


SOURCE = Source(
    name="robtex",
    title="Robtex",
    description="Addresses that the target itself has had, from passive DNS.",
    url="https://freeapi.robtex.com",
    collect=_collect,
    result_types=("ip",),
    allowance=Rate(10, 3600),
)
