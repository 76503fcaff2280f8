from runs.engine.execution import Execution
from runs.engine.http.reply import dig, dig_list
from runs.engine.messages import Rate
from runs.engine.sources.fields import in_scope
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    path = f"/api/v3/domains/{execution.target}/subdomains"
    pages = Pages(execution)
    for cursor in pages:
        params = {"limit": 40, "cursor": cursor}
        reply = execution.http.get(path, params=params, headers={"x-apikey": execution.key})
        body, domains = reply.listing("data", beside="meta")
        for domain in domains:
            execution.add("hostname", dig(domain, "id"))
            attributes = dig(domain, "attributes")
            names = [dig(record, "value") for record in dig_list(attributes, "last_dns_records")]
            names += dig_list(attributes, "last_https_certificate", "extensions", "subject_alternative_name")
            execution.add_all("hostname", [name for name in names if in_scope(execution, name)])
        if next_cursor := dig(body, "meta", "cursor"):
            pages.continue_at(next_cursor, reply)


SOURCE = Source(
    name="virustotal",
    title="VirusTotal",
    description="Subdomains that VirusTotal knows, with the names in their records and certificates.",
    url="https://www.virustotal.com",
    collect=_collect,
    credentials=("api-key",),
    allowance=Rate(4, 60),
    witness=True,
)
