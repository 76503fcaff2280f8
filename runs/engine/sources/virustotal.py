from runs.engine.config import DAY, MONTH
from runs.engine.execution import Execution
from runs.engine.http.reply import dig, dig_list
from runs.engine.messages import Rate
from runs.engine.sources.fields import in_scope
from runs.engine.sources.paging import Pages, note_cap
from runs.engine.sources.source import Source
from runs.engine.stop import Stop


def _collect(execution: Execution) -> None:
    Pages(execution).read(_read_page)


def _read_page(execution: Execution, pages: Pages, cursor: str | None) -> None:
    path, params = f"/api/v3/domains/{execution.target}/subdomains", {"limit": 40, "cursor": cursor}
    reply = execution.http.get(path, params=params, headers={"x-apikey": execution.key}, accept=(404,))
    if reply.status == 404:
        if cursor is None and reply.mentions('"NotFoundError"'):
            return
        raise Stop("http-404", f"{reply.sender} answered with HTTP 404.")
    body, domains = reply.listing("data", beside="meta")
    for domain in domains:
        execution.add("hostname", dig(domain, "id"))
        attributes = dig(domain, "attributes")
        names = [dig(record, "value") for record in dig_list(attributes, "last_dns_records")]
        names += dig_list(attributes, "last_https_certificate", "extensions", "subject_alternative_name")
        execution.add_all("hostname", [name for name in names if in_scope(execution, name)])
    pages.tally([dig(domain, "id") for domain in domains], dig(body, "meta", "count"))
    if next_cursor := dig(body, "meta", "cursor"):
        pages.continue_at(next_cursor, reply)
    elif pages.is_short:
        note_cap(execution, reply, pages.size)


SOURCE = Source(
    name="virustotal",
    title="VirusTotal",
    description="Subdomains that VirusTotal knows, with the names in their records and certificates.",
    url="https://www.virustotal.com",
    collect=_collect,
    credentials=("api-key",),
    allowance=(Rate(4, 60), Rate(500, DAY), Rate(15_500, MONTH)),
    witness=True,
)
