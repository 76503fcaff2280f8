from runs.engine.execution import Execution
from runs.engine.http.reply import dig
from runs.engine.sources.fields import add_host, number
from runs.engine.sources.paging import Pages, note_cap
from runs.engine.sources.source import Source

# For each list, the largest page that it is known to give.
_PAGE_SIZES = {"ListSubDomain": 1000, "ListDNS": 30}


def _collect(execution: Execution) -> None:
    Pages(execution, first=1).read(_read_page, list(_PAGE_SIZES))


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    reply = execution.http.post(
        f"/trpc.backendhub.public.WindvaneService/{pages.part}",
        json={"domain": execution.target, "page_request": {"page": page, "count": _PAGE_SIZES[pages.part]}},
        headers={"X-Api-Key": execution.key},
    )
    body, rows = reply.listing("data", "list", beside="code")
    if dig(body, "code") != 0:
        raise reply.invalid("an error message")
    for row in rows:
        address = dig(row, "answer") if dig(row, "answer_type") in ("A", "AAAA") else None
        add_host(execution, dig(row, "domain"), address)
    counters = dig(body, "data", "page_response")
    pages.tally(rows, number(dig(counters, "total")))
    last_page = number(dig(counters, "total_page"))
    if rows and (last_page is None or page < last_page):
        pages.continue_at(page + 1, reply)
    elif pages.is_short:
        note_cap(execution, reply, pages.size)


SOURCE = Source(
    name="windvane",
    title="Windvane",
    description="Subdomains, and the addresses that they have had.",
    url="https://windvane.lichoin.com",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "ip"),
    requests_per_answer=2,
)
