"""The actions that ask Shodan and RouteViews about a run's addresses."""

from datetime import datetime

import pytest

from runs.engine.actions import routeviews, shodan
from runs.engine.messages import Finding, PermitRequest
from tests.support.dns import DnsServer
from tests.support.engine import TARGET, run_job
from tests.support.providers import KEY, Answer
from tests.support.providers.networks import ORGANISATION, peer
from tests.support.site import Site

ONE, TWO, THREE = "192.0.2.10", "198.51.100.7", "203.0.113.9"
BOTH = pytest.mark.parametrize("action", ["shodan", "routeviews"])


@pytest.fixture
def ask(providers):
    providers.networks.ports[ONE] = [443, 22]
    providers.networks.announced = {"192.0.0.0/16": [64510], "192.0.2.0/24": [64500, 64499]}

    def ask(action, *addresses, keys=True, settings=None, **fields):
        found = [Finding("ip", address) for address in addresses]
        environment = providers.environment(keys=keys) | (settings or {})
        return run_job(environment=environment, carried_findings=found, **{action: True}, **fields)

    return ask


def only(transcript, type):
    (finding,) = (each for each in transcript.findings if each.type == type)
    return finding


def asked(providers):
    return [request.target for request in providers.requests]


@BOTH
def test_the_addresses_that_dns_found_are_asked_about_but_no_internal_one(ask, providers, action):
    with DnsServer({TARGET: [f"A {ONE}", "A 10.1.2.3", "AAAA fd00::1"]}) as dns:
        transcript = ask(action, dns_resolve=True, dns_resolvers=[dns.address])
    assert (asked(providers), transcript.outcome(action)) == ([ONE], ("completed", None))


@BOTH
def test_a_target_that_is_an_address_is_asked_about_and_a_run_without_one_is_skipped(ask, providers, action):
    assert ask(action).outcome(action) == ("skipped", "no-input")
    assert (ask(action, target=ONE).outcome(action), asked(providers)) == (("completed", None), [ONE])


@pytest.mark.parametrize(
    ("action", "keys", "rate"), [("shodan", True, (1, 1)), ("routeviews", False, (1, 1)), ("routeviews", True, (10, 1))]
)
def test_each_request_draws_on_the_providers_allowance(ask, action, keys, rate):
    transcript = ask(action, ONE, TWO, keys=keys, settings={f"HARVESTVIEW_SOURCE_{action.upper()}_RATE": ""})
    assert [(each.provider, each.rate) for each in transcript.of(PermitRequest)] == [(action, rate)] * 2


@BOTH
def test_the_proxy_is_used(ask, providers, action):
    with Site() as proxy:
        ask(action, ONE, proxies=True, settings={"HARVESTVIEW_PROXIES": proxy.url("")})
    assert ([ONE in path for path in proxy.paths], providers.requests) == ([True], [])


@BOTH
@pytest.mark.parametrize(
    ("status", "outcome"), [(401, ("failed", "access-denied")), (429, ("rate-limited", "http-429"))]
)
def test_a_refusal_that_holds_for_every_address_ends_the_work(ask, providers, action, status, outcome):
    providers.script(action, Answer(status))
    transcript = ask(action, ONE, TWO)
    assert (transcript.outcome(action), asked(providers)) == (outcome, [ONE])
    assert "2 of 2" in transcript.finished[action].detail
    assert KEY not in repr(transcript.messages)


@pytest.mark.parametrize(
    ("action", "reason", "error_type"), [("shodan", "target-errors", "HTTP400Error"), ("routeviews", "http-400", None)]
)
def test_an_error_for_one_address_lets_the_work_go_on(ask, providers, action, reason, error_type):
    providers.script(action, Answer(400), target="192.0.2.1")
    finished = ask(action, "192.0.2.1", ONE).finished[action]
    assert (finished.status, finished.stop_reason, finished.error_type) == ("partial", reason, error_type)


@pytest.mark.parametrize("module", [shodan, routeviews])
def test_requests_and_time_are_bounded(ask, providers, monkeypatch, module):
    action = module.ACTION.name
    monkeypatch.setattr(module, "_MOST_REQUESTS", 2)
    transcript = ask(action, ONE, TWO, THREE)
    assert (transcript.outcome(action), asked(providers)) == (("partial", "request-limit"), [ONE, TWO])
    assert "AS64500" in transcript.values("asn")
    monkeypatch.setattr(module, "_MOST_SECONDS", 0)
    assert (ask(action, ONE).outcome(action), len(providers.requests)) == (("failed", "runtime-limit"), 2)


def test_shodan_is_skipped_without_a_key(ask, providers):
    assert (ask("shodan", ONE, keys=False).outcome("shodan"), asked(providers)) == (
        ("skipped", "missing-credentials"),
        [],
    )


