"""Each provider's own way of listing names, as its documentation describes it."""

import json
import re
import zlib
from base64 import b64decode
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
    # The parameter or field that holds the search in Base64, if the target is there.
    encoded: str = ""

    def target(self, request):
        query = "&".join(f"{name}={value}" for name, value in request.query.items())
        text = f"{request.path}?{query} {request.body.decode()}"
        if self.encoded:
            text = b64decode((request.json if request.body else request.query)[self.encoded], "-_").decode()
        match = re.search(self.pattern.format(r"([\w.:-]+)"), text)
        return match and match[1]


def address(name):
    """The documentation address that every provider gives for a name."""
    return f"192.0.2.{zlib.crc32(name.encode()) % 254 + 1}"


def _provider(source, pattern, encoded=""):
    def register(answer):
        FORMATS[source] = Format(pattern, answer, encoded)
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


@_provider("fofa", 'domain="{}', encoded="qbase64")
def _fofa(request, names, size):
    page, more = _from(names, request.query.get("next"), size)
    return {"error": False, "results": [[f"https://{name}:8443", address(name)] for name in page], "next": more}


@_provider("bufferoverun", r"q=\.{}")
def _bufferoverun(request, names, size):
    return {"Meta": {}, "Results": [f'{address(name)},ab12,,"Larkfield, Ltd",{name}' for name in names] or None}


@_provider("zoomeye", 'domain="{}', encoded="qbase64")
def _zoomeye(request, names, size):
    page, _ = _numbered(names[: request.cap], request.json.get("page"), size)
    services = [
        {"ip": address(name), "domain": name, "asn": 64500, "url": f"https://{name}/", "banner": f"Ask ops@{name}"}
        for name in page
    ]
    return {"code": 60000, "total": len(names), "data": services}


@_provider("onyphe", "q=domain:{}")
def _onyphe(request, names, size):
    shown = names[: request.cap]
    page, _ = _numbered(shown, request.query.get("page"), size)
    records = [{"ip": address(name), "hostname": [name], "reverse": "pool.isp.test", "asn": "AS64500"} for name in page]
    counters = {"total": str(len(names)), "max_page": -(-len(shown) // size)}
    return {"error": 0, "text": "Success", **counters, "results": records}


@_provider("builtwith", "LOOKUP={}")
def _builtwith(request, names, size):
    if not names:
        return {"Results": None, "Errors": [{"Message": "No such domain", "Code": -10}]}
    split = [name.partition(".") for name in names]
    paths = [{"Domain": rest, "SubDomain": first, "Url": url} for first, _, rest in split for url in ("dd", "shop")]
    return {"Results": [{"Result": {"Paths": paths}}], "Errors": []}


@_provider("apis-guru", r"/v2/(?:specs/)?{}(?:/|\.json\?)")
def _apis_guru(request, names, size):
    if not names:
        return Answer(404, "<html>File not found</html>")
    if "/specs/" in request.path:
        servers = [{"url": f"https://{name}/v1"} for name in (*names, f"{{region}}.{request.target}")]
        return {"servers": servers, "info": {"contact": {"email": f"api@{names[0]}"}}}
    url = f"https://api.apis.guru/v2/specs/{request.target}/billing/1/openapi.json"
    return {"apis": {f"{request.target}:billing": {"swaggerUrl": url}}}


@_provider("sourcegraph", 'q="{}')
def _sourcegraph(request, names, size):
    chunks = [{"content": f"host={name} owner=ops@{name}"} for name in names[: request.cap]]
    skipped = [{"reason": "shard-match-limit"}] if len(chunks) < len(names) else []
    events = {"matches": [{"type": "content", "chunkMatches": chunks}]} if chunks else {}
    events |= {"filters": [], "progress": {"done": True, "skipped": skipped}, "done": {}}
    return "".join(f"event: {name}\ndata: {json.dumps(data)}\n\n" for name, data in events.items())


@_provider("gitlab", "(?:search|ref)={}")
def _gitlab(request, names, size):
    """Each page is one project, whose ID is the page's number and whose branch is named for the target."""
    if project := re.search(r"/projects/(\d+)/", request.path):
        return _lines(
            f"See <https://{name}/docs?token=1>, or ask ops@{name}." for name in _numbered(names, project[1], size)[0]
        )
    number = int(request.query.get("page", 1))
    page, more = _numbered(names, number, size)
    projects = [{"id": number, "description": None, "default_branch": request.target}] if page else []
    return Answer(body=projects, headers={"X-Next-Page": number + 1 if more else ""})


@_provider("robtex", "/forward/{}")
def _robtex(request, names, size):
    """It holds the target's own addresses, so each name beneath the target stands for one of those."""
    return _lines(
        {
            "rrname": request.target if name.endswith(f".{request.target}") else name,
            "rrtype": "A",
            "rrdata": address(name),
            "time_first": int(request.dates[name].timestamp()),
        }
        for name in names
    )


@_provider("hunterhow", 'suffix="{}', encoded="query")
def _hunterhow(request, names, size):
    page, _ = _numbered(names[: request.cap], request.query.get("page"), size)
    data = {"total": len(names), "list": [{"domain": name} for name in page] or None}
    return {"code": 200, "message": "success", "data": data}


@_provider("securityscorecard", "/parent-domains/{}")
def _securityscorecard(request, names, size):
    page, _ = _numbered(names[: request.cap], request.json.get("page"), min(size, request.json["page_size"]), first=0)
    if request.path.endswith("/ips"):
        entries = [{"ip": address(name), "status": "CLAIMED", "domains": [name]} for name in page]
    else:
        entries = [
            {"domain": name, "status": "ATTRIBUTED", "first_observed_at": _stamp(request.dates[name])} for name in page
        ]
    return {"entries": entries, "size": len(names)}


@_provider("mojeek", "q={}")
def _mojeek(request, names, size):
    page, _ = _from(names, int(request.query.get("s", 1)) - 1, min(size, int(request.query["t"])))
    results = [{"url": f"https://{name}/", "title": "Home", "desc": f"Ask info@{name}"} for name in page]
    return {"response": {"status": "OK", "results": results}}


@_provider("windvane", '"domain": "{}')
def _windvane(request, names, size):
    asked, shown = request.json["page_request"], names[: request.cap]
    size = min(size, asked["count"])
    rows = [{"domain": name} for name in _numbered(shown, asked.get("page"), size)[0]]
    if request.path.endswith("/ListDNS"):
        rows = [row | {"answer": address(row["domain"]), "answer_type": "A"} for row in rows]
    counters = {"total": str(len(names)), "count": str(size), "total_page": str(-(-len(shown) // size))}
    return {"code": 0, "msg": "", "data": {"list": rows, "page_response": counters} if names else None}


@_provider("subdomainapp", "domain={}")
def _subdomainapp(request, names, size):
    shown = names[: request.cap or 10_000]
    return {"domain": _parent(request), "count": len(shown), "total": len(names), "subdomains": shown}


@_provider("scanmalware", "/(?:ct/dns|hosts)/{}")
def _scanmalware(request, names, size):
    if "/hosts/" in request.path:
        return {"subdomains": names[:1], "truncated": {"observed": False}}
    shown = names[: request.cap or int(request.query["subdomain_limit"])]
    return {"subdomains": shown, "subdomains_truncated": shown != names}


@_provider("submd", "apex={}")
def _submd(request, names, size):
    return _lines(names) or Answer(404)


@_provider("anubisdb", "/subdomains/{}")
def _anubisdb(request, names, size):
    return names[:10_000] or Answer(204)
