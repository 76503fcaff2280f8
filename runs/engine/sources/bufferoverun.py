from runs.engine.config import MONTH, Rate
from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.sources.fields import add_host
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    reply = execution.http.get("/dns", params={"q": f".{execution.target}"}, headers={"x-api-key": execution.key})
    body, rows = reply.listing("Results", beside="Meta")
    if dig(body, "Meta", "Errors"):
        raise reply.invalid("an error message")
    for row in rows:
        if not (isinstance(row, str) and "," in row):
            raise reply.invalid("rows of an unknown shape")
        # The columns between these two may be quoted and hold commas.
        add_host(execution, row.rpartition(",")[2], row.partition(",")[0])


SOURCE = Source(
    name="bufferoverun",
    title="BufferOver",
    description="Names on the certificates met in scans of IPv4, with their addresses.",
    url="https://tls.bufferover.run",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "ip"),
    allowance=Rate(100, MONTH),
)
