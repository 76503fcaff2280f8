"""One spelling for each URL, so that a page is fetched once and its scope is judged on what is contacted."""

import ipaddress
import re
from functools import lru_cache
from urllib.parse import quote, urljoin, urlsplit

import idna

from runs.engine.names import DEFAULT_PORTS, at_or_beneath

MAX_URL_LENGTH = 4096

_HOSTNAME = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
_ESCAPE = re.compile(r"%([0-9A-Fa-f]{2})?")
_UNRESERVED = re.compile(r"[A-Za-z0-9._~-]")
_ROUTE = re.compile(r"[/!=]")
_BEFORE_QUERY = re.compile(r"[^?#]*")


def absolute(base: str, link: str) -> str:
    """Resolve a link as a browser does. One that cannot be resolved comes back as written."""
    link = link.strip()
    try:
        return urljoin(base, _BEFORE_QUERY.sub(lambda path: path[0].replace("\\", "/"), link, count=1))
    except ValueError:
        return link


def canonical(url: str, *, keep_route: bool = False) -> str | None:
    """Return the URL without fragment, credentials, default port or dot segments. None if not http(s).

    `keep_route` keeps a fragment such as `#/offices`, by which a script chooses the page to draw.
    """
    try:
        parts = urlsplit(url)
        if parts.scheme not in DEFAULT_PORTS:
            return None
        site = _site(parts.scheme, parts.netloc)
        path = _without_dot_segments(_escaped(parts.path)) or "/"
        query = f"?{_escaped(parts.query)}" if parts.query else ""
        route = f"#{_escaped(parts.fragment)}" if keep_route and _ROUTE.search(parts.fragment) else ""
    except ValueError:
        return None
    url = site + path + query + route
    return url if len(url) <= MAX_URL_LENGTH else None


def origin_of(url: str) -> str:
    """The scheme, host and port of a canonical URL."""
    return url[: url.index("/", len("https://"))]


def host_of(url: str) -> str:
    site = origin_of(url).partition("//")[2]
    return site[1:].partition("]")[0] if site.startswith("[") else site.partition(":")[0]


def within(url: str, target: str) -> bool:
    """Whether a canonical URL is at or beneath the target."""
    return at_or_beneath(host_of(url), target)


@lru_cache(maxsize=256)
def _site(scheme: str, netloc: str) -> str:
    parts = urlsplit(f"//{netloc}")
    host = (parts.hostname or "").removesuffix(".")
    if ":" in host:
        host = f"[{ipaddress.IPv6Address(host).compressed}]"
    elif not host.isascii():
        host = idna.encode(host, uts46=True).decode()
    elif not _HOSTNAME.fullmatch(host):
        raise ValueError(host)
    # A browser ends the host at a backslash, so it would read such a URL differently.
    if "\\" in netloc or parts.port == 0:
        raise ValueError(netloc)
    port = "" if parts.port in (None, DEFAULT_PORTS[scheme]) else f":{parts.port}"
    return f"{scheme}://{host}{port}"


def _escaped(text: str) -> str:
    return quote(_ESCAPE.sub(_one_spelling, text), safe="%/?:@!$&'()*+,;=")


def _one_spelling(escape: re.Match[str]) -> str:
    if not escape[1]:
        return "%25"
    character = chr(int(escape[1], 16))
    return character if _UNRESERVED.fullmatch(character) else escape[0].upper()


def _without_dot_segments(path: str) -> str:
    if "/." not in path:
        return path
    kept: list[str] = []
    for segment in path.split("/")[1:]:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if path.endswith(("/.", "/..")):
        kept.append("")
    return "/" + "/".join(kept)
