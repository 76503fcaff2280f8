from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.messages import Rate
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source


def _collect(execution: Execution) -> None:
    pages = Pages(execution)
    for after in pages:
        params = {"apiKey": execution.key, "domainName": execution.target, "searchAfter": after}
        reply = execution.http.get("/api/v2", params=params)
        body, records = reply.listing("result", "records", beside="result")
        execution.add_all("hostname", [dig(record, "domain") for record in records])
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
