"""The request that each provider documents, written out apart from the source that makes it."""

from base64 import b64encode

import pytest
import time_machine

from runs.engine.sources import registry
from tests.support.engine import TARGET as D
from tests.support.providers import KEY

BEARER = {"Authorization": f"Bearer {KEY}"}
CRAWL = {"url": f"*.{D}", "output": "json", "pageSize": "5"}
BRAVE = {"count": "20", "offset": "0", "extra_snippets": "true", "text_decorations": "false"}
SEARCH = b64encode(f'domain="{D}"'.encode()).decode()

# The address and query of the first request, and the headers that matter.
FIRST_REQUESTS = {
    "anubisdb": (f"https://anubisdb.com/anubis/subdomains/{D}", {}, {}),
    "apis-guru": (f"https://api.apis.guru/v2/{D}.json", {}, {}),
    "bufferoverun": ("https://tls.bufferover.run/dns", {"q": f".{D}"}, {"x-api-key": KEY}),
    "builtwith": (
        "https://api.builtwith.com/v23/api.json",
        {"LOOKUP": D, "NOPII": "yes", "NOMETA": "yes", "NOATTR": "yes", "HIDEDL": "yes"},
        {"Authorization": f"API {KEY}"},
    ),
    "fofa": (
        "https://fofa.info/api/v1/search/next",
        {"qbase64": SEARCH, "fields": "host,ip", "size": "1000", "key": KEY},
        {},
    ),
    "gitlab": ("https://gitlab.com/api/v4/projects", {"search": D, "per_page": "20", "page": "1"}, {}),
    "hunterhow": (
        "https://api.hunter.how/search",
        {
            "query": b64encode(f'domain.suffix="{D}"'.encode(), b"-_").decode(),
            "start_time": "2025-03-02",
            "end_time": "2026-03-01",
            "page": "1",
            "page_size": "100",
            "fields": "domain",
            "api-key": KEY,
        },
        {},
    ),
    "mojeek": ("https://api.mojeek.com/search", {"q": D, "fmt": "json", "s": "1", "t": "10", "api_key": KEY}, {}),
    "onyphe": (
        "https://www.onyphe.io/api/v2/search/",
        {"q": f"domain:{D}", "page": "1", "size": "100"},
        {"Authorization": f"bearer {KEY}"},
    ),
    "robtex": (f"https://freeapi.robtex.com/pdns/forward/{D}", {}, {}),
    "scanmalware": (f"https://scanmalware.com/api/v1/ct/dns/{D}", {"subdomain_limit": "5000"}, {}),
    "securityscorecard": (
        f"https://api.securityscorecard.io/parent-domains/{D}/domains",
        {},
        {"Authorization": f"Token {KEY}"},
    ),
    "sourcegraph": (
        "https://sourcegraph.com/.api/search/stream",
        {
            "q": f'"{D}" type:file count:5000 timeout:10s patternType:keyword',
            "v": "V3",
            "cm": "true",
            "cl": "0",
            "max-line-len": "4096",
            "display": "5000",
        },
        {"Accept": "text/event-stream"},
    ),
    "subdomainapp": ("https://api.subdomain.app/v1/query", {"domain": D}, {}),
    "submd": ("https://api.sub.md/v1/search", {"apex": D}, BEARER),
    "windvane": (
        "https://windvane.lichoin.com/trpc.backendhub.public.WindvaneService/ListSubDomain",
        {},
        {"X-Api-Key": KEY},
    ),
    "zoomeye": ("https://api.zoomeye.ai/v2/search", {}, {"API-KEY": KEY}),
    "arquivo": (
        "https://arquivo.pt/wayback/cdx",
        {"url": D, "matchType": "domain", "output": "json", "fields": "url", "limit": "10000"},
        {},
    ),
    "bevigil": (f"https://osint.bevigil.com/api/{D}/subdomains/", {}, {"X-Access-Token": KEY}),
    "brave": (
        "https://api.search.brave.com/res/v1/web/search",
        {"q": f"site:{D}", **BRAVE},
        {"X-Subscription-Token": KEY},
    ),
    "censys": ("https://api.platform.censys.io/v3/global/search/query", {}, BEARER),
    "certspotter": (
        "https://api.certspotter.com/v1/issuances",
        {"domain": D, "include_subdomains": "true", "expand": "dns_names"},
        BEARER,
    ),
    "commoncrawl": ("https://index.commoncrawl.org/collinfo.json", {}, {}),
    "crt-name": ("https://crt.name/v1/search", {"apex": D}, {"Accept": "text/plain", **BEARER}),
    "crtsh": ("https://crt.sh/", {"q": f"%.{D}", "output": "json", "exclude": "expired"}, {}),
    "dnsdb": (
        f"https://api.dnsdb.info/dnsdb/v2/lookup/rrset/name/*.{D}",
        {"limit": "0"},
        {"X-API-Key": KEY, "Accept": "application/x-ndjson"},
    ),
    "dnsdumpster": (f"https://api.dnsdumpster.com/domain/{D}", {}, {"X-API-Key": KEY}),
    "fullhunt": (f"https://fullhunt.io/api/v1/domain/{D}/subdomains", {}, {"X-API-KEY": KEY}),
    "github-code": (
        "https://api.github.com/search/code",
        {"q": f'"{D}"', "per_page": "100", "page": "1"},
        {"Authorization": f"token {KEY}", "Accept": "application/vnd.github.v3.text-match+json"},
    ),
    "hackertarget": ("https://api.hackertarget.com/hostsearch/", {"q": D, "apikey": KEY}, {}),
    "haveibeenpwned": ("https://haveibeenpwned.com/api/v3/breaches", {"domain": D}, {}),
    "hunter": (
        "https://api.hunter.io/v2/domain-search",
        {"domain": D, "type": "generic", "limit": "10", "offset": "0", "api_key": KEY},
        {},
    ),
    "leakix": (f"https://leakix.net/api/subdomains/{D}", {}, {"api-key": KEY, "Accept": "application/json"}),
    "netlas": ("https://app.netlas.io/api/domains/download/", {}, BEARER),
    "otx": (
        f"https://otx.alienvault.com/api/v1/indicators/domain/{D}/passive_dns",
        {},
        {"X-OTX-API-KEY": KEY},
    ),
    "projectdiscovery": (f"https://dns.projectdiscovery.io/dns/{D}/subdomains", {}, {"Authorization": KEY}),
    "rapiddns": (f"https://rapiddns.io/subdomain/{D}", {"full": "1"}, {}),
    "securityTrails": (f"https://api.securitytrails.com/v1/domain/{D}/subdomains", {}, {"APIKEY": KEY}),
    "shodan": (f"https://api.shodan.io/dns/domain/{D}", {"key": KEY, "page": "1"}, {}),
    "shodanct": (f"https://ctl.shodan.io/api/v1/domain/{D}/hostnames", {}, {}),
    "shodanInternetDB": ("https://internetdb.shodan.io/192.0.2.10", {}, {}),
    "subdomaincenter": ("https://api.subdomain.center/", {"domain": D}, {}),
    "thc": (
        "https://ip.thc.org/api/v1/subdomains/download",
        {"domain": D, "limit": "10000", "hide_header": "true"},
        {},
    ),
    "urlscan": ("https://urlscan.io/api/v1/search/", {"q": f"domain:{D}", "size": "100"}, {"API-Key": KEY}),
    "virustotal": (
        f"https://www.virustotal.com/api/v3/domains/{D}/subdomains",
        {"limit": "40"},
        {"x-apikey": KEY},
    ),
    "waybackarchive": (
        "https://web.archive.org/cdx/search/cdx",
        {"url": f"*.{D}", "fl": "original", "collapse": "urlkey", "limit": "1000", "showResumeKey": "true"},
        {},
    ),
    "whoisxml": ("https://subdomains.whoisxmlapi.com/api/v2", {"apiKey": KEY, "domainName": D}, {}),
}


