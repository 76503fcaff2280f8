import re
from base64 import b64encode

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.messages import Rate
from runs.engine.names import url_host
from runs.engine.sources.fields import add_host
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source


def _check(reply: Reply) -> None:
    # The text may be Chinese, so only its number counts.
    match = re.search(rb'"errmsg"\s*:\s*"[^"0-9-]*(-?[0-9]{1,9})', reply.body[:2048])
    code = match and int(match[1])
    if code == -700:
        raise reply.denied()
    if code in (820031, 45022):
        raise reply.out_of_quota()
    if code == 45012:
        raise reply.throttled()


def _collect(execution: Execution) -> None:
    Pages(execution).read(_read_page)


def _read_page(execution: Execution, pages: Pages, cursor: str | None) -> None:
    query = b64encode(f'domain="{execution.target}"'.encode())
    params = {"qbase64": query, "fields": "host,ip", "size": 1000, "next": cursor, "key": execution.key}
    reply = execution.http.get("/api/v1/search/next", params=params, check=_check)
    body, rows = reply.listing("results", beside="error")
    for row in rows:
        match row:
            case [str(host), address]:
                add_host(execution, url_host(host), address)
            case _:
                raise reply.invalid("rows of an unknown shape")
    if rows and (next_cursor := dig(body, "next")):
        pages.continue_at(next_cursor, reply)


SOURCE = Source(
    name="fofa",
    title="FOFA",
    description="Hosts and addresses of the services that FOFA has scanned.",
    url="https://fofa.info",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "ip"),
    allowance=Rate(1, 1),
    requests_per_answer=2,
)
