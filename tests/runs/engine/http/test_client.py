import errno
import gzip
import socket
import ssl
from email.utils import formatdate
from unittest import mock

import pytest
import time_machine
import trustme

from runs.engine.execution import Execution
from runs.engine.messages import Permit, PermitRequest, Rate, RequestReport
from tests.support.engine import TARGET, run_job
from tests.support.providers import KEY, Answer, StandIn
from tests.support.resolver import Resolver

URL = "HARVESTVIEW_SOURCE_CRTSH_URL"


@pytest.fixture
def sleeps(monkeypatch):
    """The waits that the client asks for, which then take no time."""
    seconds = []
    monkeypatch.setattr(Execution, "sleep", lambda self, wait: wait and seconds.append(wait))
    return seconds


def outcomes(transcript):
    return [report.outcome for report in transcript.of(RequestReport)]


def test_pages_share_one_connection(providers, ask):
    providers.page_size = 1
    ask("certspotter")
    assert len(providers.requests) == 4
    assert len({request.port for request in providers.requests}) == 1


def test_user_agents_take_turns(providers, ask):
    ask("certspotter", {"HARVESTVIEW_USER_AGENTS": "One|Two"})
    assert {request.headers["User-Agent"] for request in providers.requests} == {"One", "Two"}


def test_a_request_waits_as_long_as_its_permit_says(ask, sleeps):
    settings = {"HARVESTVIEW_SOURCE_CRTSH_RATE": "2/hour"}
    transcript = ask("crtsh", settings, permits=lambda request: Permit(request.ticket, 12))
    assert [request.rate for request in transcript.of(PermitRequest)] == [Rate(2, 3600)]
    assert sleeps == [12]


@pytest.mark.parametrize(
    ("refusal", "outcome"),
    [
        ("allowance", ("rate-limited", "allowance")),
        ("provider-throttled", ("rate-limited", "http-429")),
        ("provider-failing", ("failed", "provider-failing")),
    ],
)
def test_a_refused_permit_ends_the_execution_without_a_request(refusal, outcome, providers, ask):
    transcript = ask("crtsh", permits=lambda request: Permit(request.ticket, 900, refusal))
    assert (transcript.outcome("crtsh"), transcript.finished["crtsh"].retry_after) == (outcome, 900)
    assert providers.requests == []


def refuse_after_the_first(request):
    return Permit(request.ticket) if request.ticket == 1 else Permit(request.ticket, 900, "allowance")


def test_a_permit_refused_for_a_later_page_is_partial(ask):
    assert ask("certspotter", permits=refuse_after_the_first).outcome("certspotter") == (
        "partial",
        "allowance",
    )


def test_a_permit_refused_for_a_retry_leaves_the_fault_as_the_reason(providers, ask):
    providers.script("crtsh", Answer(502))
    assert ask("crtsh", permits=refuse_after_the_first).outcome("crtsh") == ("failed", "http-502")


def test_passing_faults_are_retried_each_with_a_permit_and_an_event(providers, ask):
    providers.script("crtsh", Answer(502), Answer(cut=True), Answer())
    transcript = ask("crtsh")
    assert transcript.outcome("crtsh") == ("completed", None)
    assert (len(transcript.of(PermitRequest)), outcomes(transcript)) == (3, ["failed", "failed", "answered"])
    assert [(event.type, event.data["reason"], event.data["attempt"]) for event in transcript.events] == [
        ("request.failed", "http-502", 1),
        ("request.failed", "transport-error", 2),
    ]


@pytest.mark.parametrize(("status", "attempts"), [(503, 3), (501, 1), (429, 1), (404, 1), (403, 1)])
def test_retries_are_few_and_for_passing_faults_only(status, attempts, providers, ask):
    providers.script("crtsh", Answer(status))
    ask("crtsh")
    assert len(providers.requests) == attempts


@pytest.mark.parametrize("value", ["3", formatdate(1_800_000_003, usegmt=True)])
@time_machine.travel(1_800_000_000, tick=False)
def test_a_short_retry_after_is_waited_out_in_either_form(value, providers, ask, sleeps):
    providers.script("crtsh", Answer(429, headers={"Retry-After": value}), Answer())
    assert (ask("crtsh").outcome("crtsh"), sleeps) == (("completed", None), [3])


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        (formatdate(1_800_000_600, usegmt=True), 600),
        ("9" * 400, 86400),
        ("soon", None),
        ("-5", None),
        ("nan", None),
    ],
    ids=["date", "huge", "word", "negative", "nan"],
)
@time_machine.travel(1_800_000_000, tick=False)
def test_any_other_retry_after_is_passed_on_and_not_waited_for(value, seconds, providers, ask):
    providers.script("crtsh", Answer(429, headers={"Retry-After": value}))
    assert ask("crtsh").finished["crtsh"].retry_after == seconds
    assert len(providers.requests) == 1


