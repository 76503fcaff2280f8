from runs.engine.config import DAY
from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig, dig_list, wait_seconds
from runs.engine.messages import Rate
from runs.engine.sources.fields import in_scope
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source


def _check(reply: Reply) -> None:
    if reply.status == 429:
        raise reply.throttled(wait_seconds(reply.headers.get("X-Rate-Limit-Reset-After")))


def _collect(execution: Execution) -> None:
    Pages(execution).read(_read_page)


def _read_page(execution: Execution, pages: Pages, after: str | None) -> None:
    params = {"q": f"domain:{execution.target}", "size": 100, "search_after": after}
    reply = execution.http.get("/api/v1/search/", params=params, headers={"API-Key": execution.key}, check=_check)
    _, results = reply.listing("results", beside="total")
    for result in results:
        page = dig(result, "page")
        execution.add_all("hostname", dig(result, "task", "domain"))
        execution.add_all("hostname", dig(page, "domain"))
        execution.add_all("url", dig(page, "url"))
        # The search also matches other people's pages that merely loaded something from the target.
        if in_scope(execution, dig(page, "domain")):
            execution.add_all("ip", dig(page, "ip"))
            execution.add_all("asn", dig(page, "asn"))
    # `has_more` only says whether there are over 10,000, so it takes an empty page to end the answer.
    if results:
        pages.continue_at(",".join(map(str, dig_list(results[-1], "sort"))) or None, reply)


SOURCE = Source(
    name="urlscan",
    title="urlscan.io",
    description="Pages that people have had scanned, with their addresses and networks.",
    url="https://urlscan.io",
    collect=_collect,
    credentials=("api-key",),
    key_optional=True,
    result_types=("hostname", "ip", "asn", "url"),
    allowance=(Rate(30, 60), Rate(500, DAY)),
    requests_per_answer=2,
)
