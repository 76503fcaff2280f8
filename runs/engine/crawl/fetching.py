"""Fetching pages, and the rules that a browser's pages obey too: scope, robots.txt, pace and headers."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from protego import Protego
from requests.structures import CaseInsensitiveDict

from runs.engine.crawl import links
from runs.engine.crawl.cookies import Cookies
from runs.engine.crawl.document import Page, decode
from runs.engine.crawl.failure import PageFailure
from runs.engine.execution import Execution
from runs.engine.http.client import ANY_STATUS, REDIRECTS
from runs.engine.http.reply import Reply
from runs.engine.messages import Rate
from runs.engine.stop import Stop

MAX_PAGE_BYTES = 10 * 1024 * 1024
MAX_REDIRECTS = 10

_ROBOTS_AGENT = "HarvestView"
_MAX_ROBOTS_BYTES = 512 * 1024
_MAX_CRAWL_DELAY = 86_400
_ACCEPT = "text/html,application/xhtml+xml,*/*;q=0.8"


class _Robots(NamedTuple):
    rules: Protego | None = None
    delay: float = 0


class Fetcher:
    """Any thread may use it. Its methods take canonical URLs and raise `PageFailure`."""

    def __init__(self, execution: Execution, start: str, headers: Mapping[str, str]) -> None:
        self._execution = execution
        self._config = execution.job.config
        self._headers = headers
        home = links.origin_of(start)
        self._home = {home, home.replace("http://", "https://")}
        self._cookies = Cookies()
        self._robots: dict[str, _Robots | PageFailure] = {}
        self._robots_lock = threading.Lock()
        self.has_crawl_delay = False

    def load(self, url: str) -> Page:
        url, reply = self._follow(url)
        if not 200 <= reply.status < 300:
            raise PageFailure.status_of(url, reply.status, reply.retry_after)
        content_type = reply.headers.get("Content-Type", "")
        check_is_page(url, content_type)
        refresh = _as_sent(reply.headers.get("Refresh", ""))
        encoding, text = decode(reply.body, content_type)
        return Page(url, reply.status, text, content_type, refresh, interpreted=encoding not in ("utf-8", "cp1252"))

    def admit(self, url: str) -> Rate | None:
        """Check that the URL may be asked for, and say at what pace."""
        check_scope(url, self._execution.target)
        rules, delay = self._robots_of(links.origin_of(url))
        if rules and not rules.can_fetch(url, _ROBOTS_AGENT):
            raise PageFailure("robots-disallowed", f"The site's robots.txt does not allow {url} to be read.")
        rate = self._config.site_rate
        return Rate(1, max(delay, rate.seconds / rate.requests if rate else 0)) if delay else rate

    def headers_for(self, url: str) -> Mapping[str, str]:
        """A recipe's headers may be credentials, and go only where its first page is."""
        return self._headers if links.origin_of(url) in self._home else {}

    def _follow(self, url: str, *, is_robots_txt: bool = False) -> tuple[str, Reply]:
        """Only robots.txt may be followed out of the target, as RFC 9309 asks. Every address is checked."""
        first = url
        for _ in range(MAX_REDIRECTS + 1):
            reply = self._get(
                url, self._config.site_rate if is_robots_txt else self.admit(url), beyond_scope=is_robots_txt
            )
            if reply.status not in REDIRECTS or "Location" not in reply.headers:
                return url, reply
            location = links.absolute(url, _as_sent(reply.headers["Location"]))
            if (destination := links.canonical(location)) is None:
                raise PageFailure("out-of-scope", f"{url} redirects to something that is not a web page.")
            url = destination
        raise too_many_redirects(first)

    def _get(self, url: str, rate: Rate | None, *, beyond_scope: bool) -> Reply:
        headers = CaseInsensitiveDict[str | None]({"Accept": _ACCEPT, **self.headers_for(url)})
        if is_within := links.within(url, self._execution.target):
            headers["Cookie"] = self._cookies.header_for(url, headers.get("Cookie") or "")
        try:
            reply = self._execution.http.get(
                url,
                headers=headers,
                rate=rate,
                max_bytes=MAX_PAGE_BYTES,
                accept=ANY_STATUS,
                follow_redirects=False,
                attempts=2,
                beyond_scope=beyond_scope,
            )
        except Stop as stop:
            raise PageFailure.of(stop) from None
        if is_within:
            self._cookies.keep(url, reply)
        return reply

    def _robots_of(self, origin: str) -> _Robots:
        if origin not in self._robots:
            with self._robots_lock:
                if origin not in self._robots:
                    self._robots[origin] = self._read_robots(origin)
        robots = self._robots[origin]
        if isinstance(robots, PageFailure):
            raise robots.with_traceback(None)
        return robots

    def _read_robots(self, origin: str) -> _Robots | PageFailure:
        """As RFC 9309 has it: a file that is not there allows all, and one that cannot be had, nothing."""
        try:
            url, reply = self._follow(f"{origin}/robots.txt", is_robots_txt=True)
        except PageFailure as failure:
            return _Robots() if failure.cause in ("out-of-scope", "redirect-loop") else failure
        if reply.status == 429 or reply.status >= 500:
            return PageFailure.status_of(url, reply.status, reply.retry_after)
        if reply.status >= 300:
            return _Robots()
        rules = Protego.parse(decode(reply.body[:_MAX_ROBOTS_BYTES], "")[1])
        delay = rules.crawl_delay(_ROBOTS_AGENT) or 0
        if not delay > 0:
            return _Robots(rules)
        self.has_crawl_delay = True
        return _Robots(rules, min(delay, _MAX_CRAWL_DELAY))


def check_scope(url: str, target: str) -> None:
    if not links.within(url, target):
        detail = f"{links.host_of(url)} is not at or beneath {target}, so it was not contacted."
        raise PageFailure("out-of-scope", detail)


def check_is_page(url: str, content_type: str) -> None:
    """Any kind of text passes, so that an error message in a page's place is noticed by the selectors."""
    kind = content_type.partition(";")[0].strip().lower()
    if kind and not kind.startswith("text/") and not kind.endswith(("html", "xml", "json")):
        raise PageFailure("not-html", f"{url} is {kind[:100]}, not a web page.", reason="invalid-response")


def too_many_redirects(url: str) -> PageFailure:
    detail = f"{url} redirects more than {MAX_REDIRECTS} times."
    return PageFailure("redirect-loop", detail, reason="invalid-response")


def _as_sent(header: str) -> str:
    """Python reads headers as Latin-1, but servers write URLs in UTF-8."""
    with suppress(UnicodeError):
        return header.encode("latin-1").decode()
    return header
