from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.messages import Rate
from runs.engine.sources.paging import note_cap
from runs.engine.sources.source import Source

_CAP = 10_000


def _collect(execution: Execution) -> None:
    # At its cap the server keeps the oldest names, so expired certificates would crowd out current ones.
    params = {"q": f"%.{execution.target}", "output": "json", "exclude": "expired"}
    reply = execution.http.get("/", params=params)
    _, certificates = reply.listing()
    matched = 0
    for certificate in certificates:
        value, count = dig(certificate, "name_value"), dig(certificate, "result_count")
        names = value.splitlines() if isinstance(value, str) else [value]
        execution.add_all("hostname", names)
        execution.add_all("hostname", dig(certificate, "common_name"))
        matched += count if isinstance(count, int) else len(names)
    if matched >= _CAP:
        note_cap(execution, reply, _CAP)


SOURCE = Source(
    name="crtsh",
    title="crt.sh",
    description="Names on unexpired certificates in the Certificate Transparency logs.",
    url="https://crt.sh",
    collect=_collect,
    allowance=Rate(5, 60),
    witness=True,
)
