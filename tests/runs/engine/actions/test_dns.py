import itertools
import re
import threading
from multiprocessing import Pipe
from types import SimpleNamespace
from unittest.mock import ANY

import pytest

from runs.engine import child
from runs.engine.channel import Channel
from runs.engine.dns import resolver, trust
from runs.engine.execution import Execution
from runs.engine.messages import Done, Finding, Resolution, Resolved
from runs.engine.stop import Interrupted
from tests.support.dns import BLOCKED, REFERRAL, REFUSED, SERVFAIL, SILENCE, ByName, DnsServer
from tests.support.engine import TARGET, Transcript, listen, make_job, run_job

pytestmark = pytest.mark.slow  # Many of them wait for a time limit.

WWW, DEV, GIT = f"www.{TARGET}", f"dev.{TARGET}", f"git.dev.{TARGET}"
HOSTS = {f"h{number}.{TARGET}": "A 192.0.2.2" for number in range(39)}
NO_RECORDS = {key: [] for key in ("NS", "MX", "CAA", "SPF", "DMARC", "missing NS", "missing MX")}
ACTIONS = ["dns-resolve", "dns-brute", "dns-lookup"]
UNRELIABLE = ("failed", "resolver-unreliable")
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


def turn_bad(server, after, zone, *, until=None, answers_control=False):
    """Makes the server answer from `zone` once it has had so many queries."""
    good, bad = (server.zone, server.answers_control), (zone, answers_control)

    class Log(list):
        def append(self, query):
            is_bad = after <= len(self) and (until is None or len(self) < until)
            server.zone, server.answers_control = bad if is_bad else good
            super().append(query)

    server.queries = Log()


def recorded(transcript):
    return [*transcript.findings, *resolutions(transcript)]


def rotating(addresses):
    addresses = itertools.cycle(addresses)
    return lambda kind: f"A 192.0.2.{next(addresses)}"


