from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig, dig_list
from runs.engine.sources.fields import number, ours
from runs.engine.sources.paging import Pages, exceeds, note_cap
from runs.engine.sources.source import Source

_NAMES = (("hostname",), ("subdomains",), ("domain",), ("reverse",), ("forward",), ("subject", "altname"))


def _check(reply: Reply) -> None:
    if reply.status == 400 and reply.mentions("Invalid API key"):
        raise reply.denied()


def _collect(execution: Execution) -> None:
    Pages(execution, first=1).read(_read_page)


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    params = {"q": f"domain:{execution.target}", "page": page, "size": 100}
    headers = {"Authorization": f"bearer {execution.key}"}
    reply = execution.http.get("/api/v2/search/", params=params, headers=headers, check=_check)
    body = reply.json()
    if dig(body, "text") != "Success":
        raise reply.invalid("an error message")
    records = dig_list(body, "results")
    for record in records:
        if names := ours(execution, *(dig(record, *path) for path in _NAMES)):
            execution.add_all("hostname", names)
            execution.add_all("ip", dig(record, "ip"))
            execution.add_all("ip", dig(record, "alternativeip"))
            execution.add_all("asn", dig(record, "asn"))
    pages.tally(records, number(dig(body, "total")))
    if records and exceeds(number(dig(body, "max_page")), page):
        pages.continue_at(page + 1, reply)
    elif pages.is_short:
        note_cap(execution, reply, pages.size)


SOURCE = Source(
    name="onyphe",
    title="ONYPHE",
    description="Hosts, addresses and networks from ONYPHE's recent scans and DNS data.",
    url="https://www.onyphe.io",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "ip", "asn"),
)
