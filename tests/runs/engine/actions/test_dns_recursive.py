import json

import pytest

from runs.engine.dns import resolver
from runs.engine.messages import Finding, Resolved
from tests.support.dns import SERVFAIL, DnsServer
from tests.support.engine import TARGET, run_job

DEV = f"dev.{TARGET}"
ZONE = {
    TARGET: "A 192.0.2.1",
    DEV: "A 192.0.2.2",
    f"api.{DEV}": ["A 192.0.2.3", "AAAA 2001:db8::3"],
    f"app.{DEV}": "CNAME gone.vendor.test",
    f"vpn.api.{DEV}": "A 192.0.2.4",
    "3.2.0.192.in-addr.arpa": "PTR host.isp.test",
}


@pytest.fixture
def search(tmp_path):
    (labels := tmp_path / "labels.txt").write_text("api app vpn mail")

    def search(depth=1, zone=ZONE, parents=(DEV, f"dead.{TARGET}"), rate="unlimited", **fields):
        with DnsServer(zone) as dns:
            transcript = run_job(
                environment={"HARVESTVIEW_DNS_RATE": rate, "HARVESTVIEW_DNS_LABELS_FILE": str(labels)},
                dns_resolvers=[dns.address],
                carried_findings=[Finding("hostname", name) for name in parents],
                dns_recursive_depth=depth,
                **fields,
            )
        transcript.dns = dns
        return transcript

    return search


def read(transcript, kind):
    return [json.loads(value) for value in transcript.values(f"dns-recursive-{kind}")]


def verdicts(transcript):
    return {each["hostname"].partition(".")[0]: each["addressability"] for each in read(transcript, "classification")}


def test_one_level_is_searched_beneath_live_names_only(search):
    transcript = search()
    addresses = ["192.0.2.3", "2001:db8::3"]
    assert (transcript.values(), transcript.values("ip")) == ([f"api.{DEV}", f"app.{DEV}"], addresses)
    found = {"addresses": addresses, "hostname": f"api.{DEV}", "parent": DEV, "ptrs": ["host.isp.test"]}
    assert transcript.values("dns-recursive-finding") == [json.dumps(found, separators=(",", ":"))]
    assert verdicts(transcript) == {"api": "currently-addressable", "app": "not-currently-addressable"}
    assert transcript.outcome("dns-recursive") == ("completed", "depth-limit")
    assert not [name for name in transcript.dns.names if name.endswith(f".dead.{TARGET}")]
    assert all(name.endswith((TARGET, ".arpa")) or name == "example" for name in transcript.dns.names)


def test_what_is_found_is_searched_in_turn_until_nothing_is_left(search):
    transcript = search(10**9)
    (summary,) = read(transcript, "summary")
    assert f"vpn.api.{DEV}" in transcript.values()
    assert summary.pop("query_count") > 12
    assert summary == {"depth_reached": 3, "stop_reason": "frontier-exhausted", "zero_yield_batches": 1}


def test_dns_resolve_checks_its_names_in_the_same_run(search):
    checked = {each.name for batch in search(dns_resolve=True).of(Resolved) for each in batch.resolutions}
    assert f"api.{DEV}" in checked


def test_a_wildcard_gives_no_names_and_a_failure_no_verdict(search):
    transcript = search(
        3, {TARGET: "A 192.0.2.1", DEV: "A 192.0.2.2", f"*.{DEV}": "A 192.0.2.9", f"vpn.{DEV}": SERVFAIL}
    )
    assert transcript.values() == []
    wildcards = dict.fromkeys(["api", "app", "mail"], "wildcard-indistinguishable")
    assert verdicts(transcript) == wildcards | {"vpn": "resolver-disputed"}


@pytest.mark.parametrize("limit", [1, 8])
def test_the_query_limit_holds_and_says_what_was_left(search, limit):
    transcript = search(5, dns_recursive_query_limit=limit)
    assert (transcript.outcome("dns-recursive"), read(transcript, "summary")[0]["query_count"]) == (
        ("partial", "query-limit"),
        limit,
    )
    assert len([name for name, _ in transcript.dns.queries if name not in (TARGET, "example")]) <= limit
    assert "not searched in full" in transcript.finished["dns-recursive"].detail


def test_without_limits_of_its_own_it_has_the_defaults(search, monkeypatch):
    monkeypatch.setattr("runs.engine.actions.dns_recursive._DEFAULT_QUERIES", 5)
    assert search().outcome("dns-recursive") == ("partial", "query-limit")
    assert search(dns_recursive_runtime_seconds=1e-9).outcome("dns-recursive") == ("partial", "runtime-limit")


def test_every_query_waits_for_its_turn(search, monkeypatch):
    gaps = []
    monkeypatch.setattr(resolver.Resolver, "_wait_for_turn", lambda self: gaps.append(self._gap))
    assert len(search(rate="5/second").dns.queries) == len(gaps)
    assert set(gaps) == {0.2}


def test_it_is_skipped_without_a_name(search):
    assert search(parents=()).outcome("dns-recursive") == ("skipped", "no-input")
    assert search(target="192.0.2.1").outcome("dns-recursive") == ("skipped", "unsupported-target")
