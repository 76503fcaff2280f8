import re

import lxml.etree
import lxml.html

from runs.engine.execution import Execution
from runs.engine.http.reply import Reply
from runs.engine.messages import Rate
from runs.engine.sources.fields import add_host
from runs.engine.sources.paging import Pages, note_cap
from runs.engine.sources.source import Source

_PAGE_SIZE = 100
_TOTAL = re.compile(r"Total:\s*([0-9][0-9,]{0,14})")
_PAGE_NUMBER = re.compile(r"[?&]page=([0-9]{1,9})")
_RECORD_TYPE = re.compile(r"[A-Z][A-Z0-9]*")


def _collect(execution: Execution) -> None:
    Pages(execution, first=1).read(_read_page)


def _read_page(execution: Execution, pages: Pages, page: int) -> None:
    params = {"full": 1, "page": page if page > 1 else None}
    reply = execution.http.get(f"/subdomain/{execution.target}", params=params)
    rows, last_page, total = _read(reply)
    for name, value, record_type in rows:
        add_host(execution, name, value if record_type in ("A", "AAAA") else None)
    pages.tally(rows, total)
    if page < last_page:
        if not rows:
            raise reply.invalid("an empty page before its last")
        pages.continue_at(page + 1, reply)
    # A visitor may be shown one full page and no link to the rest.
    elif pages.is_short or (total is None and len(rows) == _PAGE_SIZE):
        note_cap(execution, reply, pages.size)


def _read(reply: Reply) -> tuple[list[list[str]], int, int | None]:
    """The name, value and type of each record on the page, the last page's number, and the total of records."""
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
    last_page = max(map(int, _PAGE_NUMBER.findall(links)), default=1)
    total = _TOTAL.search(document.text_content())
    return rows, last_page, int(total[1].replace(",", "")) if total else None


SOURCE = Source(
    name="rapiddns",
    title="RapidDNS",
    description="Hosts and their addresses, from RapidDNS's web pages.",
    url="https://rapiddns.io",
    collect=_collect,
    result_types=("hostname", "ip"),
    allowance=Rate(30, 60),
    witness=True,
)
