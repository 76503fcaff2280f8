"""The web action against real TLS, HTTP and DNS on loopback."""

import gzip
import threading
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest
import trustme

from runs.engine.actions import hosts
from runs.engine.config import EngineConfig
from runs.engine.messages import PermitRequest
from runs.engine.setting_values import ConfigError
from tests.support.certificates import self_signed, serving
from tests.support.dns import SERVFAIL, DnsServer
from tests.support.engine import TARGET, run_job
from tests.support.raw_site import closed_port, raw_site
from tests.support.site import Reply, Site, redirect

pytestmark = pytest.mark.slow  # Many of them wait for a time limit.

HERE = "A 127.0.0.1"
AUTHORITY = trustme.CA(organization_name="Larkfield CA")
GOOD = serving(AUTHORITY, TARGET, f"*.{TARGET}")
HEAD = b"HTTP/1.1 200 OK\r\n\r\n<title>Endless</title>"
QUICK = {"HARVESTVIEW_REQUEST_SECONDS": "1"}


@pytest.fixture
def look(tmp_path):
    """Runs the action. Its transcript has the details of each host in `sites`."""
    AUTHORITY.cert_pem.write_to_path(bundle := tmp_path / "authority.pem")

    def look(https=None, http=None, zone=None, settings=None, **fields):
        with ExitStack() as stack:
            ports = [stack.enter_context(server or closed_port()).port for server in (https, http)]
            dns = stack.enter_context(DnsServer(zone or {TARGET: HERE}))
            environment = {
                "HARVESTVIEW_ALLOW_NETWORKS": "127.0.0.1",
                "HARVESTVIEW_WEB_PORTS": "{},{}".format(*ports),
                "HARVESTVIEW_DNS_RESOLVERS": dns.address,
                "HARVESTVIEW_DNS_RATE": "unlimited",
                "REQUESTS_CA_BUNDLE": str(bundle),
            }
            transcript = run_job(web=True, environment=environment | (settings or {}), **fields)
        transcript.sites = {each.value: each.details for each in transcript.findings if each.type == "site"}
        transcript.queries = dns.queries
        return transcript

    return look


def test_a_site_is_described_with_its_certificate_after_one_request(look):
    page = Reply("<TITLE lang=fr>\n Café &amp; bar </TITLE>".encode("latin-1"), 403, "text/html; charset=latin-1")
    transcript = look(https := Site({"/": page}, tls=GOOD), http := Site())
    site = transcript.sites[TARGET]
    certificate = site.pop("certificate")
    assert site.pop("server").startswith("BaseHTTP")
    assert site == {"answered": True, "scheme": "https", "status": 403, "title": "Café & bar", "redirect": None}
    assert (certificate["issuer"], certificate["names"]) == ("Larkfield CA", [f"*.{TARGET}", TARGET])
    assert [each.headers["Host"] for each in https.requests] == [f"{TARGET}:{https.port}"]
    assert (http.connections, transcript.outcome("web")) == ([], ("completed", None))


@pytest.mark.parametrize(
    ("tls", "verdict", "days_left"),
    [
        (GOOD, "valid", 60),
        (serving(AUTHORITY, TARGET, days_left=3), "valid", 3),
        (serving(AUTHORITY, TARGET, days_left=-2), "expired", -2),
        (self_signed(TARGET), "untrusted", 90),
        (serving(trustme.CA(), TARGET), "untrusted", 60),
        (serving(AUTHORITY, "other.example"), "wrong-name", 60),
    ],
)
def test_a_certificate_gets_its_verdict_and_the_site_is_read_whatever_that_is(look, tls, verdict, days_left):
    site = look(Site({"/": "<title>Hello</title>"}, tls=tls)).sites[TARGET]
    left = datetime.fromisoformat(site["certificate"]["not_after"]) - datetime.now(UTC)
    assert (site["title"], site["certificate"]["verdict"], round(left / timedelta(1))) == ("Hello", verdict, days_left)


@pytest.mark.parametrize("is_trusted", [True, False])
def test_the_targets_names_in_a_certificate_are_findings_and_dated_only_by_an_authority(look, is_trusted):
    names = TARGET, f"shop.{TARGET}", f"*.dev.{TARGET}", "other.example"
    transcript = look(Site(tls=serving(AUTHORITY, *names) if is_trusted else self_signed(*names)))
    date = datetime.fromisoformat(transcript.sites[TARGET]["certificate"]["not_before"]) if is_trusted else None
    found = {each.value: each.dated for each in transcript.findings if each.type == "hostname"}
    assert found == {f"dev.{TARGET}": date, f"shop.{TARGET}": date}


def test_a_redirect_is_kept_and_not_followed(look):
    with Site() as elsewhere:
        site = look(http=Site({"/": redirect(elsewhere.url("/in"))})).sites[TARGET]
    assert (site["scheme"], site["https_cause"], site["certificate"]) == ("http", "refused", None)
    assert (site["status"], site["redirect"], elsewhere.connections) == (302, elsewhere.url("/in"), [])


