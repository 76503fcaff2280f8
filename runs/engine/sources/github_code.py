import time

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig, dig_list, wait_seconds
from runs.engine.messages import Rate
from runs.engine.sources.paging import Pages, exceeds, note_cap
from runs.engine.sources.source import Source

_PAGE_SIZE = 100
_CAP = 1000


def _check(reply: Reply) -> None:
    # It throttles with 403 as well as 429.
    if reply.status not in (403, 429):
        return
    reset = reply.headers.get("X-RateLimit-Reset", "")
    if reply.retry_after is None and reply.headers.get("X-RateLimit-Remaining") == "0":
        raise reply.throttled(wait_seconds(max(0, int(reset) - time.time())) if reset.isdecimal() else None)
    if reply.retry_after is not None or reply.mentions("rate limit"):
        raise reply.throttled()


def _collect(execution: Execution) -> None:
    Pages(execution, first=min(execution.job.start, _CAP - 1) // _PAGE_SIZE + 1).read(_read_page)


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    headers = {
        "Authorization": f"token {execution.key}",
        "Accept": "application/vnd.github.v3.text-match+json",
    }
    params = {"q": f'"{execution.target}"', "per_page": _PAGE_SIZE, "page": page}
    reply = execution.http.get("/search/code", params=params, headers=headers, check=_check)
    body, items = reply.listing("items", beside="total_count")
    # A fragment may hold a secret, so nothing of it is kept but the names.
    for item in items:
        for match in dig_list(item, "text_matches"):
            execution.add_text(dig(match, "fragment"))
    if dig(body, "incomplete_results"):
        execution.cut_short("runtime-limit", f"{reply.sender}'s search ran out of time on its side.")
    has_more = 'rel="next"' in reply.headers.get("Link", "")
    if has_more and page * _PAGE_SIZE < _CAP:
        pages.continue_at(page + 1, reply)
    elif has_more or exceeds(dig(body, "total_count"), _CAP):
        note_cap(execution, reply, _CAP)


SOURCE = Source(
    name="github-code",
    title="GitHub",
    description="Hosts and e-mail addresses that public code mentions.",
    url="https://api.github.com",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "email"),
    allowance=Rate(10, 60),
)
