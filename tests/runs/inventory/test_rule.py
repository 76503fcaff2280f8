from datetime import timedelta
from string import ascii_letters

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.rule import START, History, archive, other, page, sampler, witness

FORTY = ascii_letters[:40]


@pytest.fixture
def history():
    return History()


def test_an_asset_is_new_then_gone_after_two_complete_answers_then_returned(history):
    assert history.run(witness("a")) == []
    assert history.run(witness("ab")) == ["new b"]
    assert history.run(witness("a")) == []
    assert history.run(witness("a")) == ["gone b"]
    assert history.changes[0].reason == "missing from crtsh's last 2 complete answers"
    assert history.run(witness("a")) == []
    assert history.run(witness("ab", complete=False)) == ["returned b"]


def test_only_the_first_answer_with_findings_is_a_baseline(history):
    assert history.run(witness("", complete=False)) == []
    assert history.run(witness("a", complete=False)) == []
    assert history.run(witness("ab", complete=False)) == ["late b"]
    assert history.run(witness("abc")) == ["late c"]
    assert history.run(witness("abcd")) == ["new d"]
    assert history.run(witness("abcde", complete=False)) == ["new e"]


def test_a_parked_domains_first_hostname_is_new(history):
    for _ in range(7):
        assert history.run(witness("")) == []
    assert history.run(witness("a")) == ["new a"]


def test_a_late_value_becomes_new_once_when_a_source_that_lacked_it_reports_it(history):
    history.run(witness("a"), archive("a"), other("a", complete=False))
    assert history.run(witness("a"), other("ab", complete=False)) == ["late b"]
    assert history.run(witness("a"), other("ab")) == history.run(witness("a"), other("ab")) == []
    assert history.run(witness("ab")) == ["new b"]
    assert history.run(witness("ab"), archive("ab")) == []


def test_a_late_value_that_turns_up_in_a_baseline_never_becomes_new(history):
    history.run(witness("a"), sampler("a"))
    assert history.run(sampler("b")) == ["late b"]
    assert history.run(other("ab")) == history.run(witness("ab")) == []


def test_becoming_new_hides_no_other_change_of_the_same_run(history):
    history.check(witness(""), sampler("a"), a="1")
    assert history.check(sampler("b"), b="one.test") == ["late b"]
    assert history.check(witness("b"), b="two.test") == ["changed b", "new b"]


def dated(**days):
    return {("hostname", name): int((START + timedelta(days=day)).timestamp()) for name, day in days.items()}


def test_a_date_after_the_first_run_makes_a_value_new_at_once(history):
    history.run(witness("a", complete=False))
    assert history.run(witness("abcd", complete=False), days=9, dates=dated(b=-30, c=5)) == [
        "late b",
        "new c",
        "late d",
    ]
    assert history.changes[1].reason == "reported by crtsh and dated 2027-01-06, after the target's first run"
    assert history.run(witness("abcd", complete=False), dates=dated(c=5, d=8)) == ["new d"]


def test_a_renewed_certificate_does_not_make_a_late_value_new(history):
    history.run(witness("a", complete=False))
    history.run(witness("abc", complete=False), days=9, dates=dated(b=-30))
    assert history.run(witness("abc", complete=False), days=60, dates=dated(b=5, c=50)) == []


def test_dates_count_in_the_first_answer_of_a_source_that_had_failed_but_not_of_one_that_is_added(history):
    history.run(witness("", complete=False))
    assert history.run(witness("ab"), other("c"), days=29, dates=dated(a=-30, b=5, c=5)) == ["new b"]


def test_a_source_that_is_added_does_not_hide_what_is_too_young_for_the_others_to_have(history):
    history.run(witness("a"))
    assert history.run(other("abc"), days=29, dates=dated(b=5, c=28)) == ["new c"]
    assert history.run(witness("abc")) == []


@pytest.mark.parametrize("source", [other, archive])
@pytest.mark.parametrize(("first", "then", "kind"), [("", "a", "late"), ("ab", "abcd", "late"), ("ab", "abc", "new")])
def test_an_answer_that_adds_names_known_to_be_old_reads_further_than_the_one_before(
    history, source, first, then, kind
):
    history.run(witness("abcd"), source(first))
    assert history.run(source(f"{then}x")) == [f"{kind} x"]
    assert history.run(source(f"{then}xy")) == ["new y"]


@pytest.mark.parametrize("left", ["", FORTY[:19]])
def test_an_answer_that_has_lost_most_of_its_values_is_doubted_for_14_days(history, left):
    history.run(witness(FORTY))
    assert history.run(witness(left)) == history.run(witness(left)) == history.run(witness(FORTY)) == []
    for _ in range(15):
        assert history.run(witness(left)) == []
    assert history.run(witness(left)) == sorted(f"gone {name}" for name in FORTY if name not in left)