@pytest.mark.parametrize(
    ("https", "http", "cause"),
    [
        (closed_port, closed_port, "refused"),
        (raw_site, closed_port, "timeout"),
        (closed_port, raw_site, "timeout"),
        (closed_port, lambda: raw_site(b"HTTP/1.1 200 OK\r\nSlow: ", b"x", pause=0.05), "timeout"),
        (closed_port, lambda: raw_site(b"SSH-2.0-Example\r\n"), "invalid-response"),
        (lambda: raw_site(b"This is not TLS.\r\n"), closed_port, "tls"),
    ],
)
def test_a_host_without_a_site_has_a_cause_and_leaves_the_execution_whole(look, https, http, cause):
    transcript = look(https(), http(), settings=QUICK)
    assert transcript.sites == {TARGET: {"answered": False, "cause": cause, "certificate": None}}
    assert transcript.outcome("web") == ("completed", None)


def test_a_certificate_is_kept_though_no_reply_follows_it(look):
    site = look(raw_site(tls=GOOD), settings=QUICK).sites[TARGET]
    assert (site["answered"], site["cause"], site["certificate"]["verdict"]) == (False, "timeout", "valid")


@pytest.mark.parametrize(("again", "pause"), [(b"x" * 65536, 0), (b"x", 0.05)], ids=["fast", "slow"])
def test_a_site_that_never_stops_is_described_by_its_beginning(look, again, pause):
    site = look(raw_site(HEAD, again, pause=pause, tls=GOOD), settings=QUICK).sites[TARGET]
    assert (site["status"], site["title"]) == (200, "Endless")


def test_odd_replies_are_kept_as_short_storable_text(look):
    body = gzip.compress(b"<title>a\0" + b"b" * 5_000_000)
    page = Reply(body, 301, headers={"Content-Encoding": "gzip", "Location": "http://[broken"})
    site = look(http=Site({"/": page})).sites[TARGET]
    assert (site["title"][-3:], "\0" in site["title"], site["redirect"]) == ("bbb", False, "http://[broken")
    assert len(site["title"]) <= 300


def test_a_name_with_a_refused_address_is_not_contacted(look):
    transcript = look(https := Site(tls=GOOD), http := Site(), settings={"HARVESTVIEW_ALLOW_NETWORKS": ""})
    assert (transcript.sites[TARGET]["cause"], https.connections, http.connections) == ("address-refused", [], [])


@pytest.mark.parametrize("dns_resolve", [True, False])
def test_only_live_names_are_contacted_each_at_its_own_pace_and_checked_address(look, dns_resolve):
    zone = {TARGET: HERE, f"www.{TARGET}": HERE, f"*.any.{TARGET}": HERE, f"old.{TARGET}": "CNAME gone.example"}
    names = [f"{label}.{TARGET}" for label in ("www", "x.any", "old", "dead")]
    transcript = look(Site(tls=GOOD), zone=zone, known_hostnames=names, dns_resolve=dns_resolve)
    assert sorted(transcript.sites) == [TARGET, f"www.{TARGET}"]
    assert {each.provider for each in transcript.of(PermitRequest)} == {f"host:{name}" for name in transcript.sites}
    assert transcript.queries.count((f"www.{TARGET}", "A")) == 1


def test_hosts_are_visited_together_but_only_so_many(look, monkeypatch):
    monkeypatch.setattr(hosts, "CONCURRENCY", 3)
    together, inside, most = threading.Barrier(3, timeout=8), [], []

    def page(request):
        inside.append(request)
        together.wait()
        most.append(len(inside))
        inside.pop()
        return "Hello"

    names = [f"h{number}.{TARGET}" for number in range(8)]
    transcript = look(http=Site({"/": page}), zone=dict.fromkeys([TARGET, *names], HERE), known_hostnames=names)
    assert ([site["status"] for site in transcript.sites.values()], max(most)) == ([200] * 9, 3)


def test_an_address_as_the_target_is_visited_without_dns(look):
    transcript = look(Site(tls=serving(AUTHORITY, "127.0.0.1")), target="127.0.0.1")
    assert (transcript.sites["127.0.0.1"]["certificate"]["verdict"], transcript.queries) == ("valid", [])


def test_dns_that_fails_for_every_name_fails_the_action(look):
    assert look(zone={"*": SERVFAIL}).outcome("web") == ("failed", "dns-error")


def test_a_broken_proxy_is_not_taken_for_a_host_without_a_site(look):
    with closed_port() as proxy:
        transcript = look(settings={"HARVESTVIEW_PROXIES": f"socks5://127.0.0.1:{proxy.port}"}, proxies=True)
    assert (transcript.sites[TARGET]["cause"], transcript.outcome("web")) == ("proxy", ("partial", "transport-error"))


@pytest.mark.parametrize("text", ["443", "443,0", "443,80,8080", "https,http", "70000,80"])
def test_ports_that_cannot_be_used_are_refused(text):
    with pytest.raises(ConfigError, match=r"HARVESTVIEW_WEB_PORTS.*not two ports"):
        EngineConfig.from_environment({"HARVESTVIEW_WEB_PORTS": text})