def test_a_drip_fed_answer_ends_at_the_total_limit_and_the_other_sources_are_kept(providers):
    providers.script("shodanct", Answer(drip=0.02))
    environment = providers.environment() | {"HARVESTVIEW_REQUEST_SECONDS": "1"}
    transcript = run_job(sources=["shodanct", "thc"], environment=environment)
    assert transcript.outcome("shodanct") == ("failed", "runtime-limit")
    assert transcript.outcome("thc") == ("completed", None)


def test_silence_is_a_timeout_and_is_not_retried(providers, ask):
    providers.script("crtsh", Answer(hang=True))
    transcript = ask("crtsh", {"HARVESTVIEW_REQUEST_SECONDS": "0.3"})
    assert (transcript.finished["crtsh"].error_type, outcomes(transcript)) == ("TimeoutError", ["failed"])


def test_a_compressed_answer_is_read(providers, ask):
    body = gzip.compress(f'["a.{TARGET}"]'.encode())
    providers.script("shodanct", Answer(body=body, headers={"Content-Encoding": "gzip"}))
    assert ask("shodanct").values() == [f"a.{TARGET}"]


@pytest.mark.parametrize(
    "answer",
    [
        Answer(body="[" * 100_000 + "]" * 100_000),
        Answer(body=f"[{'9' * 100_000}]"),
        Answer(body="[]", headers={"Content-Encoding": "gzip"}),
    ],
    ids=["deep", "long-number", "not-gzip"],
)
def test_an_answer_that_cannot_be_parsed_safely_is_invalid(answer, providers, ask):
    providers.script("crtsh", answer)
    assert ask("crtsh").outcome("crtsh") == ("failed", "invalid-response")


def test_a_refused_connection_fails_at_once_and_shows_no_key(ask):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://amy:{KEY}@127.0.0.1:{deaf.getsockname()[1]}"
        transcript = ask("shodan", {"HARVESTVIEW_SOURCE_SHODAN_URL": url})
    assert transcript.finished["shodan"].detail == "Shodan could not be reached: the connection was refused."
    assert (transcript.outcome("shodan"), outcomes(transcript)) == (("failed", "transport-error"), ["failed"])
    assert transcript.events
    assert KEY not in repr(transcript.messages)


def test_a_name_that_does_not_resolve_says_so(ask, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", resolver := Resolver())
    assert "did not resolve" in ask("crtsh", {URL: "http://mirror.example"}).finished["crtsh"].detail
    assert resolver.asked == ["mirror.example"]


@pytest.mark.parametrize(
    ("error", "error_type"),
    [(OSError(errno.ENETUNREACH, "Network is unreachable"), "ConnectionError"), (TimeoutError(), "TimeoutError")],
)
def test_without_a_network_the_provider_could_not_be_reached(error, error_type, ask, providers):
    with mock.patch.object(socket.socket, "connect", side_effect=error):
        finished = ask("crtsh").finished["crtsh"]
    assert (finished.stop_reason, finished.error_type) == ("transport-error", error_type)
    assert finished.detail.startswith("crt.sh could not be reached: ")


def test_a_redirect_within_the_host_is_followed_with_the_key(providers, ask):
    providers.script("leakix", Answer(302, headers={"Location": f"/leakix/v2/subdomains/{TARGET}"}), Answer())
    assert ask("leakix").outcome("leakix") == ("completed", None)
    assert providers.requests[1].headers["api-key"] == KEY


@pytest.mark.parametrize("location", ["{other}/shodan?key={key}", "{other}\\@{own}/shodan?key={key}"])
def test_a_redirect_to_another_host_is_not_followed(location, providers, ask):
    with StandIn() as other:
        location = location.format(other=other.url, own=f"127.0.0.1:{providers.port}", key=KEY)
        providers.script("shodan", Answer(302, headers={"Location": location}))
        transcript = ask("shodan")
    assert (transcript.outcome("shodan"), other.requests) == (("failed", "http-302"), [])
    assert KEY not in repr(transcript.messages)


def test_a_redirect_loop_ends(providers, ask):
    providers.script("crtsh", Answer(301, headers={"Location": "/crtsh/"}))
    assert (ask("crtsh").outcome("crtsh"), len(providers.requests)) == (("failed", "http-301"), 6)


@pytest.mark.parametrize(
    ("issued_to", "is_trusted", "error_type"),
    [
        ("127.0.0.1", True, None),
        ("127.0.0.1", False, "SSLCertVerificationError"),
        ("other.example", True, "SSLCertVerificationError"),
    ],
)
def test_certificates_are_verified_against_the_configured_bundle(issued_to, is_trusted, error_type, tmp_path):
    authority = trustme.CA()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert(issued_to).configure_cert(context)
    (authority if is_trusted else trustme.CA()).cert_pem.write_to_path(tmp_path / "ca.pem")
    with StandIn(tls=context) as providers:
        environment = providers.environment() | {"REQUESTS_CA_BUNDLE": str(tmp_path / "ca.pem")}
        transcript = run_job(sources=["crtsh"], environment=environment)
    assert transcript.finished["crtsh"].error_type == error_type
    assert bool(transcript.findings) == bool(providers.requests) == (error_type is None)
