"""The cookies that sites set during one execution."""

import threading
from http.cookiejar import CookieJar, DefaultCookiePolicy
from types import SimpleNamespace
from typing import Any
from urllib.request import Request

from runs.engine.http.reply import Reply

# A site that sets another on every page would in the end refuse the requests that carry them all.
_MAX_COOKIES = 100


class Cookies:
    def __init__(self) -> None:
        self._jar = CookieJar(DefaultCookiePolicy(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain))
        self._lock = threading.Lock()

    def keep(self, url: str, reply: Reply) -> None:
        if "Set-Cookie" in reply.headers:
            response: Any = SimpleNamespace(info=lambda: reply.headers)
            with self._lock:
                self._jar.extract_cookies(response, Request(url))
                for cookie in list(self._jar)[_MAX_COOKIES:]:
                    self._jar.clear(cookie.domain, cookie.path, cookie.name)

    def header_for(self, url: str, given: str) -> str | None:
        """Those that a recipe has `given` outrank the site's own of the same name."""
        with self._lock:
            if not self._jar:
                return given or None
            self._jar.add_cookie_header(request := Request(url))
        names = {pair.partition("=")[0].strip() for pair in given.split(";")}
        kept = [pair for pair in request.get_header("Cookie", "").split("; ") if pair.partition("=")[0] not in names]
        return "; ".join(filter(None, [given, *kept])) or None
