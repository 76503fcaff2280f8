import re

from runs.engine.config import MONTH
from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig, dig_list
from runs.engine.messages import Rate
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source

_PAGE_SIZE = 20
_LAST_PAGE = 9


def _check(reply: Reply) -> None:
    if reply.status == 422 and reply.mentions("SUBSCRIPTION_TOKEN_INVALID"):
        raise reply.denied()
    if reply.status == 402 or (reply.status != 200 and re.search(rb'(?i)"code"\s*:\s*"quota_', reply.body)):
        raise reply.out_of_quota()


def _collect(execution: Execution) -> None:
    searches = [f"site:{execution.target}", f'"{execution.target}"']
    Pages(execution, first=min(execution.job.start // _PAGE_SIZE, _LAST_PAGE)).read(_read_page, searches)


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    headers = {"X-Subscription-Token": execution.key, "Accept": "application/json"}
    # Decorations would put highlighting in the middle of names.
    query = {"q": pages.part, "count": _PAGE_SIZE, "extra_snippets": "true", "text_decorations": "false"}
    reply = execution.http.get("/res/v1/web/search", params={**query, "offset": page}, headers=headers, check=_check)
    body, results = reply.listing("web", "results", beside="query")
    for result in results:
        texts = [dig(result, field) for field in ("url", "title", "description")]
        for text in (*texts, *dig_list(result, "extra_snippets")):
            execution.add_text(text)
    if dig(body, "query", "more_results_available"):
        if page < _LAST_PAGE:
            pages.continue_at(page + 1, reply)
        else:
            execution.cut_short("page-limit", f"{reply.sender} shows only ten pages, and has more.")


SOURCE = Source(
    name="brave",
    title="Brave Search",
    description="Hosts and e-mail addresses in web search results.",
    url="https://api.search.brave.com",
    collect=_collect,
    credentials=("api-key",),
    result_types=("hostname", "email"),
    allowance=(Rate(1, 1), Rate(2000, MONTH)),
    requests_per_answer=2,
)
