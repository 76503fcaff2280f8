"""Each provider's own way of listing names, as its documentation describes it."""

import json
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from html import escape
from urllib.parse import quote

from tests.support.providers.answer import Answer

FORMATS = {}


@dataclass(frozen=True)
class Format:
    # Finds the target in the request's path, query and body.
    pattern: str
    answer: Callable

    def target(self, request):
        query = "&".join(f"{name}={value}" for name, value in request.query.items())
        match = re.search(self.pattern.format(r"([\w.:-]+)"), f"{request.path}?{query} {request.body.decode()}")
        return match and match[1]


def address(name):
    """The documentation address that every provider gives for a name."""
    return f"192.0.2.{zlib.crc32(name.encode()) % 254 + 1}"


def _provider(source, pattern):
    def register(answer):
        FORMATS[source] = Format(pattern, answer)
        return answer

    return register


def _from(names, offset, size):
    """The names from an offset on, and the next offset if more remain."""
    offset = int(offset or 0)
    return names[offset : offset + size], str(offset + size) if offset + size < len(names) else ""


def _numbered(names, page, size, first=1):
    return _from(names, (int(page or first) - first) * size, size)


def _prefixes(request, names):
    return [name.removesuffix(f".{request.target}") for name in names if name.endswith(f".{request.target}")]


def _parent(request):
    """The registered domain, which under the endings that tests use is the last two labels."""
    return ".".join(request.target.split(".")[-2:])


def _parents_prefixes(request, names):
    return [name.removesuffix(f".{_parent(request)}") for name in names if name.endswith(f".{_parent(request)}")]


def _stamp(moment, zone="Z"):
    return f"{moment:%Y-%m-%dT%H:%M:%S}{zone}"


def _validity(request, name, zone="Z"):
    start = request.dates[name]
    return {"not_before": _stamp(start, zone), "not_after": _stamp(start + timedelta(days=90), zone)}


def _lines(lines):
    return "".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines)


@_provider("crtsh", r"q=%\.{}")
def _crtsh(request, names, size):
    return [
        {"id": number, "name_value": name, "result_count": 1, **_validity(request, name, zone="")}
        for number, name in enumerate(names)
    ]


@_provider("certspotter", "domain={}")
def _certspotter(request, names, size):
    after = int(request.query.get("after", 0))
    page, _ = _from(names, after, size)
    return [
        {"id": str(number), "dns_names": [name], **_validity(request, name)}
        for number, name in enumerate(page, after + 1)
    ]


@_provider("hackertarget", "q={}")
def _hackertarget(request, names, size):
    return _lines(f"{name},{address(name)}" for name in names) or "No records found"


@_provider("rapiddns", "/subdomain/{}")
def _rapiddns(request, names, size):
    shown, size = names[: request.cap], min(size, 100)
    page, _ = _numbered(shown, request.query.get("page"), size)
    rows = "".join(
        f'<tr><th>{number}</th><td>{escape(name)}</td><td><a href="#">{address(name)}</a></td>'
        "<td>A</td><td>2026-01-05</td></tr>"
        for number, name in enumerate(page, 1)
    )
    last = f'<a class="page-link" href="/subdomain/{request.target}?page={-(-len(shown) // size)}">Last</a>'
    total = f'<div>Total: <span style="color: #39cfca; ">{len(names)}</span></div>'
    table = f"<table><thead><tr><th>#</th></tr></thead><tbody>{rows}</tbody></table>"
    return f"<html>{total}{table}{last if len(shown) > size else ''}</html>"


@_provider("crt-name", "apex={}")
def _crt_name(request, names, size):
    return _lines(names) if request.target == _parent(request) else Answer(400, "invalid apex")


@_provider("thc", "domain={}")
def _thc(request, names, size):
    return _lines(names)


@_provider("shodanct", "/domain/{}")
@_provider("subdomaincenter", "domain={}")
def _list_of_names(request, names, size):
    return names


@_provider("urlscan", "q=domain:{}")
def _urlscan(request, names, size):
    after = int(request.query.get("search_after", "0").split(",")[0])
    results = [
        {
            "page": {"domain": name, "url": f"https://{name}/", "ip": address(name), "asn": "AS64500"},
            "sort": [number, "id"],
        }
        for number, name in enumerate(_from(names, after, size)[0], after + 1)
    ]
    return {"results": results, "total": len(names), "has_more": False}


@_provider("waybackarchive", r"url=\*\.{}")
def _waybackarchive(request, names, size):
    page, more = _from(names, request.query.get("resumeKey", "").rpartition("/")[2], size)
    key = ["", quote(f"example,larkfield)/{more}", safe="")] if more else []
    return _lines([*(f"http://{name}:80/a" for name in page), *key])


