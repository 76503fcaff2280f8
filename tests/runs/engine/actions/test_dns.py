import itertools
import threading
from multiprocessing import Pipe
from types import SimpleNamespace

import pytest

from runs.engine import child
from runs.engine.channel import Channel
from runs.engine.dns import resolver
from runs.engine.execution import Execution
from runs.engine.messages import Finding, Resolution, Resolved
from runs.engine.stop import Interrupted
from tests.support.dns import REFERRAL, REFUSED, SERVFAIL, SILENCE, DnsServer
from tests.support.engine import TARGET, make_job, run_job

WWW, DEV, GIT = f"www.{TARGET}", f"dev.{TARGET}", f"git.dev.{TARGET}"
UNPACED = {"HARVESTVIEW_DNS_RATE": "unlimited"}


@pytest.fixture
def server():
    with DnsServer({TARGET: "A 192.0.2.1"}) as server:
        yield server


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(resolver, "_TIMEOUT_SECONDS", 0.2)


@pytest.fixture
def run(server):
    def run(settings=None, **fields):
        environment = UNPACED | (settings or {})
        return run_job(environment=environment, **{"dns_resolvers": [server.address], **fields})

    return run


@pytest.fixture
def resolve(run):
    return lambda *names, **fields: run(dns_resolve=True, known_hostnames=names, **fields)


@pytest.fixture
def labels(tmp_path):
    def labels(*words):
        """The setting that makes dns-brute try just these."""
        (file := tmp_path / "labels.txt").write_text("\n".join(words))
        return {"HARVESTVIEW_DNS_LABELS_FILE": str(file)}

    return labels


def resolutions(transcript):
    return {each.name: each for batch in transcript.of(Resolved) for each in batch.resolutions}


def rotating(addresses):
    addresses = itertools.cycle(addresses)
    return lambda kind: f"A 192.0.2.{next(addresses)}"


def test_resolve_keeps_the_addresses_and_cname_chain_of_found_and_known_names(server, resolve):
    server.zone |= {WWW: "CNAME a.test", "a.test": "CNAME b.test", DEV: "TXT hello"}
    server.zone["b.test"] = ["A 192.0.2.3", "A 192.0.2.2", "AAAA 2001:db8::2"]
    transcript = resolve(DEV, GIT, "other.test", carried_findings=[Finding("hostname", WWW)])
    assert resolutions(transcript) == {
        TARGET: Resolution(TARGET, "resolved", ("192.0.2.1",)),
        WWW: Resolution(WWW, "resolved", ("192.0.2.2", "192.0.2.3"), ("2001:db8::2",), ("a.test", "b.test")),
        DEV: Resolution(DEV, "no-data"),
        GIT: Resolution(GIT, "nxdomain"),
    }
    assert transcript.values() == [WWW]
    assert transcript.values("ip") == ["192.0.2.1", "192.0.2.2", "192.0.2.3", "2001:db8::2"]
    assert transcript.outcome("dns-resolve") == ("completed", None)
    assert not transcript.finished["dns-resolve"].rejected


@pytest.mark.parametrize("follows_cnames", [True, False])
def test_a_cname_that_points_at_nothing_is_dangling_and_still_exists(server, resolve, follows_cnames):
    server.follows_cnames = follows_cnames
    server.zone |= {WWW: "CNAME gone.test", DEV: "CNAME keys.test", "keys.test": "TXT key"}
    found = resolutions(resolve(WWW, DEV))
    assert found[WWW] == Resolution(WWW, "resolved", cname=("gone.test",), dangling=True)
    assert found[DEV] == Resolution(DEV, "resolved", cname=("keys.test",))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (SERVFAIL, "SERVFAIL"),
        (REFUSED, "REFUSED"),
        (SILENCE, "no reply in time"),
        (REFERRAL, "the resolver is not recursive"),
        (f"CNAME {WWW}", "a CNAME loop"),
    ],
)
def test_a_failure_is_never_taken_for_absence(server, resolve, impatient, fault, cause):
    server.zone[WWW] = fault
    transcript = resolve(WWW)
    assert resolutions(transcript)[WWW] == Resolution(WWW, "error")
    assert transcript.outcome("dns-resolve") == ("partial", "dns-error")
    assert transcript.finished["dns-resolve"].detail == f"DNS gave no usable answer for {WWW} ({cause})."


