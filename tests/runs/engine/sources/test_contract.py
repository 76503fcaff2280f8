"""What every source in the registry owes, whatever its provider's format."""

import pytest

from runs.engine.messages import PermitRequest, RequestReport
from runs.engine.sources import registry
from tests.support.dns import DnsServer
from tests.support.engine import TARGET
from tests.support.providers import KEY, Answer

pytestmark = [pytest.mark.parametrize("source", registry().values(), ids=list(registry())), pytest.mark.slow]

ADDRESS = "192.0.2.10"
NAMES = [f"{label}.{TARGET}" for label in ("api", "mail", "www")]
# These have no cursor or page number to repeat, or page only after a larger first answer.
SINGLE_PAGE = {
    "arquivo", "bevigil", "crt-name", "crtsh", "dnsdb", "dnsdumpster", "fullhunt", "hackertarget",
    "haveibeenpwned", "leakix", "netlas", "otx", "projectdiscovery", "securityTrails", "shodanct",
    "shodanInternetDB", "subdomaincenter", "thc", "anubisdb", "apis-guru", "bufferoverun", "builtwith", "robtex",
    "scanmalware", "sourcegraph", "subdomainapp", "submd",
}  # fmt: skip


@pytest.fixture(scope="module")
def dns():
    with DnsServer({TARGET: f"A {ADDRESS}"}) as server:
        yield server


@pytest.fixture
def collect(source, providers, ask, dns):
    """Runs the source on the target, for which its provider knows these names."""

    def collect(names=NAMES, **fields):
        providers.hosts(source.name, TARGET, names)
        providers.hosts(source.name, ADDRESS, names)
        return ask(source.name, dns_resolvers=[dns.address], **fields)

    return collect


def test_a_whole_answer_is_completed_and_holds_what_the_source_declares(source, collect, providers):
    transcript = collect()
    assert transcript.outcome(source.name) == ("completed", None)
    assert {finding.type for finding in transcript.findings} == set(source.result_types)
    assert transcript.values() == (NAMES if "hostname" in source.result_types else [])
    assert len(providers.requests) <= source.requests_per_answer


def test_every_request_is_permitted_reported_and_names_the_product(source, collect, providers):
    transcript = collect()
    count = len(providers.requests)
    assert [request.provider for request in transcript.of(PermitRequest)] == [source.name] * count
    assert [report.outcome for report in transcript.of(RequestReport)] == ["answered"] * count
    assert all(request.headers["User-Agent"].startswith("HarvestView/") for request in providers.requests)


def test_only_the_source_that_needs_the_targets_addresses_asks_dns(source, collect, dns):
    dns.queries.clear()
    collect()
    assert dns.names == ({TARGET} if source.name == "shodanInternetDB" else set())


def test_an_empty_answer_is_completed_with_no_results(source, collect):
    assert collect([]).outcome(source.name) == ("completed", "no-results")


def test_a_401_is_an_error(source, collect, providers):
    providers.script(source.name, Answer(401, f"Bad key {KEY}"))
    transcript = collect()
    expected = ("rate-limited", "quota-exhausted") if source.name == "dnsdb" else ("failed", "access-denied")
    assert transcript.outcome(source.name) == expected
    assert KEY not in repr(transcript.messages)


def test_a_429_is_rate_limited_with_the_time_to_wait(source, collect, providers):
    providers.script(source.name, Answer(429, headers={"Retry-After": 120}))
    transcript = collect()
    finished = transcript.finished[source.name]
    assert (finished.status, finished.retry_after) == ("rate-limited", 120)
    assert [report.outcome for report in transcript.of(RequestReport)] == ["throttled"]


def test_a_500_fails(source, collect, providers):
    providers.script(source.name, Answer(500))
    assert collect().outcome(source.name) == ("failed", "http-500")


