import re
from functools import partial

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply, dig
from runs.engine.messages import Rate
from runs.engine.sources.fields import add_url_hosts
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source
from runs.engine.stop import Stop

_CRAWLS = 3
_INDEX_PATH = re.compile(r"/\w[\w.-]*", re.ASCII)


def _collect(execution: Execution) -> None:
    indexes = _latest_indexes(execution, execution.http.get("/collinfo.json"))
    Pages(execution, first=0).read(partial(_read_page, {}), indexes)


def _read_page(page_counts: dict[str, int], execution: Execution, pages: Pages, page: int) -> None:
    index, query = pages.part, {"url": f"*.{execution.target}", "output": "json", "pageSize": 5}
    if index not in page_counts:
        page_counts[index] = _count_pages(execution, index, query)
    if page >= page_counts[index]:
        return
    reply = execution.http.get(index, params={**query, "page": page}, accept=(404,))
    if _has_no_captures(reply):
        return
    for row in reply.json_lines():
        add_url_hosts(execution, row.get("url"))
    if page + 1 < page_counts[index]:
        pages.continue_at(page + 1, reply)


def _count_pages(execution: Execution, index: str, query: dict[str, object]) -> int:
    reply = execution.http.get(index, params={**query, "showNumPages": "true"}, accept=(404,))
    count = 0 if _has_no_captures(reply) else dig(reply.json(), "pages")
    if not isinstance(count, int):
        raise reply.invalid("JSON of an unknown shape")
    return count


def _latest_indexes(execution: Execution, catalogue: Reply) -> list[str]:
    """Only the paths are kept, so that the catalogue cannot send a request to another host."""
    _, crawls = catalogue.listing()
    paths = []
    for crawl in sorted(crawls, key=lambda crawl: str(dig(crawl, "id")), reverse=True):
        url = str(dig(crawl, "cdx-api"))
        path = url.removeprefix(SOURCE.base_url(execution.job.config)).removeprefix(SOURCE.url)
        if _INDEX_PATH.fullmatch(path):
            paths.append(path)
    if not paths:
        raise catalogue.invalid("a catalogue without any index on its own host")
    return paths[:_CRAWLS]


def _has_no_captures(reply: Reply) -> bool:
    if reply.status == 404 and not reply.body.lstrip().startswith(b"{"):
        raise Stop("http-404", f"{reply.sender} does not have an index that its catalogue lists.")
    return reply.status == 404


SOURCE: Source = Source(
    name="commoncrawl",
    title="Common Crawl",
    description="Hosts of the pages in the three latest crawls.",
    url="https://index.commoncrawl.org",
    collect=_collect,
    allowance=Rate(30, 60),
    requests_per_answer=1 + 2 * _CRAWLS,
)