def test_ipv4_addresses_are_kept_when_the_ipv6_query_fails(server, resolve):
    server.zone[WWW] = lambda kind: "A 192.0.2.2" if kind == "A" else SERVFAIL
    transcript = resolve(WWW)
    assert resolutions(transcript)[WWW] == Resolution(WWW, "resolved", ("192.0.2.2",))
    assert transcript.outcome("dns-resolve") == ("partial", "dns-error")


def test_an_answer_too_large_for_udp_is_fetched_over_tcp(server, resolve):
    server.zone[TARGET] = [f"A 192.0.2.{number}" for number in range(200)]
    assert len(resolve().values("ip")) == 200


def test_many_names_are_reported_in_batches(server, resolve, monkeypatch):
    monkeypatch.setattr("runs.engine.actions.dns_resolve._BATCH_SIZE", 10)
    sizes = [len(batch.resolutions) for batch in resolve(*(f"h{n}.{TARGET}" for n in range(24))).of(Resolved)]
    assert sum(sizes) == 25
    assert max(sizes) <= 10


def test_the_next_resolver_takes_over_from_a_silent_one(server, resolve, impatient):
    with DnsServer({"*": SILENCE}) as silent:
        transcript = resolve(dns_resolvers=[silent.address, server.address])
    assert transcript.outcome("dns-resolve") == ("completed", None)
    assert silent.queries == [(TARGET, "A")]


def test_a_dead_resolver_is_given_up_on(server, resolve, monkeypatch):
    monkeypatch.setattr(resolver, "_TIMEOUT_SECONDS", 0.02)
    server.zone = {"*": SILENCE}
    transcript = resolve(*(f"h{number}.{TARGET}" for number in range(1000)))
    assert transcript.outcome("dns-resolve") == ("failed", "dns-error")
    assert "do not answer" in transcript.finished["dns-resolve"].detail
    assert len(server.names) < 200


def test_a_dead_part_of_the_zone_does_not_end_the_work(server, resolve, impatient):
    server.zone |= {f"*.{DEV}": SILENCE, WWW: "A 192.0.2.2"}
    transcript = resolve(*(f"h{number}.{DEV}" for number in range(21)), WWW)
    assert len(resolutions(transcript)) == 23
    assert transcript.values() == [WWW]
    assert transcript.finished["dns-resolve"].detail.endswith("nor for 20 more.")


def test_the_runs_resolvers_come_before_the_settings_and_those_before_the_systems(server, run, monkeypatch):
    with DnsServer({TARGET: "A 192.0.2.2"}) as configured, DnsServer({TARGET: "A 192.0.2.3"}) as system:
        monkeypatch.setattr("dns.resolver.Resolver", lambda: SimpleNamespace(nameservers=[system.address]))
        settings = {"HARVESTVIEW_DNS_RESOLVERS": configured.address}
        assert run(settings, dns_resolve=True).values("ip") == ["192.0.2.1"]
        assert run(settings, dns_resolve=True, dns_resolvers=[]).values("ip") == ["192.0.2.2"]
        assert run(dns_resolve=True, dns_resolvers=[]).values("ip") == ["192.0.2.3"]


def test_queries_are_spaced_by_the_allowance(server, run, labels, monkeypatch):
    waits = []
    monkeypatch.setattr(resolver, "time", SimpleNamespace(monotonic=lambda: 1000))
    monkeypatch.setattr(Execution, "sleep", lambda self, seconds: waits.append(seconds))
    run({"HARVESTVIEW_DNS_RATE": "30/minute"} | labels(*"abcd"), dns_brute=True)
    assert sorted(filter(None, waits)) == [2, 4, 6]


def test_stopping_does_not_wait_for_the_resolver_and_no_more_than_twenty_names_are_in_flight(server, monkeypatch):
    monkeypatch.setattr(resolver, "_TIMEOUT_SECONDS", 3600)
    worker_end, child_end = Pipe()
    channel = Channel(child_end)
    everyone_is_waiting = threading.Barrier(20, action=channel.stopping.set)
    server.zone = {"*": lambda kind: (everyone_is_waiting.wait(), SILENCE)[1]}
    job = make_job(UNPACED, dns_brute=True, dns_resolvers=[server.address])
    with worker_end, child_end, pytest.raises(Interrupted):
        child.execute(job, channel)
    assert len(server.queries) == 20


def test_resolve_marks_wildcard_matches(server, resolve):
    server.zone |= {f"*.{DEV}": "A 192.0.2.10", GIT: "A 192.0.2.20", WWW: "A 192.0.2.10"}
    found = resolutions(resolve(GIT, WWW, f"any.{DEV}", f"deep.er.{DEV}"))
    assert {name for name in found if found[name].wildcard} == {f"any.{DEV}", f"deep.er.{DEV}"}


