import re

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig, wait_seconds
from runs.engine.messages import Rate
from runs.engine.sources.source import Source
from runs.engine.stop import Stop

_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


def _check(reply: Reply) -> None:
    if reply.status == 429:
        # A duration such as 250.5ms or 1m30s.
        parts = re.findall(r"([0-9]{1,9}(?:\.[0-9]+)?)(ms|s|m|h)", reply.headers.get("X-Limited-For", ""))
        wait = wait_seconds(sum(float(number) * _SECONDS[unit] for number, unit in parts))
        raise reply.throttled(wait or None)
    if reply.status == 404 and reply.mentions('"Not Found"'):
        raise Stop("not-listed", f"{reply.sender} seems to know nothing of this domain (HTTP 404).")


def _collect(execution: Execution) -> None:
    headers = {"api-key": execution.key, "Accept": "application/json"}
    reply = execution.http.get(f"/api/subdomains/{execution.target}", headers=headers, check=_check, accept=(204,))
    if reply.body.strip():
        _, rows = reply.listing()
        execution.add_all("hostname", [dig(row, "subdomain") for row in rows])


SOURCE = Source(
    name="leakix",
    title="LeakIX",
    description="Subdomains that LeakIX has scanned; no leak data.",
    url="https://leakix.net",
    collect=_collect,
    credentials=("api-key",),
    allowance=Rate(1, 1),
    witness=True,
)