@_provider("commoncrawl", r"url=\*\.{}")
def _commoncrawl(request, names, size):
    if request.path == "/collinfo.json":
        return [{"id": "CC-MAIN-2026-01", "cdx-api": "https://index.commoncrawl.org/CC-MAIN-2026-01-index"}]
    if "showNumPages" in request.query:
        return {"pages": -(-len(names) // size)}
    page, _ = _numbered(names, request.query.get("page"), size, first=0)
    return _lines({"url": f"https://{name}/a"} for name in page)


@_provider("arquivo", "url={}")
def _arquivo(request, names, size):
    return _lines({"url": f"http://{name}/"} for name in names)


@_provider("haveibeenpwned", "domain={}")
def _haveibeenpwned(request, names, size):
    return [
        {"Name": name.partition(".")[0].title(), "Domain": name, "AddedDate": _stamp(request.dates[name])}
        for name in names
    ]


@_provider("shodanInternetDB", "^/{}")
def _shodan_internetdb(request, names, size):
    """Its target is an address."""
    if not names:
        return Answer(404, {"detail": "No information available"})
    return {"ip": request.target, "hostnames": names, "ports": [443]}


@_provider("otx", "/domain/{}")
def _otx(request, names, size):
    records = [
        {"hostname": name, "address": address(name), "record_type": "A", "first": _stamp(request.dates[name], "")}
        for name in names[: request.cap]
    ]
    return {"passive_dns": records, "count": len(names)}


@_provider("virustotal", "/domains/{}")
def _virustotal(request, names, size):
    if not names:
        return Answer(404, {"error": {"code": "NotFoundError", "message": "Domain not found"}})
    page, more = _from(names[: request.cap], request.query.get("cursor"), min(size, int(request.query["limit"])))
    meta = {"count": len(names), "cursor": more} if more else {"count": len(names)}
    return {"data": [{"id": name} for name in page], "meta": meta}


@_provider("securityTrails", "/domain/{}")
def _securitytrails(request, names, size):
    prefixes = _prefixes(request, names)
    if request.path.endswith("/subdomains"):
        shown = prefixes[: request.cap or 2000]
        return {"subdomains": shown, "subdomain_count": len(shown), "meta": {"limit_reached": shown != prefixes}}
    return {"current_dns": {"a": {"values": [{"ip": address(request.target)}]} if prefixes else {}}}


@_provider("shodan", "/dns/domain/{}")
def _shodan(request, names, size):
    if not names:
        return Answer(404, {"error": "No information available for that domain."})
    page, more = _numbered(_parents_prefixes(request, names), request.query.get("page"), size)
    return {"domain": _parent(request), "subdomains": page, "more": bool(more)}


@_provider("censys", r'cert\.names: \\"{}')
def _censys(request, names, size):
    page, more = _from(names, request.json.get("page_token"), size)
    resources = [
        {
            "names": [name],
            "parsed": {"subject": {"email_address": [f"pki@{name}"]}, "validity_period": _validity(request, name)},
        }
        for name in page
    ]
    hits = [{"certificate_v1": {"resource": resource}} for resource in resources]
    return {"result": {"hits": hits, "next_page_token": more}}


@_provider("projectdiscovery", "/dns/{}")
def _projectdiscovery(request, names, size):
    return {"domain": _parent(request), "subdomains": _parents_prefixes(request, names)}


@_provider("fullhunt", "/domain/{}")
def _fullhunt(request, names, size):
    counts = {"all_results_count": len(names), "available_results_for_user": len(names)}
    return {"hosts": names, "status": 200, "message": "", "metadata": counts}


@_provider("bevigil", "/api/{}")
def _bevigil(request, names, size):
    if request.path.endswith("/urls/"):
        return {"urls": [f"https://{name}/v1" for name in names]}
    return {"domain": request.target, "subdomains": names}


@_provider("leakix", "/subdomains/{}")
def _leakix(request, names, size):
    return [{"subdomain": name, "last_seen": "2026-01-05T10:00:00Z"} for name in names] or Answer(204)


@_provider("netlas", r"domain:\*\.{}")
def _netlas(request, names, size):
    if request.cap and request.json["size"] > request.cap:
        return Answer(402)
    return [{"data": {"domain": name}} for name in names[: request.json["size"]]]


@_provider("whoisxml", "domainName={}")
def _whoisxml(request, names, size):
    page, more = _from(names, request.query.get("searchAfter"), size)
    records = [{"domain": name, "firstSeen": int(request.dates[name].timestamp())} for name in page]
    return {"result": {"records": records, "nextPageSearchAfter": more}}


@_provider("dnsdumpster", "/domain/{}")
def _dnsdumpster(request, names, size):
    page, _ = _numbered(names, request.query.get("page"), size)
    records = [{"host": name, "ips": [{"ip": address(name)}]} for name in page]
    return {"a": records, "ns": [], "mx": [], "cname": [], "txt": [], "total_a_recs": len(names)}


@_provider("dnsdb", r"/name/\*\.{}")
def _dnsdb(request, names, size):
    page, more = _from(names, request.query.get("offset"), size)
    rows = [
        {"obj": {"rrname": f"{name.removesuffix('.')}.", "time_first": int(request.dates[name].timestamp())}}
        for name in page
    ]
    return _lines([{"cond": "begin"}, *rows, {"cond": "limited" if more else "succeeded"}])


@_provider("hunter", "domain={}")
def _hunter(request, names, size):
    page, _ = _from(names, request.query.get("offset"), min(size, int(request.query["limit"])))
    emails = [{"value": f"info@{name}", "type": "generic", "sources": [{"domain": name}]} for name in page]
    return {"data": {"emails": emails}, "meta": {"results": len(names)}}


@_provider("brave", 'q=(?:site:|"){}')
def _brave(request, names, size):
    page, more = _numbered(names, request.query.get("offset"), size, first=0)
    results = [{"url": f"https://{name}/", "title": "Home", "description": f"Ask info@{name}"} for name in page]
    return {
        "query": {"more_results_available": bool(more)},
        **({"web": {"results": results}} if page else {}),
    }


@_provider("github-code", 'q="{}')
def _github_code(request, names, size):
    page, more = _numbered(names, request.query.get("page"), size)
    items = [{"text_matches": [{"fragment": f"url: {name}\nowner: ops@{name}"}]} for name in page]
    link = f'<https://api.github.com/search/code?page={int(request.query.get("page", 1)) + 1}>; rel="next"'
    body = {"total_count": len(names), "incomplete_results": False, "items": items}
    return Answer(body=body, headers={"Link": link} if more else {})
