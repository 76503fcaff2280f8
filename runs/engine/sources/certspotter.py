from functools import partial

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.messages import Rate
from runs.engine.sources.certificates import Certificates
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source


def _check(reply: Reply) -> None:
    if reply.body.lstrip().startswith(b"{") and reply.mentions('"rate_limited"'):
        raise reply.throttled()


def _collect(execution: Execution) -> None:
    pages, certificates = Pages(execution), Certificates(execution)
    try:
        pages.read(partial(_read_page, certificates))
    finally:
        # The oldest come first, so an answer may lack its end, but not its beginning.
        if not pages.is_resumed:
            certificates.date_names(expired_included=False)


def _read_page(certificates: Certificates, execution: Execution, pages: Pages, after: str | None) -> None:
    params = {"domain": execution.target, "include_subdomains": "true", "expand": "dns_names", "after": after}
    headers = {"Authorization": execution.key and f"Bearer {execution.key}"}
    reply = execution.http.get("/v1/issuances", params=params, headers=headers, check=_check)
    _, issuances = reply.listing()
    for issuance in issuances:
        certificates.add(dig(issuance, "dns_names"), dig(issuance, "not_before"), dig(issuance, "not_after"))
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