def test_a_shodan_host_is_tidied_and_ordered_as_the_format_wants(ask, providers):
    names = {"name": "subjectAltName", "data": rf"0,\x82\x11{TARGET}\x82\x17*.dev.{TARGET}\x82\x15www.{TARGET}"}
    certificate = {"subject": {"CN": f"www.{TARGET}"}, "issuer": {"CN": "Our CA"}, "extensions": [names]}
    web = {"title": " Hello\n", "server": "", "components": {"jQuery": {}, "Nginx": {}}}
    banners = [
        {"port": 443, "transport": "tcp", "http": web, "ssl": {"cert": certificate}, "vulns": {"CVE-1": {}}},
        *[{"port": 53, "transport": "udp", "product": "BIND", "cpe": ["b", "a", "a"], "version": None}] * 2,
        {"port": 70_000, "transport": "tcp"},
        "junk",
    ]
    body = {"asn": "AS64500", "org": "Lark\u200bfield ", "isp": None, "hostnames": ["B.test", "a.test."]}
    providers.script("shodan", Answer(body=body | {"data": banners}))
    transcript = ask("shodan", ONE)
    tls = {"subject_cn": f"www.{TARGET}", "subject_alt_names": [f"*.dev.{TARGET}", TARGET], "issuer_cn": "Our CA"}
    assert only(transcript, "shodan-host").details == {
        "asn": "AS64500",
        "organization": "Larkfield",
        "hostnames": ["a.test", "b.test"],
        "services": [
            {"port": 53, "transport": "udp", "product": "BIND", "cpes": ["a", "b"]},
            {
                "port": 443,
                "transport": "tcp",
                "http": {"title": "Hello", "components": ["Nginx", "jQuery"]},
                "tls": tls,
            },
        ],
    }


def test_shodans_network_is_attributed_to_each_address_that_it_knows(ask, providers):
    providers.networks.ports[THREE] = [80]
    transcript = ask("shodan", THREE, TWO, ONE)
    seen = only(transcript, "asn").imported_fields["observations"]
    assert [(each["organization_label"], each["subject"]["value"]) for each in seen] == [
        (ORGANISATION, ONE),
        (ORGANISATION, THREE),
    ]
    assert (transcript.values("ip"), transcript.outcome("shodan")) == ([ONE, THREE], ("completed", None))


def test_an_address_gets_its_longest_prefix_with_every_origin_and_its_neighbour_no_request(ask, providers):
    transcript = ask("routeviews", ONE, "192.0.2.11", keys=False)
    prefix = only(transcript, "prefix")
    assert (prefix.value, prefix.imported_fields["scope"]) == ("192.0.2.0/24", "external-relationship")
    assert [(each["origin_asn"], each["type"]) for each in prefix.imported_fields["observations"]] == [
        (origin, kind)
        for origin in ("AS64499", "AS64500")
        for kind in ("observed-origin", "bgp-route", "rpki-validation")
    ]
    assert transcript.values("asn") == ["AS64499", "AS64500"]
    assert [request.path for request in providers.requests] == [f"/guest/prefix/{ONE}%2F32"]


def test_routes_are_distinct_ordered_and_never_later_than_their_collection(ask, providers):
    peers = [peer(64503, timestamp="2190-01-01T00:00:00+00:00"), peer(), peer(), peer(peer_addr="nowhere")]
    item = {"prefix": "192.0.2.0/24", "origin_asn": 64500, "reporting_peers": peers}
    providers.script("routeviews", Answer(body=[item, {"prefix": "203.0.113.0/25", "origin_asn": 1}]))
    transcript = ask("routeviews", ONE)
    _, first, second = only(transcript, "prefix").imported_fields["observations"]
    assert (first["peer_asn"], first["observed_at"], first["communities"]) == ("AS64501", "2020-01-05T09:00:00Z", "")
    assert datetime.fromisoformat(second["observed_at"]) == datetime.fromisoformat(second["collected_at"])
    assert transcript.outcome("routeviews") == ("partial", "invalid-response")


def test_an_as_number_costs_two_requests(ask, providers):
    transcript = ask("routeviews", target="AS64510")
    prefix = only(transcript, "prefix")
    states = [each.get("state") for each in prefix.imported_fields["observations"]]
    assert (prefix.value, states) == ("192.0.0.0/16", [None, "not-found"])
    sent = [(request.path, request.headers["Api-Key"]) for request in providers.requests]
    assert sent == [("/asn/64510", KEY), ("/rpki", KEY)]
    assert ask("routeviews", target="AS64511").outcome("routeviews") == ("completed", "no-results")
