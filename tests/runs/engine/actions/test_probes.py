"""The actions that ask the target's web servers for names and for paths, against real servers on loopback."""

import hashlib
import itertools
import secrets
import socket
import threading
from contextlib import ExitStack, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
import trustme

from runs.engine.actions import api_scan
from runs.engine.messages import Finding, Permit, PermitRequest
from tests.support.certificates import self_signed, serving
from tests.support.dns import DnsServer
from tests.support.engine import TARGET, run_job
from tests.support.raw_site import closed_port, raw_site
from tests.support.site import Reply, Site, redirect

pytestmark = pytest.mark.slow  # Many of them wait for a time limit.

AUTHORITY = trustme.CA()
HIDDEN = f"intranet.{TARGET}"
NAMES = [f"host{number:02}.{TARGET}" for number in range(30)]
BOTH = pytest.mark.parametrize("action", ["vhost", "api-scan"])


@pytest.fixture
def probe(tmp_path):
    AUTHORITY.cert_pem.write_to_path(bundle := tmp_path / "authority.pem")

    def probe(action, http=None, https=None, *, names=(HIDDEN,), zone=None, settings=None, **fields):
        with ExitStack() as stack:
            ports = [stack.enter_context(server or closed_port()).port for server in (https, http)]
            dns = stack.enter_context(DnsServer(zone or {TARGET: "A 127.0.0.1"}))
            environment = {
                "HARVESTVIEW_ALLOW_NETWORKS": "127.0.0.1",
                "HARVESTVIEW_WEB_PORTS": "{},{}".format(*ports),
                "HARVESTVIEW_DNS_RESOLVERS": dns.address,
                "HARVESTVIEW_DNS_RATE": "unlimited",
                "REQUESTS_CA_BUNDLE": str(bundle),
            }
            fields = {action.replace("-", "_"): True, "known_hostnames": names} | fields
            transcript = run_job(environment=environment | (settings or {}), **fields)
        transcript.ended, transcript.detail = transcript.outcome(action), transcript.finished[action].detail
        transcript.seen = {
            each.value: each.imported_fields["observations"] for each in transcript.findings if each.imported_fields
        }
        transcript.paths = ["/" + url.split("/", 3)[3] for url in transcript.values("url")]
        return transcript

    return probe


def host_of(request):
    return request.headers["Host"].partition(":")[0]


def hosting(sites=None, usual=lambda request: f"No site for {request.headers['Host']}", **options):
    sites = {HIDDEN: Reply("Staff only", 401)} if sites is None else sites

    def answer(request):
        page = sites.get(host_of(request), usual)
        return page(request) if callable(page) else page

    return Site({"/": answer, "/api": Reply("{}", content_type="application/json")}, **options)


@BOTH
def test_an_address_that_is_not_public_is_not_contacted(probe, action):
    transcript = probe(action, site := hosting(), settings={"HARVESTVIEW_ALLOW_NETWORKS": ""})
    assert (transcript.ended, site.connections) == (("failed", "address-refused"), [])


@pytest.mark.parametrize(("action", "host"), [("vhost", "127.0.0.1"), ("api-scan", TARGET)])
def test_every_request_has_a_permit_and_a_refused_one_ends_the_work(probe, action, host):
    permits = probe(action, site := hosting()).of(PermitRequest)
    assert {(each.provider, each.rate) for each in permits} == {(f"host:{host}", (2, 1))}
    # One more for the closed HTTPS port.
    assert len(permits) == len(site.requests) + 1
    transcript = probe(action, site := hosting(), permits=lambda request: Permit(request.ticket, 60, "allowance"))
    assert (transcript.ended, site.connections) == (("rate-limited", "allowance"), [])


class _Tunnel(StreamRequestHandler):
    def handle(self):
        port = int(self.rfile.readline().split()[1].rpartition(b":")[2])
        while self.rfile.readline().strip():
            pass
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as site:
            self.server.tunnels += 1
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            site.sendall(self.rfile.read1())
            self.wfile.write(site.recv(65536))


@BOTH
def test_every_request_goes_through_the_proxy(probe, action):
    with ThreadingTCPServer(("127.0.0.1", 0), _Tunnel) as proxy:
        proxy.tunnels = 0
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        settings = {"HARVESTVIEW_PROXIES": "http://{}:{}".format(*proxy.server_address)}
        transcript = probe(action, site := hosting(), proxies=True, settings=settings)
        proxy.shutdown()
    assert (len(transcript.findings), proxy.tunnels) == (1, len(site.connections))
    assert probe(action, site := hosting(), proxies=True, settings=settings).ended == ("failed", "transport-error")
    assert site.connections == []


