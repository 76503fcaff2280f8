from runs.engine.execution import Execution
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    _, names = execution.http.get(f"/api/v1/domain/{execution.target}/hostnames").listing()
    execution.add_all("hostname", names)


SOURCE = Source(
    name="shodanct",
    title="Shodan CT",
    description="Names from Shodan's mirror of the Certificate Transparency logs.",
    url="https://ctl.shodan.io",
    collect=_collect,
    witness=True,
)