def test_brute_finds_the_one_real_name_beneath_a_wildcard_branch(server, run):
    server.zone |= {f"*.{DEV}": "A 192.0.2.10", GIT: "A 192.0.2.20"}
    transcript = run(dns_brute=True)
    assert (transcript.values(), transcript.values("ip")) == ([GIT], ["192.0.2.20"])
    assert [(event.type, event.data["beneath"]) for event in transcript.events] == [("dns.wildcard", DEV)]
    assert transcript.outcome("dns-brute") == ("completed", None)


def test_brute_does_not_descend_where_every_name_gets_an_empty_answer(server, run):
    server.zone |= {"*": [], WWW: "A 192.0.2.2"}
    assert run(dns_brute=True).values() == [WWW]
    assert GIT not in server.names


@pytest.mark.parametrize(
    "wildcard", [rotating(range(10, 17)), "AAAA 2001:db8::10", "CNAME parked.test", f"CNAME {WWW}"]
)
def test_brute_sees_through_any_kind_of_wildcard(server, run, labels, wildcard):
    server.zone |= {f"*.{TARGET}": wildcard, WWW: "A 192.0.2.20", DEV: "AAAA 2001:db8::20"}
    assert run(labels("www", "dev", *"abcdefghij"), dns_brute=True).values() == [DEV, WWW]


def test_brute_reports_nothing_beneath_a_wildcard_that_never_repeats(server, run, labels):
    server.zone[f"*.{TARGET}"] = rotating(range(250))
    assert run(labels(*"abcdefghij"), dns_brute=True).values() == []


def test_brute_reports_nothing_that_it_could_not_check_against_a_wildcard(server, run, labels):
    server.zone |= {"*": SERVFAIL, WWW: "A 192.0.2.2"}
    transcript = run(labels("www"), dns_brute=True)
    assert (transcript.values(), transcript.outcome("dns-brute")) == ([], ("failed", "dns-error"))


def test_brute_reads_the_operators_file_as_it_was_saved(server, run, tmp_path):
    file = tmp_path / "labels.txt"
    file.write_text("# ours\r\nWWW\r\n\r\ngit.dev  # new\r\nbad!\r\nwww\r\n", "utf-16")
    transcript = run({"HARVESTVIEW_DNS_LABELS_FILE": str(file)}, dns_brute=True)
    assert sorted(server.queries) == [(GIT, "A"), (WWW, "A")]
    assert transcript.events[0].data == {"count": 1, "first": "bad!"}


def test_an_empty_labels_file_fails_with_the_cause(run, labels):
    finished = run(labels(), dns_brute=True).finished["dns-brute"]
    assert finished.status == "failed"
    assert "holds no labels" in finished.detail


def test_lookup_keeps_the_names_in_scope_that_the_addresses_point_back_to(server, run):
    server.zone |= {
        "1.2.0.192.in-addr.arpa": "CNAME 1.0-25.2.0.192.in-addr.arpa",
        "1.0-25.2.0.192.in-addr.arpa": [f"PTR {WWW}", "PTR host.isp.test"],
        f"1.{'0.' * 23}8.b.d.0.1.0.0.2.ip6.arpa": f"PTR {DEV}",
        "9.2.0.192.in-addr.arpa": SERVFAIL,
    }
    carried = [Finding("ip", "2001:db8::1"), Finding("ip", "192.0.2.9")]
    transcript = run(dns_resolve=True, dns_lookup=True, carried_findings=carried)
    assert transcript.values() == [DEV, WWW]
    assert transcript.finished["dns-lookup"].rejected == {"out-of-scope": 1}
    assert transcript.outcome("dns-lookup") == ("partial", "dns-error")


def test_an_ip_target_is_only_looked_up_in_reverse(server, run):
    server.zone["7.2.0.192.in-addr.arpa"] = "PTR host.isp.test"
    transcript = run(target="192.0.2.7", dns_resolve=True, dns_brute=True, dns_lookup=True)
    assert transcript.outcome("dns-resolve") == ("skipped", "unsupported-target")
    assert transcript.outcome("dns-brute") == ("skipped", "unsupported-target")
    assert transcript.events[0].data == {"address": "192.0.2.7", "names": ["host.isp.test"]}
    assert server.queries == [("7.2.0.192.in-addr.arpa", "PTR")]