@pytest.mark.parametrize(("action", "reason"), [("vhost", "no-endpoints"), ("api-scan", "no-input")])
def test_a_target_without_a_web_server_is_skipped_and_a_silent_one_fails(probe, action, reason):
    assert probe(action).ended == ("skipped", reason)
    assert probe(action, zone={TARGET: []}).ended == ("skipped", reason)
    quick = {"settings": {"HARVESTVIEW_REQUEST_SECONDS": "0.2"}, "vhost_timeout_seconds": 0.2}
    assert probe(action, raw_site(), **quick).ended == ("failed", "request-errors")


def test_a_virtual_host_is_observed_with_all_that_the_decision_rests_on(probe):
    site = hosting({HIDDEN: lambda request: redirect(f"https://{request.headers['Host']}/", 301)})
    transcript = probe("vhost", site, names=[HIDDEN, f"www.{TARGET}", f"_dmarc.{TARGET}", "other.example"])
    usual = b"No site for {authority}"
    baseline = {"status": 200, "location": None, "body_size": len(usual), "body_truncated": False, "phase": "body"}
    baseline["body_sha256"] = hashlib.sha256(usual).hexdigest()
    observation = {
        **{f"{kind}_{name}": value for kind in ("context", "control") for name, value in baseline.items()},
        **baseline,
        "status": 301,
        "location": "https://{authority}/",
        "body_size": 0,
        "body_sha256": hashlib.sha256().hexdigest(),
        "endpoint": f"http://127.0.0.1:{site.port}/",
        "http_host": f"{HIDDEN}:{site.port}",
        "classification": "distinct",
        "distinct_signals": ["status", "location", "body_size", "body_sha256"],
        "reflection_normalized": True,
        **dict.fromkeys(["tls_server_name", "tls_verified", "confirmation_body_sha256"]),
    }
    assert (transcript.seen, len(observation)) == ({HIDDEN: [observation]}, 26)
    assert transcript.ended == ("completed", "completed")
    assert all(host == "127.0.0.1" or host.endswith(f".{TARGET}") for host in map(host_of, site.requests))


def test_a_name_that_differs_in_its_body_alone_must_do_so_twice(probe):
    changing = f"clock.{TARGET}"
    site = hosting({HIDDEN: "Staff only", changing: lambda request: secrets.token_hex()})
    ((name, (observation,)),) = probe("vhost", site, names=[HIDDEN, changing]).seen.items()
    assert (name, observation["confirmation_body_sha256"]) == (HIDDEN, observation["body_sha256"])


@pytest.mark.parametrize("usual", [lambda request: "Any name", lambda request: secrets.token_hex()])
def test_a_server_that_answers_for_any_name_gives_nothing(probe, usual):
    assert probe("vhost", hosting({"127.0.0.1": Reply(status=400)}, usual), names=NAMES[:3]).findings == []


def test_https_needs_a_valid_certificate_for_the_name_only_and_not_even_that_if_insecure(probe):
    (seen,) = probe("vhost", https=hosting(tls=serving(AUTHORITY, HIDDEN))).seen[HIDDEN]
    assert (seen["tls_server_name"], seen["tls_verified"]) == (HIDDEN, True)
    transcript = probe("vhost", https=(site := hosting(tls=self_signed(HIDDEN))))
    assert (transcript.seen, "vhost_insecure" in transcript.detail, len(site.requests)) == ({}, True, 1)
    (seen,) = probe("vhost", https=hosting(tls=self_signed(HIDDEN)), vhost_insecure=True).seen[HIDDEN]
    assert seen["tls_verified"] is False


def test_the_default_budget_goes_to_candidates_and_those_left_are_named(probe):
    names = [f"{'a' * (number % 50 + 1)}{number:03}.{TARGET}" for number in range(110)]
    transcript = probe("vhost", site := hosting(), names=names, vhost_candidates=[HIDDEN])
    tried = set(map(host_of, site.requests)) & set(names)
    (event,) = transcript.events
    # The closed port, the bare address, the name that was given and three made-up ones take the other six.
    assert (len(site.requests), len(tried), list(transcript.seen)) == (99, 94, [HIDDEN])
    assert (event.type, set(event.data["names"])) == ("vhost.untried", set(names) - tried)
    assert (transcript.ended, event.data["names"][0] in transcript.detail) == (("partial", "request-limit"), True)


