import re
from urllib.parse import unquote_plus

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply
from runs.engine.messages import Rate
from runs.engine.sources.fields import add_url_hosts
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source
from runs.engine.stop import Stop


def _check(reply: Reply) -> None:
    if reply.status != 403:
        return
    if re.search("Blocked (Site|By Robots)", reply.headers.get("X-Archive-Wayback-Runtime-Error") or reply.text):
        raise Stop("not-listed", f"{reply.sender} has excluded this site from its archive.")
    raise Stop("http-403", f"{reply.sender} refused the query (HTTP 403). The site may be excluded from its archive.")


def _collect(execution: Execution) -> None:
    Pages(execution).read(_read_page)


def _read_page(execution: Execution, pages: Pages, key: str | None) -> None:
    query = {"url": f"*.{execution.target}", "fl": "original", "collapse": "urlkey", "limit": 1000}
    params = {**query, "showResumeKey": "true", "resumeKey": key}
    reply = execution.http.get("/cdx/search/cdx", params=params, check=_check)
    urls = reply.lines()
    # A last line after a blank one is the resume key, which comes percent-encoded.
    has_more = bool(urls) and reply.text.replace("\r", "").strip().endswith(f"\n\n{urls[-1]}")
    for url in urls[:-1] if has_more else urls:
        add_url_hosts(execution, url)
    if has_more:
        pages.continue_at(unquote_plus(urls[-1]), reply)


SOURCE = Source(
    name="waybackarchive",
    title="The Wayback Machine",
    description="Hosts of the pages that the Internet Archive has saved.",
    url="https://web.archive.org",
    collect=_collect,
    # Half the reported limit, because going over it gets the address blocked for an hour.
    allowance=Rate(15, 60),
)
