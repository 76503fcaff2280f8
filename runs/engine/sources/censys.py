from functools import partial

from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.sources.certificates import Certificates
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    pages, certificates = Pages(execution), Certificates(execution)
    pages.read(partial(_read_page, certificates))
    # They come in no known order, so only the whole answer shows which is a name's oldest.
    if not pages.is_resumed:
        certificates.date_names(expired_included=True)


def _read_page(certificates: Certificates, execution: Execution, pages: Pages, token: str | None) -> None:
    search = {
        "query": f'cert.names: "{execution.target}"',
        "fields": ["cert.names", "cert.parsed.subject.email_address", "cert.parsed.validity_period.not_before"],
        "page_size": 100,
    }
    reply = execution.http.post(
        "/v3/global/search/query",
        params={"organization_id": execution.job.config.organization_ids.get("CENSYS")},
        headers={"Authorization": f"Bearer {execution.key}"},
        json={**search, "page_token": token} if token else search,
    )
    body, hits = reply.listing("result", "hits", beside="result")
    for hit in hits:
        certificate = dig(hit, "certificate_v1", "resource")
        names = (dig(certificate, "names") or []) if certificate else None
        certificates.add(names, dig(certificate, "parsed", "validity_period", "not_before"))
        execution.add_all("email", dig(certificate, "parsed", "subject", "email_address"))
    if next_token := dig(body, "result", "next_page_token"):
        pages.continue_at(next_token, reply)


SOURCE = Source(
    name="censys",
    title="Censys",
    description="Names and e-mail addresses on certificates. Free accounts cannot search.",
    url="https://api.platform.censys.io",
    collect=_collect,
    result_types=("hostname", "email"),
    credentials=("api-token",),
    witness=True,
)
