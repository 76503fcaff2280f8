import re
from base64 import urlsafe_b64encode
from datetime import UTC, datetime, timedelta

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.messages import Rate
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source

# The longest span that it is known to take.
_SEEN_WITHIN = timedelta(days=364)


def _check(reply: Reply) -> None:
    if reply.mentions("Exceed the daily query usage"):
        raise reply.out_of_quota()
    if reply.mentions("Token expired") or re.search(rb'"code"\s*:\s*40001\b', reply.body[:2048]):
        raise reply.denied()


def _collect(execution: Execution) -> None:
    Pages(execution, first=1).read(_read_page)


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    today = datetime.now(UTC).date()
    params = {
        "query": urlsafe_b64encode(f'domain.suffix="{execution.target}"'.encode()),
        "start_time": str(today - _SEEN_WITHIN),
        "end_time": str(today),
        "page": page,
        "page_size": 100,
        "fields": "domain",
        "api-key": execution.key,
    }
    reply = execution.http.get("/search", params=params, check=_check)
    body, services = reply.listing("data", "list", beside="code")
    if dig(body, "code") != 200:
        raise reply.invalid("an error message")
    for service in services:
        execution.add_all("hostname", dig(service, "domain"))
    pages.continue_to_total(services, dig(body, "data", "total"), page + 1, reply)


SOURCE = Source(
    name="hunterhow",
    title="Hunter.how",
    description="Hosts of the services that Hunter.how has scanned in the last year.",
    url="https://api.hunter.how",
    collect=_collect,
    credentials=("api-key",),
    allowance=Rate(1, 2),
)