@pytest.mark.parametrize(("had", "left"), [(40, 20), (9, 1)])
def test_losing_half_or_most_of_a_few_is_believed(history, had, left):
    history.run(witness(FORTY[:had]))
    history.run(witness(FORTY[:left]))
    assert len(history.run(witness(FORTY[:left]))) == had - left


def test_a_doubted_answer_is_a_sighting_but_not_the_measure_of_the_next(history):
    history.run(witness(FORTY[:10]))
    assert len(history.run(witness(FORTY[10:]))) == 30
    for _ in range(5):
        assert history.run(witness(FORTY[10:])) == []


@pytest.mark.parametrize("between", [witness(FORTY, complete=False), witness(FORTY[:19])])
def test_an_empty_answer_has_not_lasted_if_another_came_between(history, between):
    history.run(witness(FORTY))
    history.run(witness(FORTY[:19]))
    history.run(between, days=13)
    for _ in range(5):
        assert history.run(witness("")) == []


def test_a_doubted_answer_is_not_an_answer_in_full(history):
    history.run(witness("a", complete=False))
    history.run(witness(""))
    assert history.run(witness("ab")) == ["late b"]


def test_dns_confirms_that_a_name_is_gone_while_its_source_is_doubted(history):
    history.check(witness("ab"), a="1", b="2")
    history.check(witness(""), a="1", b="nxdomain")
    assert history.check(witness(""), a="1", b="nxdomain") == ["gone b"]


def test_a_recipe_is_never_doubted(history):
    history.crawl(bern="1")
    assert (history.crawl(), history.crawl()) == ([], ["gone bern"])


def test_a_recipe_that_always_stops_at_the_same_place_still_finds_what_is_new(history):
    for phones, changes in (({"bern": "1"}, []), ({"oslo": "2"}, ["new oslo"]), ({"oslo": "2"}, [])):
        answer, details = page(complete=False, **phones)
        assert history.run(answer._replace(read_all_it_can=True), details=details) == changes


def test_a_follow_up_that_was_overtaken_tells_what_is_new_and_undoes_nothing(history):
    history.run(witness("ab"))
    history.run(witness("ab", complete=False))
    history.run(witness("ac"))
    assert history.run(witness("ac")) == ["gone b"]
    assert history.run(witness("abd")._replace(resumes="2")) == ["new d"]
    assert history.run(witness("ad")) == []


def test_a_source_that_is_added_has_its_own_baseline(history):
    history.run(witness("a"))
    assert history.run(witness("ab"), other("abc")) == ["new b"]
    assert history.changes[0].reason == "first reported by crtsh"
    assert history.run(witness("abc"), other("abc")) == []


def test_every_witness_that_reported_it_must_have_missed_it_twice(history):
    history.run(witness("ab"), other("ab"))
    for _ in range(3):
        assert history.run(witness("a"), other("", complete=False)) == []
    assert history.run(other("a")) == []
    assert history.run(other("a")) == ["gone b"]
    assert history.changes[0].reason == "missing from crtsh's and rapiddns's last 2 complete answers"


def test_a_sighting_in_a_partial_answer_starts_the_count_again(history):
    for answer in (witness("ab"), witness("a"), witness("b", complete=False), witness("a")):
        assert history.run(answer) == []
    assert history.state("b") == "present"


def test_an_archive_can_neither_make_an_asset_gone_nor_bring_it_back(history):
    history.run(witness("ab"), archive("bc"))
    history.run(witness("a"), archive("b"))
    assert history.run(witness("a"), archive("b")) == ["gone b"]
    assert history.run(witness("a"), archive("b")) == []
    assert (history.state("b"), history.state("c")) == ("gone", "unconfirmed")


def test_a_witness_stops_counting_after_90_days_without_a_complete_answer(history):
    history.run(witness("ab"), other("bc"))
    history.run(witness("a"))
    assert history.run(witness("a"), days=89) == []
    assert history.run(witness("a", complete=False)) == []
    assert history.run(witness("a")) == ["gone b"]
    assert history.state("c") == "unconfirmed"


def test_a_witness_that_is_always_capped_still_holds_what_it_reports(history):
    history.run(witness("ab"), other("b", complete=False))
    for _ in range(4):
        assert history.run(witness("a"), other("b", complete=False), days=60) == []


def test_a_narrowed_run_makes_nothing_gone_and_hides_nothing_from_the_baseline(history):
    assert history.run(witness("a"), narrowed=True) == []
    assert history.run(witness("ab"), narrowed=True) == ["new b"]
    assert history.run(witness("abc")) == ["late c"]
    for _ in range(3):
        assert history.run(witness(""), narrowed=True) == []
    assert history.run(witness("d"), narrowed=True) == ["new d"]


