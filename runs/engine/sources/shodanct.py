from runs.engine.execution import Execution
from runs.engine.http.reply import Reply
from runs.engine.sources.source import Source
from runs.engine.stop import Stop


def _check(reply: Reply) -> None:
    if reply.status == 404 and reply.mentions('"detail"'):
        raise Stop("not-listed", f"{reply.sender} seems to know nothing of this domain (HTTP 404).")


def _collect(execution: Execution) -> None:
    _, names = execution.http.get(f"/api/v1/domain/{execution.target}/hostnames", check=_check).listing()
    execution.add_all("hostname", names)


SOURCE = Source(
    name="shodanct",
    title="Shodan CT",
    description="Names from Shodan's mirror of the Certificate Transparency logs.",
    url="https://ctl.shodan.io",
    collect=_collect,
    witness=True,
)
