from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    search = {
        "query": f'cert.names: "{execution.target}"',
        "fields": ["cert.names", "cert.parsed.subject.email_address"],
        "page_size": 100,
    }
    pages = Pages(execution)
    for token in pages:
        reply = execution.http.post(
            "/v3/global/search/query",
            params={"organization_id": execution.job.config.organization_ids.get("CENSYS")},
            headers={"Authorization": f"Bearer {execution.key}"},
            json={**search, "page_token": token} if token else search,
        )
        body, hits = reply.listing("result", "hits", beside="result")
        for hit in hits:
            certificate = dig(hit, "certificate_v1", "resource")
            execution.add_all("hostname", dig(certificate, "names") if certificate else [None])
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
