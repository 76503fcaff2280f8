from runs.engine.execution import Execution
from runs.engine.http.reply import dig, dig_list
from runs.engine.messages import Rate
from runs.engine.sources.fields import add_host
from runs.engine.sources.paging import Pages, note_cap
from runs.engine.sources.source import Source

_PAID_PAGE_SIZE = 200


def _collect(execution: Execution) -> None:
    Pages(execution, first=1).read(_read_page)


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    params = {"page": page if page > 1 else None}
    reply = execution.http.get(f"/domain/{execution.target}", params=params, headers={"X-API-Key": execution.key})
    body, hosts = reply.listing("a", beside="ns")
    for record in (*hosts, *dig_list(body, "cname"), *dig_list(body, "mx")):
        # A mail host comes after its preference: "10 mail.example.com".
        name = dig(record, "host")
        name = name.rpartition(" ")[2] if isinstance(name, str) else name
        add_host(execution, name, [dig(entry, "ip") for entry in dig_list(record, "ips")])
    execution.add_all("hostname", [dig(record, "host") for record in dig_list(body, "ns")])
    pages.tally(hosts, dig(body, "total_a_recs"))
    if pages.is_short:
        if len(hosts) >= _PAID_PAGE_SIZE:
            pages.continue_at(page + 1, reply)
        else:
            note_cap(execution, reply, pages.size)


SOURCE = Source(
    name="dnsdumpster",
    title="DNSDumpster",
    description="Hosts and their addresses; 50 on the free plan.",
    url="https://api.dnsdumpster.com",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "ip"),
    allowance=Rate(1, 2),
    witness=True,
)