def test_resolve_keeps_the_addresses_and_cname_chain_of_found_and_known_names(server, resolve):
    server.zone |= {WWW: "CNAME a.test", "a.test": "CNAME b.test", DEV: "TXT hello"}
    server.zone["b.test"] = ["A 192.0.2.3", "A 192.0.2.2", "AAAA 2001:db8::2"]
    transcript = resolve(DEV, GIT, "other.test", carried_findings=[Finding("hostname", WWW)])
    assert resolutions(transcript) == {
        TARGET: Resolution(TARGET, "resolved", ("192.0.2.1",), records=NO_RECORDS),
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
    assert found[WWW] == Resolution(WWW, "resolved", cname=("gone.test",), dangling=True, records=ANY)
    assert found[DEV] == Resolution(DEV, "resolved", cname=("keys.test",))


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (SERVFAIL, "SERVFAIL"),
        (REFUSED, "REFUSED"),
        (SILENCE, "no reply in time"),
        (REFERRAL, "the resolver is not recursive"),
        (f"CNAME {WWW}", "a CNAME loop"),
        ("A 0.0.0.0", "the resolver answers 0.0.0.0"),
        ("AAAA ::", "the resolver answers ::"),
        (BLOCKED, "the resolver blocks it"),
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


@pytest.mark.parametrize("answers", [0, 30])
def test_a_dead_resolver_is_given_up_on(server, resolve, impatient, answers):
    turn_bad(server, answers, {"*": SILENCE})
    transcript = resolve(*(f"h{number}.{TARGET}" for number in range(1000)))
    assert transcript.outcome("dns-resolve") == UNRELIABLE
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
    assert sorted(filter(None, waits)) == list(range(2, 2 * len(server.queries), 2))


def test_stopping_does_not_wait_for_the_resolver_and_no_more_than_twenty_names_are_in_flight(server, monkeypatch):
    monkeypatch.setattr(resolver, "_TIMEOUT_SECONDS", 3600)
    worker_end, child_end = Pipe()
    channel = Channel(child_end)
    everyone_is_waiting = threading.Barrier(20, action=channel.stopping.set)
    server.zone |= {f"*.{TARGET}": lambda kind: (everyone_is_waiting.wait(), SILENCE)[1]}
    job = make_job(UNPACED, dns_brute=True, dns_resolvers=[server.address])
    with worker_end, child_end, pytest.raises(Interrupted):
        child.execute(job, channel)
    assert sum(name.endswith(f".{TARGET}") for name, _ in server.queries) == 20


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
    server.zone |= {f"*.{TARGET}": SERVFAIL, WWW: "A 192.0.2.2"}
    transcript = run(labels("www"), dns_brute=True)
    assert (transcript.values(), transcript.outcome("dns-brute")) == ([], ("failed", "dns-error"))


def test_brute_reads_the_operators_file_as_it_was_saved(server, run, tmp_path):
    file = tmp_path / "labels.txt"
    file.write_text("# ours\r\nWWW\r\n\r\ngit.dev  # new\r\nbad!\r\nwww\r\n", "utf-16")
    transcript = run({"HARVESTVIEW_DNS_LABELS_FILE": str(file)}, dns_brute=True)
    assert sorted(query for query in server.queries if query[0].endswith(f".{TARGET}")) == [(GIT, "A"), (WWW, "A")]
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
    assert transcript.outcome("dns-lookup") == ("completed", None)
    assert transcript.events[0].data == {"count": 1, "first": "192.0.2.9", "cause": "SERVFAIL"}


def test_an_ip_target_is_only_looked_up_in_reverse(server, run):
    server.zone["7.2.0.192.in-addr.arpa"] = "PTR host.isp.test"
    transcript = run(target="192.0.2.7", dns_resolve=True, dns_brute=True, dns_lookup=True)
    assert transcript.outcome("dns-resolve") == ("skipped", "unsupported-target")
    assert transcript.outcome("dns-brute") == ("skipped", "unsupported-target")
    assert transcript.events[0].data == {"address": "192.0.2.7", "names": ["host.isp.test"]}
    assert server.queries == [("7.2.0.192.in-addr.arpa", "PTR")]


@pytest.mark.parametrize("alias", ["{}.edge.test", "lb-{}.edge.test", "{}.echo.example.edge.test"])
def test_a_wildcard_that_repeats_the_label_in_its_cname_hides_no_real_name(server, run, alias):
    vpn, edge, own = (f"{label}.{TARGET}" for label in ("vpn", "edge", "www"))
    server.zone |= {vpn: "A 192.0.2.2", own: "CNAME shop.edge.test", "*.edge.test": "A 192.0.2.9"}
    server.zone[f"*.{TARGET}"] = ByName(lambda name: "CNAME " + alias.format(name.partition(".")[0]))
    transcript = run(dns_brute=True, dns_resolve=True, known_hostnames=[edge])
    assert {name: each.wildcard for name, each in resolutions(transcript).items()} == {
        TARGET: False,
        vpn: False,
        own: False,
        edge: True,
    }


def test_an_address_stands_out_beneath_a_wildcard_whose_cname_never_repeats(server, run, labels):
    server.zone |= {f"*.{TARGET}": ByName(lambda name: f"CNAME h{hash(name)}.test"), WWW: "A 192.0.2.2"}
    assert run(labels("www", *"abc"), dns_brute=True).values() == [WWW]


@pytest.mark.parametrize("invented", [r"\D.*", r"\d.*", r"[a-z]+", r".*-.*"])
def test_a_resolver_that_invents_only_names_of_some_look_adds_none(server, run, labels, invented):
    server.zone |= {WWW: "A 192.0.2.2", f"vpn.{TARGET}": "A 192.0.2.3"}
    server.zone["*"] = ByName(lambda name: "A 192.0.2.99" if re.fullmatch(invented, name.split(".")[0]) else None)
    transcript = run(labels("www", "vpn", "mail", "ns1", "3d", "web-mail", "_sip"), dns_brute=True)
    assert (transcript.values(), transcript.outcome("dns-brute")) == ([f"vpn.{TARGET}", WWW], ("completed", None))


@pytest.mark.parametrize("alias", ["gone.test", "{}.gone.test"])
def test_a_dangling_wildcard_is_marked_as_both(server, resolve, alias):
    server.zone[f"*.{TARGET}"] = ByName(lambda name: "CNAME " + alias.format(name.partition(".")[0]))
    found = resolutions(resolve(WWW))[WWW]
    assert (found.wildcard, found.dangling) == (True, True)


def test_a_deleted_name_has_no_data_where_missing_names_get_an_empty_answer(server, resolve):
    server.zone["*"] = []
    transcript = resolve(WWW, last_answers={WWW: ["192.0.2.2"]})
    assert resolutions(transcript)[WWW] == Resolution(WWW, "no-data")
    assert (transcript.values(), transcript.outcome("dns-resolve")) == ([], ("completed", None))


@pytest.mark.parametrize(
    ("names", "failing", "status"),
    [(40, 1, "completed"), (40, 4, "completed"), (40, 5, "partial"), (5, 1, "completed"), (5, 2, "partial")],
)
def test_a_few_failing_names_leave_the_execution_completed(server, resolve, names, failing, status):
    hosts = list(HOSTS)[: names - 1]
    server.zone |= HOSTS | dict.fromkeys(hosts[:failing], SERVFAIL)
    transcript = resolve(*hosts)
    assert transcript.finished["dns-resolve"].status == status
    assert {name for name, each in resolutions(transcript).items() if each.status == "error"} == {*hosts[:failing]}


def test_a_failed_ipv6_query_does_not_drop_a_known_ipv6_address(server, resolve):
    server.zone[WWW] = lambda kind: "A 192.0.2.2" if kind == "A" else SERVFAIL
    assert resolutions(resolve(WWW, last_answers={WWW: ["192.0.2.2", "2001:db8::2"]}))[WWW].status == "error"


def test_a_name_that_could_not_be_compared_with_a_wildcard_leaves_resolve_partial(server, resolve):
    server.zone |= HOSTS | {f"*.{DEV}": SERVFAIL, GIT: "A 192.0.2.2"}
    assert resolve(GIT, *HOSTS).outcome("dns-resolve") == ("partial", "dns-error")


@pytest.mark.parametrize(("last", "status"), [([], "error"), (["192.0.2.7"], "error"), (["192.0.2.2"], "resolved")])
def test_an_answer_that_could_not_be_compared_counts_only_if_it_was_the_names_own_before(server, resolve, last, status):
    server.zone |= {f"*.{DEV}": SERVFAIL, GIT: "A 192.0.2.2"}
    transcript = resolve(GIT, last_answers={GIT: last} if last else {})
    assert resolutions(transcript)[GIT] == Resolution(GIT, status, ("192.0.2.2",))
    assert "192.0.2.2" in transcript.values("ip")


@pytest.mark.parametrize(("guessed", "status"), [([], "completed"), ([WWW], "failed")])
def test_brute_is_not_complete_without_an_answer_for_a_name_that_it_found_before(server, run, labels, guessed, status):
    server.zone[WWW] = SERVFAIL
    transcript = run(labels("www", *"abcd"), dns_brute=True, guessed_hostnames=guessed)
    assert transcript.finished["dns-brute"].status == status


@pytest.mark.parametrize(
    ("lie", "answers_control"),
    [(None, False), ([], False), (SERVFAIL, False), ("A 0.0.0.0", False), (["A 0.0.0.0", "AAAA ::"], True)],
)
def test_no_action_records_anything_from_a_resolver_that_lies(server, resolve, labels, lie, answers_control):
    server.zone, server.answers_control = {"*": lie}, answers_control
    transcript = resolve(*HOSTS, dns_brute=True, dns_lookup=True, settings=labels(*"abcd"))
    assert [transcript.outcome(action) for action in ACTIONS] == [UNRELIABLE] * 3
    assert recorded(transcript) == []


@pytest.mark.parametrize("answers_control", [False, True])
def test_a_resolver_that_gives_every_name_one_new_address_is_not_believed(server, resolve, answers_control):
    server.zone, server.answers_control = {"*": "A 192.0.2.99"}, answers_control
    transcript = resolve(WWW, last_answers={TARGET: ["192.0.2.1"]})
    assert (transcript.outcome("dns-resolve"), recorded(transcript)) == (UNRELIABLE, [])


@pytest.mark.parametrize("had_control", [True, False])
@pytest.mark.parametrize("lie", [None, "A 0.0.0.0"])
@pytest.mark.parametrize("action", ACTIONS)
def test_a_resolver_that_turns_bad_half_way_leaves_nothing(server, run, labels, action, lie, had_control):
    server.zone |= HOSTS | {"*.2.0.192.in-addr.arpa": f"PTR {WWW}"}
    server.answers_control = had_control
    turn_bad(server, 35, {"*": lie}, answers_control=had_control and bool(lie))
    inputs = {"known_hostnames": HOSTS, "carried_findings": [Finding("ip", f"192.0.2.{n}") for n in range(50)]}
    transcript = run(labels(*(f"h{n}" for n in range(39))), **inputs, **{action.replace("-", "_"): True})
    assert (transcript.outcome(action), recorded(transcript)) == (UNRELIABLE, [])


def test_a_resolver_that_is_bad_only_in_the_middle_is_noticed(server, resolve):
    turn_bad(server, 30, {}, until=290)
    transcript = resolve(*(f"h{number}.{TARGET}" for number in range(300)))
    assert (transcript.outcome("dns-resolve"), recorded(transcript)) == (UNRELIABLE, [])


def test_a_long_execution_keeps_only_the_parts_that_passed_the_check(server, resolve, monkeypatch):
    monkeypatch.setattr(trust, "_MAX_HELD", 1)
    monkeypatch.setattr(resolver, "_CONCURRENCY", 1)
    server.zone |= HOSTS
    server.zone[WWW] = lambda kind: turn_bad(server, 0, {})
    transcript = resolve(WWW, *HOSTS)
    assert transcript.outcome("dns-resolve") == ("partial", "resolver-unreliable")
    assert list(resolutions(transcript)) == [TARGET]


def test_a_cancelled_execution_keeps_the_answers_that_raised_no_doubt(server):
    worker_end, child_end = Pipe()
    channel, transcript = Channel(child_end), Transcript()
    server.zone[WWW] = lambda kind: (channel.stopping.set(), SILENCE)[1]
    job = make_job(UNPACED, dns_resolve=True, known_hostnames=[WWW], dns_resolvers=[server.address])
    with worker_end, child_end:
        with pytest.raises(Interrupted):
            child.execute(job, channel)
        channel.send(Done(), last=True)
        listen(worker_end, transcript)
    assert list(resolutions(transcript)) == [TARGET]


@pytest.mark.parametrize("outside", [None, REFUSED])
def test_a_private_resolver_needs_no_control_while_little_changes(server, resolve, labels, outside):
    server.answers_control = False
    server.zone |= {TARGET: ["A 192.0.2.1", "MX 10 mx.test"], WWW: "A 192.0.2.2", f"*.{TARGET}": None, "*": outside}
    server.zone |= {"*.arpa": None, "arpa": []}
    last = {TARGET: ["192.0.2.1"], WWW: ["192.0.2.2"], DEV: ["192.0.2.3"]}
    transcript = resolve(WWW, DEV, *HOSTS, last_answers=last, dns_brute=True, dns_lookup=True, settings=labels("www"))
    assert [transcript.finished[action].status for action in ACTIONS] == ["completed"] * 3
    assert len(resolutions(transcript)) == 42
    assert "missing MX" not in resolutions(transcript)[TARGET].records


@pytest.mark.parametrize(("answers_control", "outcome"), [(True, ("completed", None)), (False, UNRELIABLE)])
@pytest.mark.parametrize("now", [None, "A 192.0.2.77"])
def test_many_names_changing_at_once_are_believed_only_with_the_control(server, resolve, now, answers_control, outcome):
    server.zone |= HOSTS | dict.fromkeys(list(HOSTS)[:10], now)
    server.answers_control = answers_control
    assert resolve(*HOSTS, last_answers=dict.fromkeys(HOSTS, ("192.0.2.2",))).outcome("dns-resolve") == outcome


def test_a_public_resolver_that_answers_the_control_does_not_take_over_from_a_private_one(server, resolve):
    server.zone |= {WWW: "A 192.0.2.2", f"*.{TARGET}": None, "example": REFUSED}
    with DnsServer() as public:
        assert resolve(WWW, dns_resolvers=[server.address, public.address]).values() == [WWW]
    assert set(public.queries) == {("example", "NS")}


@pytest.mark.parametrize(("fault", "status"), [(None, "nxdomain"), (SERVFAIL, "error"), (SILENCE, "error")])
def test_a_target_that_is_down_while_the_control_answers_is_recorded_so(server, resolve, impatient, fault, status):
    server.zone = {TARGET: fault, WWW: fault}
    assert resolutions(resolve(WWW, last_answers={TARGET: ["192.0.2.1"]})) == {
        TARGET: Resolution(TARGET, status, records={"control": ["answered"]}),
        WWW: Resolution(WWW, status),
    }


def test_a_target_is_not_down_for_a_resolver_that_has_only_the_control_in_its_cache(server, resolve):
    server.zone = {"example": "NS ns.registry.test", "*": SERVFAIL}
    transcript = resolve(WWW)
    assert (transcript.outcome("dns-resolve"), recorded(transcript)) == (UNRELIABLE, [])


def test_a_target_is_not_down_for_one_bad_moment(server, resolve):
    turn_bad(server, 0, {"*": SERVFAIL}, until=3)
    transcript = resolve()
    assert (transcript.outcome("dns-resolve"), resolutions(transcript)[TARGET].status) == (
        ("completed", None),
        "resolved",
    )


def test_the_targets_own_records_have_one_spelling(server, resolve):
    server.zone |= {"ns1.host.test": "A 192.0.2.53", "mx.host.test": "AAAA 2001:db8::25"}
    server.zone[TARGET] = [
        *("NS NS2.Host.test", "NS ns1.host.test", "MX 20 old.host.test", "MX 10 MX.host.test"),
        *('CAA 0 issue "CA.test"', 'TXT "V=spf1 inc" "lude:host.test  -all"', 'TXT "v=spf10"', 'TXT "\\000\\255"'),
    ]
    server.zone[f"_dmarc.{TARGET}"] = ['TXT "v=DMARC1;" "p = reject ;"', "TXT other"]
    assert resolutions(resolve())[TARGET].records == {
        "NS": ["ns1.host.test", "ns2.host.test"],
        "MX": ["10 mx.host.test", "20 old.host.test"],
        "CAA": ['0 issue "ca.test"'],
        "SPF": ["v=spf1 include:host.test -all"],
        "DMARC": ["v=dmarc1; p=reject"],
        "missing NS": ["ns2.host.test"],
        "missing MX": ["old.host.test"],
    }


def test_a_record_that_could_not_be_asked_is_left_out_and_a_null_mx_is_no_host(server, resolve):
    server.zone[TARGET] = lambda kind: SERVFAIL if kind == "TXT" else ["A 192.0.2.1", "NS ns.host.test", "MX 0 ."]
    server.zone["ns.host.test"] = SERVFAIL
    transcript = resolve()
    records = {"NS": ["ns.host.test"], "MX": ["0 ."], "CAA": [], "DMARC": [], "missing MX": []}
    assert (resolutions(transcript)[TARGET].records, transcript.outcome("dns-resolve")) == (
        records,
        ("completed", None),
    )


def test_a_target_that_is_an_alias_has_no_name_servers_of_its_own(server, resolve):
    server.zone = {TARGET: "CNAME host.test", "host.test": ["A 192.0.2.1", "NS ns.host.test"]}
    assert resolutions(resolve())[TARGET].records == NO_RECORDS


@pytest.mark.parametrize(
    ("domain", "records"),
    [(None, {"unregistered": ["vendor.test"]}), ("A 192.0.2.9", {"unregistered": []}), (SERVFAIL, {})],
)
def test_a_dangling_name_says_whether_the_domain_at_its_end_exists(server, resolve, domain, records):
    server.zone |= {WWW: "CNAME a.eu.vendor.test", DEV: "CNAME b.vendor.test", "vendor.test": domain}
    found = resolutions(resolve(WWW, DEV))
    assert [found[WWW].records, found[DEV].records] == [records, records]
    assert sum(name == "vendor.test" for name, _ in server.queries) == (3 if domain == SERVFAIL else 1)
