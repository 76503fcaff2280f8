"""What the rule makes of DNS checks."""

from datetime import timedelta

import pytest

from runs.inventory.dns import is_due
from tests.support.rule import History, other, sampler, witness

RECORDS = {"NS": ["ns1.example.net"], "MX": ["10 mail.example.com"], "CAA": []}


@pytest.fixture
def history():
    return History()


def test_a_name_that_resolves_is_not_gone_whatever_the_lists_say(history):
    history.check(witness("ab"), b="resolved")
    for _ in range(3):
        assert history.check(witness("a"), b="resolved") == []
    assert history.run(witness("a")) == []
    assert history.check(b="error") == []
    assert history.check(b="nxdomain") == history.check(b="resolved") == history.check(b="9 wildcard") == []
    assert history.check(b="nxdomain") == ["gone b"]


def test_two_checks_without_an_address_outrank_the_lists_until_it_resolves_again(history):
    for status in ("resolved", "nxdomain", "resolved", "no-data", "error"):
        assert history.check(witness("ab"), a="nxdomain", b=status) == []
    assert history.check(witness("ab"), a="nxdomain", b="no-data") == ["gone b"]
    assert "NXDOMAIN" in history.changes[0].reason
    assert history.check(witness("ab"), b="9 wildcard") == history.run(witness("ab"), days=100) == []
    assert history.check(b="resolved") == ["returned b"]
    assert history.state("a") == "present"  # it never resolved, so DNS has nothing against it


@pytest.mark.parametrize("latest", ["nxdomain", "no-data"])
def test_dns_brute_shows_that_a_name_resolves_again(history, latest):
    brute = witness("a", name="dns-brute")
    for status in ("resolved", "nxdomain", "nxdomain", latest):
        history.check(*[brute] * (status == "resolved"), a=status)
    assert history.state("a") == "gone"
    assert history.run(brute) == ["returned a"]


def test_dns_resolve_does_not_announce_another_sources_baseline(history):
    history.check(witness("a"), a="resolved")
    assert history.check(witness("a"), other("b"), a="resolved", b="resolved") == []


def test_only_a_names_own_cname_is_a_change(history):
    assert history.check(witness("a"), a="one.test edge1.test") == []
    assert history.check(a="one.test edge2.test") == history.check(a="nxdomain") == []
    assert history.check(a="two.test") == ["changed a"]
    assert history.changes[0].reason == "its CNAME changed from one.test to two.test"
    assert history.check(a="1") == ["changed a"]


@pytest.mark.parametrize("name", ["a", "target"])
@pytest.mark.parametrize(
    ("checks", "is_changed"),
    [
        pytest.param("nxdomain, 1", True, id="a dead name starts to resolve"),
        pytest.param("no-data, x.test dangling", True, id="a dead name starts dangling"),
        pytest.param("nxdomain, 1 wildcard", False, id="a wildcard answers for a dead name"),
        pytest.param("1 wildcard, 2", True, id="a name gets a record of its own"),
        pytest.param("1 wildcard, 1", False, id="the wildcard beside a name goes"),
        pytest.param("1, 1, nxdomain, 1", False, id="one bad check"),
        pytest.param("x.test 1, 9 wildcard, x.test 1", False, id="a resolver answers everything once"),
        pytest.param("x.test 1, x.test dangling", True, id="it starts dangling"),
        pytest.param("x.test dangling, x.test 1", True, id="it stops dangling"),
        pytest.param("x.test dangling, nxdomain, x.test dangling", False, id="it goes on dangling"),
        pytest.param("1, 1, 2", True, id="it moves"),
        pytest.param("1, 1, error, nxdomain, 2", True, id="it moves after a gap"),
        pytest.param("1, 2, 2, 3", True, id="it moves again"),
        pytest.param("1, 2", False, id="it had not stood still"),
        pytest.param("1 2, 1 2, 3 4", False, id="two draws from a pool are alike"),
        pytest.param("1 2, 1 2, 1 2, 3 4", True, id="a pair moves"),
        pytest.param("1 2, 1 2, 1 2, 2 3", False, id="it keeps an address"),
        pytest.param("1, 2, 2, 1", False, id="it goes back"),
        pytest.param("1, 2, 3, 3, 4", False, id="it rotates"),
        pytest.param("x.test 1, x.test 1, x.test 2", False, id="it is behind a CNAME"),
        pytest.param("1 wildcard, 1 wildcard, 2 wildcard", False, id="a wildcard moves"),
        pytest.param("x.test wildcard, y.test wildcard", False, id="a wildcard's CNAME changes"),
    ],
)
def test_which_check_is_a_change(history, name, checks, is_changed):
    told = [history.check(witness("a"), **{name: check}) for check in checks.split(", ")]
    assert told == [[]] * (len(told) - 1) + [[f"changed {name}"] * is_changed]
    for change in history.changes:
        assert change.kind != "changed" or change.old["fields"] != change.new["fields"]


def test_a_move_gives_both_addresses_and_forgets_those_of_over_30_days_ago(history):
    for address in "1233":
        history.check(witness("a"), a=address)
    history.check(a="3", days=30)
    assert history.check(a="1") == ["changed a"]
    change = history.changes[0]
    assert (change.reason, change.live) == ("it moved from 192.0.2.3 to 192.0.2.1", True)
    assert (change.old["fields"]["Addresses"], change.new["fields"]["Addresses"]) == ("192.0.2.3", "192.0.2.1")