@pytest.mark.parametrize(
    "body",
    [
        f"<html>\n<p>Sorry. See\nhelp.{TARGET}\n</p></html>",
        "Service temporarily unavailable.",
        {"error": f"See help.{TARGET}"},
        {"message": "Down for maintenance"},
        [{"renamed": f"help.{TARGET}"}],
    ],
    ids=["page", "sentence", "error", "message", "new-format"],
)
def test_an_error_with_status_200_fails_and_stores_nothing(source, collect, providers, body):
    providers.script(source.name, Answer(body=body))
    transcript = collect()
    assert transcript.outcome(source.name) == ("failed", "invalid-response")
    assert transcript.findings == []


def test_an_endpoint_that_has_moved_is_no_empty_answer(source, collect, providers):
    providers.script(source.name, Answer(404, "<html><h1>Not Found</h1></html>"))
    if source.name == "apis-guru":  # This is how it says that it knows nothing, which is why it can be no witness.
        assert (collect().outcome(source.name), source.witness) == (("completed", "no-results"), False)
    else:
        assert collect().outcome(source.name) == ("failed", "http-404")


def test_a_body_cut_short_fails(source, collect, providers):
    providers.script(source.name, Answer(cut=True))
    assert collect().outcome(source.name) == ("failed", "transport-error")


def test_names_out_of_scope_are_dropped_with_whatever_came_with_them(source, collect):
    transcript = collect([f"not{TARGET}", f"{TARGET}.cdn.test"])
    assert transcript.finished[source.name].status == "completed"
    assert [finding for finding in transcript.findings if finding.value != ADDRESS] == []


def test_names_are_normalised_and_underscores_kept(source, collect):
    transcript = collect([f"VPN.{TARGET}", f"_sip._tls.{TARGET}", f"dev_api.{TARGET}", f"vpn.{TARGET}"])
    expected = [f"_sip._tls.{TARGET}", f"dev_api.{TARGET}", f"vpn.{TARGET}"]
    assert transcript.values() == (expected if "hostname" in source.result_types else [])
    # A value is sent again only to give it a date.
    reports = [(finding.type, finding.value, finding.dated) for finding in transcript.findings]
    assert len(reports) == len(set(reports))


def test_it_reads_every_page_or_admits_that_it_has_not(source, collect, providers):
    providers.page_size = 1
    transcript = collect()
    if source.name in ("dnsdb", "dnsdumpster"):
        assert transcript.outcome(source.name) == ("partial", "result-limit")
    else:
        assert transcript.outcome(source.name) == ("completed", None)
        assert transcript.values() == (NAMES if "hostname" in source.result_types else [])


def test_the_limit_stops_paging_and_keeps_what_has_arrived(source, collect, providers):
    if source.name in SINGLE_PAGE:
        assert collect(limit=1).outcome(source.name) == ("completed", None)
    else:
        providers.page_size = 2
        transcript = collect(limit=1)
        assert transcript.outcome(source.name) == ("partial", "result-limit")
        assert transcript.values() == NAMES[:2]


def test_without_a_limit_it_reads_everything(source, collect, providers):
    providers.page_size = 3 if source.name in SINGLE_PAGE else 1
    transcript = collect(limit=None)
    assert transcript.outcome(source.name) == ("completed", None)
    assert transcript.values() == (NAMES if "hostname" in source.result_types else [])


def test_a_provider_that_repeats_its_first_page_is_not_followed_for_ever(source, collect, providers):
    providers.page_size = 1
    providers.ignores_paging = True
    transcript = collect()
    assert (transcript.finished[source.name].stop_reason == "repeated-cursor") != (source.name in SINGLE_PAGE)
    assert len(providers.requests) <= 4


def test_it_is_skipped_without_a_key_only_if_it_needs_one(source, collect, providers):
    transcript = collect(keys=False)
    if source.credentials and not source.key_optional:
        assert transcript.outcome(source.name) == ("skipped", "missing-credentials")
        assert source.setting("KEY") in transcript.finished[source.name].detail
        assert providers.requests == []
    else:
        assert transcript.outcome(source.name) == ("completed", None)


def test_it_is_skipped_for_an_address_unless_it_takes_one(source, collect, providers):
    transcript = collect(target=ADDRESS)
    if "ip" in source.target_kinds:
        assert transcript.values("ip") == [ADDRESS]
    else:
        assert transcript.outcome(source.name) == ("skipped", "unsupported-target")
        assert providers.requests == []
