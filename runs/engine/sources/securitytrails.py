from runs.engine.config import MONTH
from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.messages import Rate
from runs.engine.sources.fields import add_prefixes
from runs.engine.sources.paging import exceeds, note_cap
from runs.engine.sources.source import Source

_CAP = 2000


def _collect(execution: Execution) -> None:
    headers = {"APIKEY": execution.key}
    reply = execution.http.get(f"/v1/domain/{execution.target}/subdomains", headers=headers)
    body, prefixes = reply.listing("subdomains", beside="subdomain_count")
    add_prefixes(execution, prefixes, execution.target)
    is_capped = dig(body, "meta", "limit_reached") or len(prefixes) == _CAP
    if is_capped or exceeds(dig(body, "subdomain_count"), len(prefixes)):
        note_cap(execution, reply, len(prefixes))

    reply = execution.http.get(f"/v1/domain/{execution.target}", headers=headers)
    for record_type, field in (("a", "ip"), ("aaaa", "ipv6")):
        _, values = reply.listing("current_dns", record_type, "values", beside="current_dns")
        execution.add_all("ip", [dig(value, field) for value in values])


SOURCE = Source(
    name="securityTrails",
    title="SecurityTrails",
    description="Subdomains, and the addresses of the target itself.",
    url="https://api.securitytrails.com",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "ip"),
    allowance=(Rate(1, 1), Rate(50, MONTH)),
    requests_per_answer=2,
    witness=True,
)