def test_a_wildcard_vouches_for_nothing(history):
    history.check(witness("ab"), b="1 wildcard")
    assert history.check(witness("ac"), b="1 wildcard", c="1 wildcard") == ["new c"]
    assert not history.changes[0].live
    assert history.check(witness("ac"), b="1 wildcard", c="nxdomain") == ["gone b"]
    assert history.check(witness("ac"), b="1 wildcard", c="nxdomain") == []


def test_names_that_dns_cannot_speak_for_outlast_a_sudden_drop_by_14_days(history):
    said = {"a": "1", "b": "1", "c": "9 wildcard", "d": "nxdomain"}
    history.check(witness("abcd"), **said)
    assert [history.check(witness("ab"), **said) for _ in range(15)] == [[]] * 14 + [["gone c", "gone d"]]


def test_a_source_that_lags_brings_back_no_name_that_dns_has_no_sign_of(history):
    history.check(witness("abc"), other("a"), b="9 wildcard", c="9 wildcard")
    for listed in ("ab", "ab", "a", "a"):
        history.check(witness(listed), b="9 wildcard", c="9 wildcard")
    assert (history.state("b"), history.state("c")) == ("gone", "gone")
    assert history.run(other("ab")) == history.run(other("ab")) == []
    assert history.run(witness("ab")) == ["returned b"]
    assert history.run(other("abc"), dates={("hostname", "c"): int(history.at.timestamp())}) == ["returned c"]


def test_a_return_that_a_list_shows_first_is_not_told_again_by_dns(history):
    for listed in ("ab", "a", "a"):
        history.check(witness(listed), b="nxdomain")
    assert history.run(witness("ab")) == ["returned b"]
    assert history.check(b="1") == history.check(b="1") == []
    assert history.check(b="2") == ["changed b"]


def test_a_dead_name_that_dns_brute_finds_is_told_once(history):
    history.check(witness("a"), a="nxdomain")
    assert history.run(witness("a", name="dns-brute")) == ["changed a"]
    assert history.check(a="x.test 1") == []


def test_the_targets_records_are_one_change_with_old_and_new(history):
    assert history.check(target="1", records=RECORDS) == history.check(target="1", records={"CAA": []}) == []
    replaced = RECORDS | {"MX": ["10 mx.example.net"], "CAA": ['0 issue "ca.example"'], "SPF": ["v=spf1 -all"]}
    assert history.check(target="1", records=replaced) == ["changed target"]
    (change,) = history.changes
    assert change.reason == "its CAA and MX records changed"
    assert change.old == {"fields": {"CAA": None, "MX": "10 mail.example.com"}}
    assert change.new == {"fields": {"CAA": '0 issue "ca.example"', "MX": "10 mx.example.net"}}
    assert history.check(target="1", records=replaced) == []


def test_a_target_that_vanishes_is_believed_the_second_time(history):
    def there():
        return history.check(target="1", records=RECORDS)

    def vanished():
        return history.check(target="nxdomain", records={name: [] for name in RECORDS})

    assert [there(), vanished(), there(), vanished()] == [[]] * 4
    assert [vanished(), vanished(), there()] == [["changed target"], [], ["changed target"]]


def test_the_addresses_of_baseline_names_are_baseline_whenever_they_are_first_resolved(history):
    history.check(witness("ab"), a="error", b="error", target="error")
    history.check(witness("ab"), a="1", b="error", target="error")
    assert history.addresses == []
    history.check(witness("ab"), other("c"), a="1", b="2", c="3", target="4")
    assert history.addresses == []


def test_an_address_is_as_new_as_the_newest_name_that_has_it(history):
    history.check(witness("a"), sampler("a"), a="1")
    history.run(witness("ab"))
    history.check(witness("abc"), sampler("de"), a="1 5", b="2", c="3", d="3", e="4")
    assert history.addresses == ["new 192.0.2.2", "new 192.0.2.3", "late 192.0.2.4", "new 192.0.2.5"]


def test_a_name_that_dns_gives_no_answer_for_keeps_its_address(history):
    history.check(witness("ab"), a="1", b="2", target="3")
    for gone in ([], ["gone 192.0.2.1"], []):
        history.check(a="9", b="error", target="error")
        assert [change for change in history.addresses if change.startswith("gone")] == gone


def test_a_gone_name_is_checked_less_and_less_often_down_to_monthly(history):
    for status in ("1", "nxdomain", "nxdomain"):
        history.check(witness("a"), a=status)
    pauses = []
    while len(pauses) < 30:
        dns = history.known.assets["hostname", "a"].dns
        pauses.append(next(n for n in range(1, 99) if is_due(dns, (history.at + timedelta(days=n)).timestamp())))
        history.check(a="nxdomain", days=pauses[-1])
    assert (pauses[:4], pauses[-2:]) == ([1] * 4, [30] * 2)
    assert pauses == sorted(pauses)
    assert history.check(a="1") == ["returned a"]
    assert is_due(history.known.assets["hostname", "a"].dns, history.at.timestamp())