@pytest.mark.parametrize("name", registry())
@time_machine.travel("2026-03-01T12:00:00+00:00")
def test_the_first_request_is_the_documented_one(name, providers, ask):
    url, query, headers = FIRST_REQUESTS[name]
    ask(name, target="192.0.2.10" if name == "shodanInternetDB" else D)
    request = providers.requests[0]
    assert (registry()[name].url + request.path, request.query) == (url, query)
    assert {header: request.headers[header] for header in headers} == headers


@pytest.mark.parametrize(
    ("name", "parameter", "cursors"),
    [
        ("brave", "offset", ["0", "1", "0", "1"]),
        ("certspotter", "after", [None, "2", "3"]),
        ("commoncrawl", "page", [None, None, "0", "1"]),
        ("fofa", "next", [None, "2"]),
        ("github-code", "page", ["1", "2"]),
        ("mojeek", "s", ["1", "3", "4"]),
        ("hunter", "offset", ["0", "2"]),
        ("rapiddns", "page", [None, "2"]),
        ("shodan", "page", ["1", "2"]),
        ("urlscan", "search_after", [None, "2,id", "3,id"]),
        ("virustotal", "cursor", [None, "2"]),
        ("waybackarchive", "resumeKey", [None, "example,larkfield)/2"]),
        ("whoisxml", "searchAfter", [None, "2"]),
    ],
)
def test_each_page_is_asked_for_in_the_providers_own_way(name, parameter, cursors, providers, ask):
    providers.page_size = 2
    ask(name)
    assert [request.query.get(parameter) for request in providers.requests] == cursors


