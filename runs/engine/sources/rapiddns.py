import re

import lxml.etree
import lxml.html

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply
from runs.engine.sources.fields import add_host
from runs.engine.sources.paging import Pages
from runs.engine.sources.source import Source

_PAGE_NUMBER = re.compile(r"[?&]page=([0-9]{1,9})")
_RECORD_TYPE = re.compile(r"[A-Z][A-Z0-9]*")


def _collect(execution: Execution) -> None:
    pages = Pages(execution, first=1)
    for page in pages:
        params = {"full": 1, "page": page if page > 1 else None}
        reply = execution.http.get(f"/subdomain/{execution.target}", params=params)
        rows, last_page = _read(reply)
        for name, value, record_type in rows:
            add_host(execution, name, value if record_type in ("A", "AAAA") else None)
        if page < last_page:
            if not rows:
                raise reply.invalid("an empty page before its last")
            pages.continue_at(page + 1, reply)


def _read(reply: Reply) -> tuple[list[list[str]], int]:
    """The name, value and type of each record on the page, and the number of the last page."""
    try:
        document = lxml.html.document_fromstring(reply.body, lxml.html.HTMLParser(encoding="utf-8"))
    except lxml.etree.ParserError:
        raise reply.invalid("nothing") from None
    table = document.find(".//table")
    # The parser mends a page that was cut off, which would then pass for a shorter list.
    if table is None or b"</table" not in reply.body.lower():
        raise reply.invalid("a page without a whole table of results")
    cells = [[cell.text_content().strip() for cell in row.findall("td")] for row in table.iter("tr")]
    rows = [row[:3] for row in cells if len(row) >= 3 and _RECORD_TYPE.fullmatch(row[2])]
    if any(cells) and not rows:
        raise reply.invalid("a table of something other than DNS records")
    links = " ".join(link.get("href", "") for link in document.find_class("page-link"))
    return rows, max(map(int, _PAGE_NUMBER.findall(links)), default=1)


SOURCE = Source(
    name="rapiddns",
    title="RapidDNS",
    description="Hosts and their addresses, from RapidDNS's web pages.",
    url="https://rapiddns.io",
    collect=_collect,
    result_types=("hostname", "ip"),
    witness=True,
)