def test_what_only_a_sampler_saw_is_late_and_marked(history):
    history.check(witness("a"), sampler("a"), a="resolved")
    history.check(witness("ab"), sampler("bc"), b="resolved", c="resolved")
    assert [(change.kind, change.sampled) for change in history.changes] == [("new", False), ("late", True)]


def test_a_changed_record_carries_its_old_and_new_fields(history):
    history.crawl(bern="1", oslo="2")
    assert history.crawl(bern="3", oslo="2") == ["changed bern"]
    (change,) = history.changes
    assert (change.old["fields"], change.new["fields"]) == ({"phone": "1"}, {"phone": "3"})
    assert change.reason == "its field phone changed"


def test_editing_a_recipe_starts_a_new_baseline(history):
    history.crawl(bern="1", oslo="2", rome="3")
    assert history.crawl("two", complete=False, bern="+1") == []
    for changes in (["late kyiv"], [], []):
        assert history.crawl("two", bern="+1", oslo="+2", kyiv="+4") == changes
    assert history.state("rome", "record") == "unconfirmed"
    assert history.crawl("two", bern="+5", oslo="+2", kyiv="+4") == ["changed bern"]


def test_a_resumed_crawl_does_not_undo_a_later_run(history):
    history.crawl(bern="1", oslo="1")
    history.crawl(complete=False, bern="1")
    assert history.crawl(bern="2", oslo="1") == ["changed bern"]
    assert history.crawl(resumes="2", bern="1", oslo="1") == []
    assert history.crawl(complete=False, bern="2") == []
    assert history.crawl(resumes="5", bern="2", oslo="3") == ["changed oslo"]


def test_imported_evidence_only_extends_first_and_last_seen(history):
    for found in ("ab", "a", "a"):
        history.run(witness(found))
    assert history.run(witness("bc"), days=-100, imported=True) == []
    assert history.run(witness("b"), days=200, imported=True) == []
    asset = history.known.assets["hostname", "b"]
    assert (asset.state, asset.first_seen, asset.last_seen) == ("gone", START - timedelta(days=97), history.at)
    assert history.state("c") == "unconfirmed"


def test_older_fields_never_replace_newer_ones(history):
    def phone_after_import(phone, days):
        answer, details = page(bern=phone)
        history.run(answer, details=details, days=days, imported=True)
        return history.known.assets["record", "bern"].details["fields"]["phone"]

    assert [phone_after_import(*each) for each in (("2", 0), ("1", -9), ("3", 20))] == ["2", "2", "3"]
    history.crawl(bern="4")
    assert phone_after_import("0", -1) == "4"


_NAMES = st.text("abcd", max_size=4)


def _runs(complete, dns):
    answers = st.builds(witness, _NAMES, complete, st.sampled_from(["crtsh", "rapiddns", "thc"]))
    checks = st.dictionaries(st.sampled_from("abcd"), st.sampled_from(dns), max_size=3)
    days = st.sampled_from([0, 1, 50, 100])
    return st.lists(st.tuples(st.lists(answers, unique_by=lambda answer: answer.name), checks, days), max_size=8)


_ANY_RUNS = _runs(st.booleans(), ["1", "2", "3 wildcard", "x.test dangling", "nxdomain", "no-data", "error"])


def _play(history, runs):
    for answers, checks, days in runs:
        history.at += timedelta(days=days)
        yield history.check(*answers, **checks)


@settings(max_examples=120)
@given(past=_ANY_RUNS, bad_days=_runs(st.just(False), ["error"]))
def test_no_sequence_of_failed_partial_or_throttled_answers_makes_an_asset_gone(past, bad_days):
    history = History()
    list(_play(history, past))
    for _ in _play(history, bad_days):
        assert "gone" not in {change.kind for change in history.changes}


@settings(max_examples=120)
@given(runs=_ANY_RUNS)
def test_an_asset_never_becomes_gone_unannounced_nor_is_announced_gone_twice(runs):
    history, gone = History(), set()
    for changes in _play(history, runs):
        before, gone = gone, {name for name in "abcd" if ("hostname", name) in history.known.assets}
        gone = {name for name in gone if history.state(name) == "gone"}
        assert {change[-1] for change in changes if change.startswith("gone")} == gone - before
        assert {change[-1] for change in changes if change.startswith("returned")} <= before - gone


@settings(max_examples=120)
@given(runs=_ANY_RUNS)
def test_an_asset_is_late_at_most_once_and_then_new_at_most_once(runs):
    told = [change for changes in _play(History(), runs) for change in changes]
    for name in "abcd":
        arrivals = [change.split()[0] for change in told if change in (f"late {name}", f"new {name}")]
        assert arrivals in ([], ["late"], ["new"], ["late", "new"])
