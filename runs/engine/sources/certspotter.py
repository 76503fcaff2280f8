from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.messages import Rate
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source


def _check(reply: Reply) -> None:
    if reply.body.lstrip().startswith(b"{") and reply.mentions('"rate_limited"'):
        raise reply.throttled()


def _collect(execution: Execution) -> None:
    query = {"domain": execution.target, "include_subdomains": "true", "expand": "dns_names"}
    headers = {"Authorization": execution.key and f"Bearer {execution.key}"}
    pages = Pages(execution)
    for after in pages:
        params = {**query, "after": after}
        reply = execution.http.get("/v1/issuances", params=params, headers=headers, check=_check)
        _, issuances = reply.listing()
        for issuance in issuances:
            names = dig(issuance, "dns_names")
            execution.add_all("hostname", names if isinstance(names, list) else [names])
        if issuances:
            pages.continue_at(dig(issuances[-1], "id"), reply)


SOURCE = Source(
    name="certspotter",
    title="Cert Spotter",
    description="Names on unexpired certificates, from SSLMate's log monitor.",
    url="https://api.certspotter.com",
    collect=_collect,
    credentials=("api-key",),
    key_optional=True,
    allowance=Rate(10, 3600),
    # Only an empty page shows that the answer is whole.
    requests_per_answer=2,
    witness=True,
)
