"""The takeover action against real DNS and HTTP on loopback. The services' names exist only in the stand-in's zone."""

from contextlib import ExitStack

import pytest

from tests.support.certificates import self_signed
from tests.support.dns import SERVFAIL, DnsServer
from tests.support.engine import TARGET, run_job
from tests.support.raw_site import closed_port, raw_site
from tests.support.site import Reply, Site, redirect

NAME = f"docs.{TARGET}"
UNUSED = Reply("<p>THERE isn't a GitHub Pages site here.</p>", 404)
TLS = self_signed("other.example")


def pointing_at(end):
    return {NAME: f"CNAME {end}", end: "A 127.0.0.1"}


def check(zone, https=None, http=None, names=(NAME,), settings=None):
    """The details by name, and how the execution ended."""
    with ExitStack() as stack:
        ports = [stack.enter_context(server or closed_port()).port for server in (https, http)]
        environment = {
            "HARVESTVIEW_ALLOW_NETWORKS": "127.0.0.1",
            "HARVESTVIEW_WEB_PORTS": "{},{}".format(*ports),
            "HARVESTVIEW_DNS_RESOLVERS": stack.enter_context(DnsServer(zone)).address,
        }
        transcript = run_job(takeover=True, known_hostnames=names, environment=environment | (settings or {}))
    return {each.value: each.details for each in transcript.findings}, transcript.outcome("takeover")


def answer(code, *chain):
    return [{"resolver": "127.0.0.1", "cname_chain": list(chain), "terminal_rcode": code}]


def test_a_name_that_dangles_at_a_claimable_service_is_an_indicator_without_any_request():
    found, outcome = check({NAME: "CNAME docs.azurewebsites.net"}, http=(http := Site()))
    indicator = {
        "classification": "vulnerable-indicator",
        "service": "Microsoft Azure",
        "rule_id": "microsoft-azure",
        "rule_revision": "2025-02-08",
        "matched": ["dns:terminal-rcode=NXDOMAIN"],
    }
    assert found[NAME] == {
        "status": "indicator",
        "dns": answer("NXDOMAIN", "docs.azurewebsites.net"),
        "wildcard_dns": answer("NXDOMAIN"),
        "http": [],
        "indicators": [indicator],
        "error_types": [],
    }
    assert (outcome, http.connections) == (("completed", None), [])


def test_a_services_page_for_an_unused_name_is_one_indicator_whatever_its_certificate():
    found, _ = check(pointing_at("docs.github.io"), Site({"/": UNUSED}, tls=TLS), Site({"/": UNUSED}))
    (indicator,) = found[NAME]["indicators"]
    assert (indicator["classification"], indicator["scheme"]) == ("edge-case", "http")
    assert indicator["matched"] == ["body:There isn't a GitHub Pages site here."]
    assert found[NAME]["http"] == [{"scheme": "http", "status": 404}, {"scheme": "https", "status": 404}]


@pytest.mark.parametrize(
    ("end", "https", "http", "classifications"),
    [
        ("docs.github.io", None, "Our manual", []),
        ("docs.github.io", None, "x" * 2_000_000, []),
        ("docs.other.example", None, UNUSED, []),
        ("docs.azurewebsites.net", None, UNUSED, []),
        ("docs.zendesk.com", None, Reply("Help Center Closed", 404), []),
        ("stats.uptimerobot.com", None, "Our text for page not found", []),
        ("stats.uptimerobot.com", None, Reply("page not found", 404), ["unverified-indicator"]),
        ("docs.helprace.com", "Our help", redirect(f"https://{NAME}/", 301), []),
        ("docs.helprace.com", redirect("/", 301), redirect("/", 301), ["unverified-indicator"]),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_site_in_use_gives_no_indicator_and_a_weak_sign_an_unverified_one(end, https, http, classifications):
    found, outcome = check(pointing_at(end), https and Site({"/": https}, tls=TLS), Site({"/": http}))
    assert [each["classification"] for each in found[NAME]["indicators"]] == classifications
    assert (found[NAME]["status"], outcome[0]) == ("indicator" if classifications else "no-indicator", "completed")


def test_every_name_gets_a_finding_but_the_target_and_names_with_an_underscore():
    found, _ = check({TARGET: "A 192.0.2.1"}, names=[TARGET, NAME, f"_dmarc.{TARGET}"])
    assert {name: (each["status"], each["dns"]) for name, each in found.items()} == {
        NAME: ("no-indicator", answer("NXDOMAIN"))
    }


@pytest.mark.parametrize(
    ("zone", "error"),
    [
        ({f"*.{TARGET}": "CNAME docs.azurewebsites.net"}, "WildcardIndistinguishableError"),
        ({NAME: "CNAME _proof.other.example"}, "InvalidCNAMEError"),
    ],
)
def test_a_name_that_can_never_be_judged_is_inconclusive_and_no_failure(zone, error):
    found, outcome = check(zone)
    assert (found[NAME]["status"], found[NAME]["error_types"], outcome[0]) == ("inconclusive", [error], "completed")


@pytest.mark.parametrize(("others", "status"), [([], "failed"), ([f"www.{TARGET}"], "partial")])
def test_a_dns_failure_is_inconclusive(others, status):
    found, outcome = check({NAME: SERVFAIL}, names=[NAME, *others])
    assert (found[NAME]["status"], found[NAME]["error_types"]) == ("inconclusive", ["DNSError"])
    assert outcome == (status, "incomplete-candidates")


def test_a_service_that_hangs_on_one_scheme_is_inconclusive():
    quick = {"HARVESTVIEW_REQUEST_SECONDS": "1"}
    found, _ = check(pointing_at("docs.github.io"), Site(tls=TLS), raw_site(), settings=quick)
    assert (found[NAME]["status"], found[NAME]["error_types"]) == ("inconclusive", ["TransportError"])


def test_an_address_that_is_not_public_is_not_contacted():
    http = Site({"/": UNUSED})
    found, _ = check(pointing_at("docs.github.io"), http=http, settings={"HARVESTVIEW_ALLOW_NETWORKS": ""})
    assert (found[NAME]["status"], http.connections) == ("inconclusive", [])


def test_without_hostnames_it_is_skipped():
    assert check({}, names=[]) == ({}, ("skipped", "no-input"))
