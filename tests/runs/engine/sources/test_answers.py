"""What each provider says in a way of its own."""

from unittest import mock

import pytest
import time_machine

from runs.allowances.permits import is_success
from runs.engine.http.transport import Transport
from runs.engine.messages import PermitRequest, Rate, RequestReport
from tests.support.dns import SERVFAIL, DnsServer
from tests.support.engine import TARGET as D
from tests.support.providers import Answer
from tests.support.providers.refusals import BAD_KEY, NOT_LISTED, SPENT_QUOTA


def many(count):
    return [f"h{number}.{D}" for number in range(count)]


@pytest.mark.parametrize(
    ("name", "answer", "reason", "wait"),
    [
        ("hackertarget", Answer(body="API count exceeded - Increase Quota"), "quota-exhausted", None),
        ("certspotter", Answer(body={"code": "rate_limited", "message": "wait"}), "http-429", None),
        ("shodan", Answer(401, {"error": "Insufficient query credits"}), "quota-exhausted", None),
        ("netlas", Answer(402), "quota-exhausted", None),
        *((name, answer, "quota-exhausted", None) for name, answer in SPENT_QUOTA.items()),
        ("netlas", Answer(400, SPENT_QUOTA["netlas"].body), "quota-exhausted", None),
        ("netlas", Answer(429, {"type": "request_was_throttled"}, {"Retry-After": 42}), "http-429", 42),
        ("fullhunt", Answer(400, {"error": "credit_limit_reached"}), "quota-exhausted", None),
        ("fofa", Answer(body={"error": True, "errmsg": "[45012] 请求速度过快"}), "http-429", None),
        ("hunter", Answer(403), "http-429", None),
        ("hunter", Answer(429), "quota-exhausted", None),
        ("brave", Answer(429, {"error": {"code": "QUOTA_LIMITED"}}), "quota-exhausted", None),
        ("brave", Answer(429, {"error": {"code": "RATE_LIMITED", "quota_limit": 9}}), "http-429", None),
        ("urlscan", Answer(429, headers={"X-Rate-Limit-Reset-After": 42}), "http-429", 42),
        ("fullhunt", Answer(429, {"retry_after": 42}), "http-429", 42),
        ("leakix", Answer(429, headers={"x-limited-for": "1m2s500ms"}), "http-429", 62.5),
        ("github-code", Answer(403, headers={"Retry-After": 42}), "http-429", 42),
        (
            "github-code",
            Answer(403, headers={"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 1_800_000_042}),
            "http-429",
            42,
        ),
    ],
)
@time_machine.travel(1_800_000_000, tick=False)
def test_throttling_is_recognised_and_reported(name, answer, reason, wait, providers, ask):
    providers.script(name, answer)
    transcript = ask(name)
    assert transcript.outcome(name) == ("rate-limited", reason)
    assert [(report.outcome, report.retry_after) for report in transcript.of(RequestReport)] == [("throttled", wait)]
    assert transcript.findings == []


@pytest.mark.parametrize(
    ("name", "answer", "reason"),
    [
        (
            "otx",
            Answer(429, {"detail": "Anonymous access is limited. Please authenticate."}),
            "access-denied",
        ),
        ("brave", Answer(422, {"error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}), "access-denied"),
        ("github-code", Answer(403, {"message": "Forbidden"}), "access-denied"),
        ("dnsdb", Answer(403), "access-denied"),
        ("dnsdb", Answer(body='{"cond":"begin"}\n{"cond":"failed","msg":"timeout"}\n'), "invalid-response"),
        ("hackertarget", Answer(body="error check your search parameter"), "invalid-response"),
        ("hackertarget", Answer(body=""), "invalid-response"),
        ("fullhunt", Answer(body={"hosts": [], "status": 400, "message": "No credits"}), "invalid-response"),
        ("rapiddns", Answer(body=f"<table><tr><td>See help.{D}</td></tr></table>"), "invalid-response"),
        (
            "rapiddns",
            Answer(body=f"<table><tr><td>a.{D}</td><td>192.0.2.1</td><td>A</td>"),
            "invalid-response",
        ),
        ("crt-name", Answer(body="crt.name is over capacity. Try again later."), "invalid-response"),
        ("hunter", Answer(400, {"errors": [{"id": "wrong_params"}]}), "http-400"),
        ("crtsh", Answer(404), "http-404"),
        ("anubisdb", Answer(403, "<html>Just a moment</html>"), "access-denied"),
        ("bufferoverun", Answer(body={"Meta": {"Errors": ["timeout"]}, "Results": None}), "invalid-response"),
        ("builtwith", Answer(body={"Results": None, "Errors": [{"Code": -99}]}), "invalid-response"),
        ("hunterhow", Answer(body={"code": 500, "data": None}), "invalid-response"),
        ("sourcegraph", Answer(body='event: error\ndata: {"message":"no"}\n\n'), "invalid-response"),
        ("sourcegraph", Answer(body="event: done\ndata: {}\n\n"), "invalid-response"),
        ("subdomainapp", Answer(body={}), "invalid-response"),
        ("subdomainapp", Answer(body={"domain": "other.test", "total": 0, "subdomains": []}), "invalid-response"),
        ("windvane", Answer(body={"code": 1, "msg": "no"}), "invalid-response"),
        ("zoomeye", Answer(body={"code": 60500, "data": []}), "invalid-response"),
        *((name, answer, "access-denied") for name, answer in BAD_KEY.items()),
        ("netlas", Answer(400, {"detail": "The query cannot be parsed"}), "http-400"),
        ("projectdiscovery", Answer(400, {"message": "invalid domain"}), "http-400"),
        ("fullhunt", Answer(400, {"status": 400, "message": "invalid_domain"}), "http-400"),
        ("waybackarchive", Answer(403), "http-403"),
        ("shodan", Answer(body={"domain": "other.test", "subdomains": ["api"]}), "invalid-response"),
    ],
)
def test_a_failure_is_not_held_against_the_provider_or_taken_for_no_results(name, answer, reason, providers, ask):
    providers.script(name, answer)
    transcript = ask(name)
    assert transcript.outcome(name) == ("failed", reason)
    assert [report.outcome for report in transcript.of(RequestReport)] == ["answered"]


def test_an_empty_page_before_the_last_does_not_end_the_answer_as_whole(providers, ask):
    last = '<a class="page-link" href="?page=3">3</a>'
    rows = (f"<tr><td>a.{D}</td><td>192.0.2.1</td><td>A</td></tr>", "")
    providers.script("rapiddns", *(Answer(body=f"<table>{row}</table>{last}") for row in rows))
    assert ask("rapiddns").outcome("rapiddns") == ("partial", "invalid-response")


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("leakix", "null"),
        ("leakix", ""),
        ("leakix", []),
        ("virustotal", {"data": [], "meta": {"count": 0}}),
        ("shodan", {"domain": D, "subdomains": [], "more": False}),
        ("otx", {"count": 0}),
        ("submd", ""),
        ("mojeek", {"status": "OK", "results": []}),
        ("projectdiscovery", {"domain": D, "subdomains": None}),
        ("whoisxml", {"result": {"nextPageSearchAfter": None}}),
        ("dnsdb", '{"cond":"begin"}\n{}\n{"cond":"ongoing"}\n{"cond":"succeeded"}\n'),
        ("crtsh", b"\xef\xbb\xbf[]"),
    ],
)
def test_other_spellings_of_an_empty_answer_are_understood(name, body, providers, ask):
    providers.script(name, Answer(body=body))
    assert ask(name).outcome(name) == ("completed", "no-results")


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("crtsh", [Answer(body=[{"name_value": f"a.{D}", "result_count": 10_000}])]),
        ("hackertarget", [Answer(body="\n".join(f"{name},192.0.2.1" for name in many(50)))]),
        ("subdomaincenter", [Answer(body=many(500))]),
        ("thc", [Answer(body=f"a.{D}\n" * 10_000)]),
        ("arquivo", [Answer(body=f'{{"url":"http://a.{D}/"}}\n' * 10_000)]),
        ("otx", [Answer(body={"passive_dns": [{"hostname": f"a.{D}"}], "count": 900})]),
        ("securityTrails", [Answer(body={"subdomains": ["a"], "subdomain_count": 2500}), Answer()]),
        ("securityTrails", [Answer(body={"subdomains": [f"h{number}" for number in range(2000)]}), Answer()]),
        ("rapiddns", [Answer(body=f"<table>{f'<tr><td>a.{D}</td><td>192.0.2.1</td><td>A</td></tr>' * 100}</table>")]),
        (
            "hunter",
            [
                Answer(body={"data": {"emails": [{"value": f"info@{D}"}]}, "meta": {"results": 30}}),
                Answer(body={"data": {"emails": []}, "meta": {"results": 30}}),
            ],
        ),
        ("fullhunt", [Answer(body={"hosts": many(1), "metadata": {"all_results_count": 900}})]),
        ("netlas", [Answer(body=[{"data": {"domain": name}} for name in many(200)]), Answer(402)]),
        (
            "github-code",
            [Answer(body={"total_count": 1001, "items": [{"text_matches": [{"fragment": f"a.{D}"}]}]})],
        ),
        (
            "hunter",
            [
                Answer(body={"data": {"emails": [{"value": f"info@{name}"} for name in many(10)]}}),
                Answer(400, {"errors": [{"id": "pagination_error"}]}),
            ],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_known_cap_makes_the_answer_partial(name, answers, providers, ask):
    providers.script(name, *answers)
    assert ask(name, keys=name != "hackertarget").outcome(name) == ("partial", "result-limit")


@pytest.mark.parametrize("name", ["rapiddns", "securityTrails", "virustotal"])
@pytest.mark.parametrize(
    ("cap", "outcome"), [(100, ("partial", "result-limit")), (250, ("completed", None))], ids=["capped", "whole"]
)
def test_an_answer_is_complete_only_if_the_provider_handed_out_all_that_it_has(name, cap, outcome, providers, ask):
    providers.hosts(name, D, many(250))
    providers.caps[name] = cap
    transcript = ask(name, limit=None)
    assert (transcript.outcome(name), len(transcript.values())) == (outcome, cap)


def test_a_page_that_comes_twice_does_not_make_up_the_total(providers, ask):
    providers.hosts("rapiddns", D, many(150))
    providers.ignores_paging = True
    assert ask("rapiddns").outcome("rapiddns") == ("partial", "result-limit")


def test_rapiddns_counts_records_and_not_names_towards_its_total(providers, ask):
    providers.hosts("rapiddns", D, [f"a.{D}", f"a.{D}", D])
    assert ask("rapiddns").outcome("rapiddns") == ("completed", None)


@pytest.mark.parametrize("name", NOT_LISTED)
def test_a_target_that_is_not_listed_is_neither_a_failure_nor_a_complete_answer(name, providers, ask):
    providers.script(name, NOT_LISTED[name])
    transcript = ask(name)
    assert (transcript.outcome(name), len(providers.requests)) == (("skipped", "not-listed"), 1)
    assert is_success(transcript.finished[name])
    assert "key" not in transcript.finished[name].detail


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("shodan", {"error": "No information available for that domain."}),
        ("virustotal", {"error": {"code": "NotFoundError", "message": "Domain not found"}}),
    ],
)
def test_an_unknown_domain_on_a_later_page_does_not_end_the_answer_as_whole(name, body, providers, ask):
    providers.page_size = 1
    providers.script(name, Answer(), Answer(404, body))
    assert ask(name).outcome(name) == ("partial", "http-404")


@pytest.mark.parametrize("name", ["shodan", "projectdiscovery"])
def test_prefixes_belong_to_the_domain_that_the_reply_names(name, providers, ask):
    providers.hosts(name, f"shop.{D}", [f"api.{D}", f"eu.shop.{D}"])
    assert ask(name, target=f"shop.{D}").values() == [f"eu.shop.{D}"]


def test_prefixes_of_an_unnamed_domain_are_not_joined_to_a_subdomain(providers, ask):
    providers.script("shodan", Answer(body={"subdomains": ["api"]}))
    assert ask("shodan", target=f"shop.{D}").outcome("shodan") == ("failed", "invalid-response")


def test_a_whole_name_among_prefixes_does_not_get_the_domain_twice(providers, ask):
    providers.script("projectdiscovery", Answer(body={"domain": D, "subdomains": ["api", f"www.{D}", D]}))
    assert ask("projectdiscovery").values() == [f"api.{D}", f"www.{D}"]


@pytest.mark.parametrize(("target", "is_asked"), [(f"shop.{D}", False), ("example.co.uk", True)])
def test_crt_name_is_asked_only_about_registrable_domains(target, is_asked, providers, ask):
    providers.script("crt-name", Answer(body=""))
    outcome = ("completed", "no-results") if is_asked else ("skipped", "unsupported-target")
    assert (ask("crt-name", target=target).outcome("crt-name"), len(providers.requests)) == (outcome, is_asked)


@pytest.mark.parametrize(("name", "seconds"), [("crtsh", 180), ("thc", 60)])
def test_crtsh_has_longer_to_answer_than_the_others(name, seconds, providers, ask):
    with mock.patch.object(Transport, "exchange", autospec=True, side_effect=Transport.exchange) as exchange:
        ask(name)
    assert exchange.call_args.kwargs["seconds"] == seconds


@pytest.mark.parametrize(("name", "rate"), [("rapiddns", Rate(30, 60)), ("fullhunt", Rate(200, 3600))])
def test_the_default_allowance_is_the_providers_own(name, rate, providers, ask):
    (request,) = ask(name, {f"HARVESTVIEW_SOURCE_{name.upper()}_RATE": ""}).of(PermitRequest)
    assert request.rate == rate


def test_a_certificates_names_are_split_before_they_are_judged(providers, ask):
    providers.hosts("crtsh", D, [f"*.{D}\nmail.{D}\nadmin@corp.{D}\n*.dev.{D}"])
    transcript = ask("crtsh")
    assert [finding.value for finding in transcript.findings] == [f"mail.{D}", f"dev.{D}"]
    assert transcript.finished["crtsh"].rejected == {"target-itself": 1, "invalid": 1}


def test_a_failure_on_a_later_page_keeps_the_earlier_ones(providers, ask):
    providers.script("certspotter", Answer(), Answer(429))
    transcript = ask("certspotter")
    assert (transcript.outcome("certspotter"), len(transcript.values())) == (("partial", "http-429"), 3)


def test_endless_pages_stop_at_the_page_limit(providers, ask, monkeypatch):
    monkeypatch.setattr("runs.engine.sources.paging.MAX_PAGES", 2)
    providers.page_size = 1
    assert ask("virustotal").outcome("virustotal") == ("partial", "page-limit")
    assert len(providers.requests) == 2


def test_rapiddns_takes_addresses_only_from_address_records(providers, ask):
    rows = [
        (f"a.{D}", "2001:DB8::1", "AAAA"),
        (f"b.{D}", "cdn.test.", "CNAME"),
        (f"c.{D}", "192.0.2.9", "TXT"),
    ]
    cells = "".join("<tr><th>1</th><td>{}</td><td>{}</td><td>{}</td></tr>".format(*row) for row in rows)
    providers.script("rapiddns", Answer(body=f"<p>help.{D}</p><table><tbody>{cells}</tbody></table>"))
    transcript = ask("rapiddns")
    assert transcript.values() == [f"a.{D}", f"b.{D}", f"c.{D}"]
    assert transcript.values("ip") == ["2001:db8::1"]


def test_prefixes_may_be_wildcards_or_stand_for_the_target(providers, ask):
    providers.script("projectdiscovery", Answer(body={"subdomains": ["api", "*.dev", "", "*"]}))
    transcript = ask("projectdiscovery")
    assert transcript.values() == [f"api.{D}", f"dev.{D}"]
    assert transcript.finished["projectdiscovery"].rejected == {"target-itself": 2}


def test_virustotal_adds_the_names_in_records_and_certificates(providers, ask):
    attributes = {
        "last_dns_records": [{"value": "192.0.2.1"}, {"value": f"edge.{D}"}],
        "last_https_certificate": {"extensions": {"subject_alternative_name": [f"alt.{D}", "other.test"]}},
    }
    providers.script("virustotal", Answer(body={"data": [{"id": f"api.{D}", "attributes": attributes}]}))
    assert ask("virustotal").values() == [f"alt.{D}", f"api.{D}", f"edge.{D}"]


def test_dnsdb_without_its_last_line_is_partial_and_skips_wildcards(providers, ask):
    rows = "".join(f'{{"obj":{{"rrname":"{label}.{D}."}}}}\n' for label in ("api", "_WILDCARD_"))
    providers.script("dnsdb", Answer(body=f'{{"cond":"begin"}}\n{rows}'))
    transcript = ask("dnsdb")
    assert (transcript.outcome("dnsdb"), transcript.values()) == (
        ("partial", "invalid-response"),
        [f"api.{D}"],
    )


def test_dnsdumpster_pages_on_a_paid_plan(providers, ask):
    providers.page_size = 200
    providers.hosts("dnsdumpster", D, many(201))
    transcript = ask("dnsdumpster")
    assert (transcript.outcome("dnsdumpster"), len(transcript.values())) == (("completed", None), 201)


def test_hunter_never_keeps_a_persons_address(providers, ask):
    emails = [{"value": f"amy@{D}", "type": "personal"}, {"value": f"info@{D}", "type": "generic"}]
    providers.script("hunter", Answer(body={"data": {"emails": emails}, "meta": {"results": 2}}))
    assert ask("hunter").values("email") == [f"info@{D}"]


def test_a_github_search_that_timed_out_is_partial(providers, ask):
    items = [{"text_matches": [{"fragment": f"DB=postgres://app:hunter2@db.{D}/app"}]}]
    providers.script("github-code", Answer(body={"incomplete_results": True, "items": items}))
    transcript = ask("github-code")
    assert transcript.outcome("github-code") == ("partial", "runtime-limit")
    assert [finding.value for finding in transcript.findings] == [f"db.{D}"]


def test_commoncrawl_takes_no_captures_for_an_empty_answer(providers, ask):
    providers.script("commoncrawl", Answer(), Answer(404, {"message": f"No Captures found for: {D}"}))
    assert ask("commoncrawl").outcome("commoncrawl") == ("completed", "no-results")


def test_commoncrawl_reads_the_latest_crawls_and_only_on_its_own_host(providers, ask):
    crawls = [{"id": f"CC-{n}", "cdx-api": f"{providers.url}/commoncrawl/CC-{n}-index"} for n in range(5)]
    crawls.append({"id": "CC-9", "cdx-api": f"{providers.url}/elsewhere/CC-9-index"})
    providers.script("commoncrawl", Answer(body=crawls), Answer(body={"pages": 0}))
    ask("commoncrawl")
    assert [request.path for request in providers.requests[1:]] == [
        "/CC-4-index",
        "/CC-3-index",
        "/CC-2-index",
    ]


def test_shodans_internetdb_fails_when_dns_does(providers, ask):
    with DnsServer({D: SERVFAIL}) as dns:
        transcript = ask("shodanInternetDB", dns_resolvers=[dns.address])
    assert (transcript.outcome("shodanInternetDB"), providers.requests) == (("failed", "dns-error"), [])


def test_an_archived_url_also_gives_the_hosts_in_its_query(providers, ask):
    url = f"http://2fa.{D}/logo.{D}?by=amy@{D}&to=not{D}&u=https%253A%252F%252Fshop.{D}"
    providers.script("waybackarchive", Answer(body=url))
    assert [finding.value for finding in ask("waybackarchive").findings] == [f"2fa.{D}", f"shop.{D}"]


@pytest.mark.parametrize(
    "name",
    ["hunterhow", "onyphe", "scanmalware", "securityscorecard", "sourcegraph", "subdomainapp", "windvane", "zoomeye"],
)
def test_an_answer_that_the_provider_says_is_cut_off_is_partial(name, providers, ask):
    providers.caps[name] = 2
    transcript = ask(name)
    assert (transcript.outcome(name), len(transcript.values())) == (("partial", "result-limit"), 2)


def test_securityscorecard_leaves_out_what_is_disowned_or_belongs_to_another_domain(providers, ask):
    domains = [{"domain": f"a.{D}", "status": "CLAIMED"}, {"domain": f"b.{D}", "status": "REFUTED"}]
    ips = [
        {"ip": "192.0.2.1", "domains": ["other.test"], "hostnames": [f"a.{D}"]},
        {"ip": "192.0.2.2", "domains": ["other.test"]},
        {"ip": "192.0.2.3", "domains": [D], "status": "REFUTED"},
    ]
    providers.script("securityscorecard", Answer(body={"entries": domains}), Answer(body={"entries": ips}))
    transcript = ask("securityscorecard")
    assert (transcript.values(), transcript.values("ip")) == ([f"a.{D}"], ["192.0.2.1"])


def test_securityscorecard_reads_past_a_full_page_whatever_its_size_means(providers, ask):
    pages = (many(50), [f"last.{D}"], [])
    bodies = [{"entries": [{"domain": name} for name in page], "size": len(page)} for page in pages]
    providers.script("securityscorecard", *(Answer(body=body) for body in bodies))
    transcript = ask("securityscorecard")
    assert (transcript.outcome("securityscorecard"), len(transcript.values())) == (("completed", None), 51)


def test_scanmalware_keeps_one_lookup_when_the_other_fails(providers, ask):
    providers.script("scanmalware", Answer(body={"subdomains": [], "degraded": True}), Answer())
    transcript = ask("scanmalware")
    assert (transcript.outcome("scanmalware"), transcript.values()) == (("partial", "invalid-response"), [f"api.{D}"])


def test_apis_guru_reads_only_its_own_specifications_and_passes_over_a_missing_one(providers, ask):
    specs = "https://api.apis.guru/v2/specs"
    apis = {
        "foreign": {"swaggerUrl": f"{providers.url}/elsewhere.json"},
        "missing": {"swaggerUrl": f"{specs}/{D}/a.json"},
        "old": {"preferred": "2", "versions": {"2": {"swaggerUrl": f"{specs}/{D}/b.json"}}},
    }
    swagger = {"schemes": ["http"], "host": f"old.{D}", "basePath": "/v1"}
    providers.script("apis-guru", Answer(body={"apis": apis}), Answer(404), Answer(body=swagger))
    transcript = ask("apis-guru")
    assert (transcript.outcome("apis-guru"), transcript.values("url")) == (("completed", None), [f"http://old.{D}/v1"])
    assert len(providers.requests) == 3


def test_gitlab_keeps_no_query_of_a_url(providers, ask):
    providers.hosts("gitlab", D, [f"a.{D}"])
    assert ask("gitlab").values("url") == [f"https://a.{D}/docs"]


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (Answer(300, []), ("completed", "no-results")),
        (Answer(403, {"error": "Invalid domain"}), ("skipped", "unsupported-target")),
    ],
)
def test_anubisdb_has_statuses_of_its_own(answer, outcome, providers, ask):
    providers.script("anubisdb", answer)
    assert ask("anubisdb").outcome("anubisdb") == outcome
