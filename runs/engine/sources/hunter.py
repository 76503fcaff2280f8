from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig, dig_list
from runs.engine.messages import Rate
from runs.engine.sources.paging import Pages, exceeds, note_cap
from runs.engine.sources.source import Source
from runs.engine.stop import Stop

# One credit's worth, and the most that the free plan gives.
_PAGE_SIZE = 10


def _check(reply: Reply) -> None:
    if reply.status == 403:
        raise reply.throttled()
    if reply.status == 429:
        raise reply.out_of_quota()


def _collect(execution: Execution) -> None:
    Pages(execution, first=execution.job.start).read(_read_page)


def _read_page(execution: Execution, pages: Pages, offset: int) -> None:
    query = {"domain": execution.target, "type": "generic", "limit": _PAGE_SIZE, "api_key": execution.key}
    reply = execution.http.get("/v2/domain-search", params={**query, "offset": offset}, check=_check, accept=(400,))
    if reply.status == 400:
        if not offset or not reply.mentions("pagination_error"):
            raise Stop("http-400", f"{reply.sender} answered with HTTP 400.")
        # The plan allows no further page. After a short one, there was nothing more to have.
        if offset >= _PAGE_SIZE or offset == execution.job.start:
            note_cap(execution, reply, offset)
        return
    body, emails = reply.listing("data", "emails", beside="data")
    for email in emails:
        if dig(email, "type") != "personal":
            execution.add("email", dig(email, "value"))
        execution.add_all("hostname", [dig(page, "domain") for page in dig_list(email, "sources")])
    total = dig(body, "meta", "results")
    if emails and (total is None or exceeds(total, offset + len(emails))):
        pages.continue_at(offset + len(emails), reply)
    elif exceeds(total, offset + len(emails)):
        note_cap(execution, reply, offset)


SOURCE = Source(
    name="hunter",
    title="Hunter",
    description="Role addresses such as info@, never people's own, and the hosts that show them.",
    url="https://api.hunter.io",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "email"),
    allowance=Rate(8, 1),
    witness=True,
)
