from runs.engine.config import DAY
from runs.engine.execution import Execution
from runs.engine.messages import Rate
from runs.engine.sources.fields import require_apex
from runs.engine.sources.source import Source
from runs.engine.stop import Stop


def _collect(execution: Execution) -> None:
    require_apex(execution, "sub.md")
    headers = {"Authorization": execution.key and f"Bearer {execution.key}"}
    reply = execution.http.get("/v1/search", params={"apex": execution.target}, headers=headers, accept=(404,))
    if reply.status == 200:
        execution.add_all("hostname", reply.lines())
    elif reply.body.lstrip().startswith(b"<"):
        raise Stop("http-404", f"{reply.sender} answered with HTTP 404.")


SOURCE = Source(
    name="submd",
    title="sub.md",
    description="Names from certificate logs and passive DNS, for registrable domains only.",
    url="https://api.sub.md",
    collect=_collect,
    credentials=("api-key",),
    key_optional=True,
    allowance=(Rate(1, 1), Rate(50, DAY)),
)
