from base64 import b64encode

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.sources.fields import number, ours
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source

_SUCCESS = 60000
_NAMES = ("domain", "hostname", "rdns")
# E-mail addresses come only from these. A service's `body` would make a page many times as large.
_TEXTS = ("banner", "header", "ssl")


def _check(reply: Reply) -> None:
    if reply.status == 402:
        raise reply.out_of_quota()


def _collect(execution: Execution) -> None:
    Pages(execution, first=1).read(_read_page)


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    search = {
        "qbase64": b64encode(f'domain="{execution.target}"'.encode()).decode(),
        "sub_type": "all",
        "page": page,
        "pagesize": 100,
        "fields": ",".join(("ip", "asn", "url", *_NAMES, *_TEXTS)),
    }
    reply = execution.http.post("/v2/search", json=search, headers={"API-KEY": execution.key}, check=_check)
    body, services = reply.listing("data", beside="code")
    if dig(body, "code") != _SUCCESS:
        raise reply.invalid("an error message")
    for service in services:
        if names := ours(execution, *(dig(service, field) for field in _NAMES)):
            execution.add_all("hostname", names)
            execution.add_all("ip", dig(service, "ip"))
            execution.add_all("asn", str(dig(service, "asn") or ""))
        execution.add_all("url", dig(service, "url"))
        for field in _TEXTS:
            execution.add_text(dig(service, field))
    pages.continue_to_total(services, number(dig(body, "total")), page + 1, reply)


SOURCE = Source(
    name="zoomeye",
    title="ZoomEye",
    description="Services that ZoomEye has scanned, with their addresses and networks.",
    url="https://api.zoomeye.ai",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "email", "ip", "asn", "url"),
)
