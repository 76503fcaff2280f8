from runs.engine.config import DAY
from runs.engine.execution import Execution
from runs.engine.messages import Rate
from runs.engine.sources.fields import require_apex
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    require_apex(execution, "crt.name")
    headers = {"Accept": "text/plain", "Authorization": execution.key and f"Bearer {execution.key}"}
    reply = execution.http.get("/v1/search", params={"apex": execution.target}, headers=headers)
    execution.add_all("hostname", reply.lines())


SOURCE = Source(
    name="crt-name",
    title="crt.name",
    description="Names from the Certificate Transparency logs, for registrable domains only.",
    url="https://crt.name",
    collect=_collect,
    credentials=("api-key",),
    key_optional=True,
    allowance=Rate(100, DAY),
    witness=True,
)
