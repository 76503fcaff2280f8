from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.messages import Rate
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    Pages(execution).read(_read_page)


def _read_page(execution: Execution, pages: Pages, after: str | None) -> None:
    params = {"apiKey": execution.key, "domainName": execution.target, "searchAfter": after}
    reply = execution.http.get("/api/v2", params=params)
    body, records = reply.listing("result", "records", beside="result")
    for record in records:
        execution.add("hostname", dig(record, "domain"), dated=dig(record, "firstSeen"))
    if next_after := dig(body, "result", "nextPageSearchAfter"):
        pages.continue_at(next_after, reply)


SOURCE = Source(
    name="whoisxml",
    title="WhoisXML API",
    description="Subdomains from WhoisXML API's DNS data.",
    url="https://subdomains.whoisxmlapi.com",
    collect=_collect,
    credentials=("api-key",),
    allowance=Rate(50, 1),
    witness=True,
)
