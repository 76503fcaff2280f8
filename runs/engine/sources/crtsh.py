from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.messages import Rate
from runs.engine.sources.certificates import Certificates
from runs.engine.sources.paging import note_cap
from runs.engine.sources.source import Source

_CAP = 10_000


def _collect(execution: Execution) -> None:
    # At its cap the server keeps the oldest names, so expired certificates would crowd out current ones.
    params = {"q": f"%.{execution.target}", "output": "json", "exclude": "expired"}
    reply = execution.http.get("/", params=params)
    _, rows = reply.listing()
    certificates, matched = Certificates(execution), 0
    for row in rows:
        value, count, subject = dig(row, "name_value"), dig(row, "result_count"), dig(row, "common_name")
        names = value.splitlines() if isinstance(value, str) else [value]
        certificates.add([*names, subject] if subject else names, dig(row, "not_before"), dig(row, "not_after"))
        matched += count if isinstance(count, int) else len(names)
    if matched >= _CAP:
        note_cap(execution, reply, _CAP)
    else:
        certificates.date_names(expired_included=False)


SOURCE = Source(
    name="crtsh",
    title="crt.sh",
    description="Names on unexpired certificates in the Certificate Transparency logs.",
    url="https://crt.sh",
    collect=_collect,
    allowance=Rate(5, 60),
    # It may work on a large domain for two minutes before it sends the first byte.
    patience=3,
    witness=True,
)
