"""The request that each provider documents, written out apart from the source that makes it."""

import pytest

from runs.engine.sources import registry
from tests.support.engine import TARGET as D
from tests.support.providers import KEY

BEARER = {"Authorization": f"Bearer {KEY}"}
CRAWL = {"url": f"*.{D}", "output": "json", "pageSize": "5"}
BRAVE = {"count": "20", "offset": "0", "extra_snippets": "true", "text_decorations": "false"}

# The address and query of the first request, and the headers that matter.
FIRST_REQUESTS = {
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
        ("github-code", "page", ["1", "2"]),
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