@pytest.mark.parametrize(
    ("name", "parameter", "value"),
    [
        ("hunter", "offset", "140"),
        ("dnsdb", "offset", "140"),
        ("brave", "offset", "7"),
        ("github-code", "page", "2"),
    ],
)
def test_start_becomes_the_providers_offset(name, parameter, value, providers, ask):
    ask(name, start=140)
    assert providers.requests[0].query[parameter] == value


@pytest.mark.parametrize("name", [name for name, source in registry().items() if source.key_optional])
def test_an_optional_key_that_is_not_set_leaves_no_trace(name, providers, ask):
    ask(name, keys=False)
    request = providers.requests[0]
    assert set(request.headers) == {"Host", "User-Agent", "Accept", "Accept-Encoding"}
    assert "apikey" not in request.query


def test_censys_pages_in_the_body_and_names_the_organization(providers, ask):
    providers.page_size = 2
    ask("censys", {"HARVESTVIEW_SOURCE_CENSYS_ORGANIZATION_ID": "org-1"})
    first, second = providers.requests
    assert (first.method, first.query) == ("POST", {"organization_id": "org-1"})
    assert first.json == {
        "query": f'cert.names: "{D}"',
        "fields": ["cert.names", "cert.parsed.subject.email_address", "cert.parsed.validity_period.not_before"],
        "page_size": 100,
    }
    assert second.json == {**first.json, "page_token": "2"}


def test_netlas_asks_for_more_than_the_free_plan_allows_only_after_a_full_answer(providers, ask):
    providers.hosts("netlas", D, [f"h{number}.{D}" for number in range(250)])
    transcript = ask("netlas")
    first, second = (request.json for request in providers.requests)
    assert first == {"q": f"domain:*.{D}", "size": 200, "fields": ["domain"], "source_type": "include"}
    assert second == {**first, "size": 500}
    assert (transcript.outcome("netlas"), len(transcript.values())) == (("completed", None), 250)


@pytest.mark.parametrize(
    ("count", "plan", "sizes", "outcome"),
    [(1200, None, [200, 1000, 10_000], ("completed", None)), (300, 200, [200, 1000], ("partial", "result-limit"))],
)
def test_netlas_without_a_limit_asks_for_more_until_it_has_all_or_is_refused(
    count, plan, sizes, outcome, providers, ask
):
    providers.hosts("netlas", D, [f"h{number}.{D}" for number in range(count)])
    providers.caps["netlas"] = plan
    assert ask("netlas", limit=None).outcome("netlas") == outcome
    assert [request.json["size"] for request in providers.requests] == sizes


def test_commoncrawl_counts_an_indexs_pages_and_then_reads_them(providers, ask):
    ask("commoncrawl")
    assert [(request.path, request.query) for request in providers.requests[1:]] == [
        ("/CC-MAIN-2026-01-index", {**CRAWL, "showNumPages": "true"}),
        ("/CC-MAIN-2026-01-index", {**CRAWL, "page": "0"}),
    ]


def test_securityscorecard_counts_its_pages_from_nought_in_each_list(providers, ask):
    providers.page_size = 2
    ask("securityscorecard")
    assert [(request.path.rpartition("/")[2], request.json) for request in providers.requests] == [
        (part, {"page": page, "page_size": 50}) for part in ("domains", "ips") for page in (0, 1)
    ]


@pytest.mark.parametrize("name", ["anubisdb", "scanmalware"])
def test_a_provider_that_publishes_or_scans_on_a_post_is_only_read(name, providers, ask):
    ask(name)
    assert {request.method for request in providers.requests} == {"GET"}
