"""The DNS actions in real runs, from the resolver to the inventory, the page and the API."""

from functools import partial

import pytest

from runs.inventory.models import Asset, Change, Problem
from tests.support.dns import SERVFAIL, ByName, DnsServer
from tests.support.visits import visit
from tests.support.work import finished_run

pytestmark = pytest.mark.django_db(databases="__all__")

HOSTS = [f"h{number}.example.com" for number in range(5)]


@pytest.fixture
def server(providers):
    providers.hosts("crtsh", "example.com", HOSTS)
    with DnsServer({"example.com": "A 192.0.2.1"} | dict.fromkeys(HOSTS, "A 192.0.2.2")) as server:
        yield server


@pytest.fixture
def run(server):
    authorization = {"activity": "P1", "targets": ["example.com"]}
    return partial(finished_run, dns_resolve=True, dns_resolvers=[server.address], authorization=authorization)


def changes():
    return list(Change.objects.values_list("kind", "value"))


def dns_errors():
    return list(Problem.objects.filter(check_name="dns-error").values_list("subject", flat=True))


def outcome(run):
    return run.executions.values_list("status", "stop_reason").get(name="dns-resolve")


@pytest.mark.parametrize(
    "lie",
    [
        {},
        {"*": "A 0.0.0.0"},
        {"example.com": "A 192.0.2.1"},
        {"example.com": "A 192.0.2.99"} | dict.fromkeys(HOSTS, "A 192.0.2.2"),
    ],
    ids=["denies everything", "blocks everything", "denies all but the target", "moves the target"],
)
def test_two_runs_with_a_lying_resolver_change_nothing(server, run, lie):
    truth, server.answers_control = server.zone, False
    assert outcome(run()) == ("completed", "")
    server.zone = lie
    for lied_to in (run(), run()):
        assert (outcome(lied_to), lied_to.resolutions.count()) == (("failed", "resolver-unreliable"), 0)
    server.zone = truth
    assert outcome(run()) == ("completed", "")
    assert changes() == []


def test_one_name_that_always_fails_leaves_the_run_complete_and_becomes_a_problem(server, run):
    server.zone[HOSTS[0]] = SERVFAIL
    finished = run()
    assert (finished.evidence_status, finished.resolutions.get(status="error").name) == ("complete", HOSTS[0])
    assert (run().evidence_status, dns_errors()) == ("complete", HOSTS[:1])


def test_a_name_that_begins_to_fail_keeps_its_state_and_its_address(server, run):
    server.zone[HOSTS[0]] = "A 192.0.2.3"
    run()
    server.zone[HOSTS[0]] = SERVFAIL
    assert [outcome(run()) for _ in range(2)] == [("completed", "")] * 2
    assert changes() == []


def test_a_gone_name_does_not_return_through_a_wildcard_that_could_not_be_probed(server, run):
    run()
    del server.zone[HOSTS[0]]
    run(), run()
    server.zone["*.example.com"] = ByName(lambda name: "A 192.0.2.2" if name == HOSTS[0] else SERVFAIL)
    assert outcome(run()) == outcome(run()) == ("partial", "dns-error")
    assert (changes(), dns_errors()) == ([("gone", HOSTS[0])], [])


def test_the_one_real_name_beneath_a_wildcard_that_repeats_the_label_is_live(server, run, configure):
    configure(HARVESTVIEW_DNS_RATE="unlimited")
    echo = ByName(lambda name: f"CNAME {name.partition('.')[0]}.edge.test")
    server.zone = {"*.example.com": echo, "*.edge.test": "A 192.0.2.9", "vpn.example.com": "A 192.0.2.3"}
    run(sources=[], dns_brute=True)
    assert list(Asset.objects.filter(type="hostname").values_list("value", "liveness")) == [("vpn.example.com", "live")]


def test_a_deleted_name_is_gone_where_missing_names_get_an_empty_answer(server, run):
    server.zone["*"] = []
    run()
    del server.zone[HOSTS[0]]
    run()
    run()
    assert changes() == [("gone", HOSTS[0])]


def test_the_targets_records_reach_the_page_and_the_api(server, run, viewer, api):
    server.zone["example.com"] = ["MX 10 mx.host.test", 'TXT "v=spf1 <b>\\000 -all"']
    server.zone[HOSTS[0]] = "CNAME shop.lapsed.test"
    finished = run()

    records = {row["name"]: row["records"] for row in api.get(f"/runs/{finished.id}/resolutions").json()}
    assert records["example.com"]["MX"] == ["10 mx.host.test"]
    assert (records[HOSTS[0]], records[HOSTS[1]]) == ({"unregistered": ["lapsed.test"]}, None)
    target, dangling, *_ = (row[2] for row in visit(viewer, f"/runs/{finished.id}/").follow("DNS").rows("#evidence"))
    for text in ("MX 10 mx.host.test", "SPF v=spf1 <b>", "no DMARC record", "mail host mx.host.test does not exist"):
        assert text in target
    assert "The domain lapsed.test does not exist." in dangling