def test_the_time_limit_ends_a_request_that_hangs(probe):
    transcript = probe("vhost", raw_site(), vhost_runtime_seconds=0.3, vhost_timeout_seconds=300)
    assert (transcript.ended, HIDDEN in transcript.detail) == (("partial", "runtime-limit"), True)


def test_an_address_that_only_a_source_reports_is_not_contacted(probe):
    found = [Finding("ip", "127.0.0.1")]
    transcript = probe("vhost", site := hosting(), zone={TARGET: []}, carried_findings=found)
    assert (transcript.ended, site.connections) == (("skipped", "no-endpoints"), [])


def test_an_endpoint_replaces_the_addresses_and_is_checked_like_them(probe):
    with hosting() as given:
        assert list(probe("vhost", other := hosting(), vhost_endpoint=given.url()).seen) == [HIDDEN]
        sent = len(given.connections)
        refused = probe("vhost", vhost_endpoint=given.url(), settings={"HARVESTVIEW_ALLOW_NETWORKS": ""})
    assert (other.connections, refused.ended, len(given.connections)) == ([], ("failed", "address-refused"), sent)
    assert probe("vhost", names=()).ended == ("skipped", "no-candidates")


COUNTER = itertools.count(998)


@pytest.mark.parametrize(
    "fallback",
    [
        Reply("Not found", 404),
        Reply("<div id=app></div>"),
        Reply("Denied", 403),
        lambda request: f"There is no {request.path}. Visit {next(COUNTER)}, token {secrets.token_hex()}",
        lambda request: Reply(f'{{"path": "{request.path}"}}', content_type="application/json"),
        lambda request: redirect(f"https://login.{TARGET}/?next={request.path}&state={secrets.token_hex()}"),
        lambda request: redirect(f"https://www.{TARGET}{request.path}", 301),
        lambda request: Reply(status=403 if "/." in request.path or request.path.endswith(".yaml") else 404),
    ],
    ids=["404", "one page", "403", "changing page", "echo", "sign-in", "moved", "rules by shape"],
)
def test_only_paths_that_answer_unlike_a_made_up_one_are_reported(probe, fallback):
    pages = {"/openapi.json": Reply('{"openapi": "3.1"}', content_type="application/json"), "/api": Reply(status=401)}
    transcript = probe("api-scan", site := Site(pages, fallback=fallback))
    assert (transcript.paths, transcript.ended) == (["/api", "/openapi.json"], ("completed", None))
    assert set(map(host_of, site.requests)) == {TARGET}


def test_given_paths_replace_the_list_and_https_is_preferred(probe):
    site = Site({"/caf%C3%A9%20x?v=1": "Menu", "/api": "API"}, tls=self_signed(TARGET))
    transcript = probe("api-scan", plain := Site(), site, api_scan_paths=["/café x?v=1"])
    assert transcript.values("url") == [f"https://{TARGET}:{site.port}/caf%C3%A9%20x?v=1"]
    assert ("/api" in site.paths, plain.connections) == (False, [])


def test_an_address_can_be_the_target(probe):
    assert probe("api-scan", hosting(), target="127.0.0.1").paths == ["/api"]


def test_a_busy_site_is_tried_again_and_a_lasting_429_ends_the_scan(probe):
    replies = iter([Reply(status=503, headers={"Retry-After": "0"}), Reply("Here")])
    busy = Reply(status=429, headers={"Retry-After": "0"})
    site = Site({"/a": lambda request: next(replies), "/b": busy, "/c": "Never asked"})
    transcript = probe("api-scan", site, api_scan_paths=["/a", "/b", "/c"])
    assert (transcript.paths, transcript.ended) == (["/a"], ("rate-limited", "rate-limited"))
    assert (site.paths.count("/b"), "/c" in site.paths, "/b, /c" in transcript.detail) == (3, False, True)


def test_a_server_error_is_no_finding_and_is_named(probe):
    transcript = probe("api-scan", Site({"/api": Reply(status=502)}))
    assert (transcript.paths, transcript.ended, "/api" in transcript.detail) == (
        [],
        ("partial", "request-errors"),
        True,
    )


def test_the_scan_is_bounded_in_requests_and_time(probe, monkeypatch):
    monkeypatch.setattr(api_scan, "_MOST_REQUESTS", 7)
    assert (probe("api-scan", site := hosting()).ended, len(site.requests)) == (("partial", "request-limit"), 6)
    monkeypatch.setattr(api_scan, "_MOST_SECONDS", 0)
    assert probe("api-scan", hosting()).ended == ("failed", "runtime-limit")
