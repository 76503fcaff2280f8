import re

from runs.engine.config import DAY
from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig, dig_list
from runs.engine.messages import Rate
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source

# The most that every plan allows.
_PAGE_SIZE = 10
# Each page is billed, and later results seldom name the target.
_LAST_RESULT = 100


def _check(reply: Reply) -> None:
    match = re.search(rb'"status"\s*:\s*"([^"]*)', reply.body[:2048])
    status = match[1].lower() if match else b""
    if b"limit reached" in status:
        raise reply.out_of_quota()
    if b"denied" in status:
        raise reply.denied()


def _collect(execution: Execution) -> None:
    Pages(execution, first=1).read(_read_page)


def _read_page(execution: Execution, pages: Pages, first: int) -> None:
    params = {"q": execution.target, "fmt": "json", "s": first, "t": _PAGE_SIZE, "api_key": execution.key}
    reply = execution.http.get("/search", params=params, check=_check)
    body = reply.json()
    answer = dig(body, "response") or body
    if dig(answer, "status") != "OK":
        raise reply.invalid("an error message")
    results = dig_list(answer, "results")
    for result in results:
        for field in ("url", "title", "desc"):
            execution.add_text(dig(result, field))
    if first + len(results) > _LAST_RESULT:
        execution.cut_short("page-limit", f"{reply.sender} may have more than {_LAST_RESULT} results.")
    elif results:
        pages.continue_at(first + len(results), reply)


SOURCE = Source(
    name="mojeek",
    title="Mojeek",
    description="Hosts and e-mail addresses in web search results. Check that your plan lets you keep them.",
    url="https://api.mojeek.com",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "email"),
    allowance=(Rate(5, 1), Rate(100_000, DAY)),
    requests_per_answer=2,
)
