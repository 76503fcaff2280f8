from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runs.engine.messages import Resolution
from runs.inventory.rule import advance
from runs.inventory.state import Answer, Inventory, Observation

START = datetime(2027, 1, 1, tzinfo=UTC)


def witness(found="", complete=True, name="crtsh"):
    return Answer(name, {("hostname", label) for label in found}, complete, ["*"])


def other(found="", complete=True):
    return witness(found, complete, "rapiddns")


def archive(found=""):
    return witness(found, name="waybackarchive")._replace(witness_of=[])


def page(fingerprint="one", complete=True, resumes="", **phones):
    answer = Answer("page:offices", {("record", city) for city in phones}, complete, ["*"], False, fingerprint, resumes)
    return answer, {("record", city): {"url": "/", "fields": {"phone": phone}} for city, phone in phones.items()}


class History:
    """Hostnames are single letters. A run gives its changes as "kind value"."""

    def __init__(self):
        self.known, self.at, self.runs = Inventory({}, {}), START, 0

    def run(self, *answers, days=1, **more):
        self.at += timedelta(days=days)
        self.runs += 1
        self.known, self.changes = advance(self.known, Observation(str(self.runs), self.at, answers, **more))
        return [f"{change.kind} {change.value}" for change in self.changes]

    def crawl(self, *arguments, **options):
        answer, details = page(*arguments, **options)
        return self.run(answer, details=details)

    def check(self, *answers, **statuses):
        """A status that is none of DNS's own is the name's CNAME."""
        checks = {
            name: Resolution(name, status)
            if status in ("resolved", "nxdomain", "no-data", "error")
            else Resolution(name, "resolved", cname=tuple(status.split()))
            for name, status in statuses.items()
        }
        found = {("hostname", name) for name, check in checks.items() if check.status == "resolved"}
        return self.run(
            *answers, Answer("dns-resolve", found, "error" not in statuses.values(), ["ip"]), resolutions=checks
        )

    def state(self, value, type="hostname"):
        return self.known.assets[type, value].state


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


def test_first_findings_and_the_first_complete_answer_are_each_a_baseline(history):
    assert history.run(witness("", complete=False)) == []
    assert history.run(witness("a", complete=False)) == []
    assert history.run(witness("ab", complete=False)) == ["new b"]
    assert history.run(witness("abc")) == []
    assert history.run(witness("abcd")) == ["new d"]


def test_an_empty_first_answer_does_not_use_up_the_baseline(history):
    history.run(witness(""))
    assert history.run(witness("abc")) == []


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
    assert history.run(witness("abc")) == []
    for _ in range(3):
        assert history.run(witness(""), narrowed=True) == []
    assert history.run(witness("d"), narrowed=True) == ["new d"]


def test_what_only_a_sampler_saw_is_marked(history):
    def sampler(found):
        return archive(found)._replace(name="subdomaincenter", sampler=True)

    history.check(witness("a"), sampler("a"), a="resolved")
    history.check(witness("ab"), sampler("bc"), b="resolved", c="resolved")
    assert [(change.value, change.sampled) for change in history.changes] == [("b", False), ("c", True)]


def test_a_name_that_resolves_is_not_gone_whatever_the_lists_say(history):
    history.check(witness("ab"), b="resolved")
    for _ in range(3):
        assert history.check(witness("a"), b="resolved") == []
    assert history.run(witness("a")) == []
    assert history.check(b="error") == []
    assert history.check(b="nxdomain") == ["gone b"]


def test_two_nxdomains_in_a_row_outrank_the_lists_until_it_resolves_again(history):
    for status in ("resolved", "nxdomain", "no-data", "nxdomain", "error"):
        assert history.check(witness("ab"), a="nxdomain", b=status) == []
    assert history.check(witness("ab"), a="nxdomain", b="nxdomain") == ["gone b"]
    assert "NXDOMAIN" in history.changes[0].reason
    assert history.check(witness("ab"), b="no-data") == history.run(witness("ab")) == []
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
    assert history.check(a="resolved") == ["changed a"]


def test_a_changed_record_carries_its_old_and_new_fields(history):
    history.crawl(bern="1", oslo="2")
    assert history.crawl(bern="3", oslo="2") == ["changed bern"]
    (change,) = history.changes
    assert (change.old["fields"], change.new["fields"]) == ({"phone": "1"}, {"phone": "3"})
    assert change.reason == "its field phone changed"


def test_editing_a_recipe_starts_a_new_baseline(history):
    history.crawl(bern="1", oslo="2", rome="3")
    assert history.crawl("two", complete=False, bern="+1") == []
    for _ in range(3):
        assert history.crawl("two", bern="+1", oslo="+2", kyiv="+4") == []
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


_NAMES = st.text("abcd", max_size=4)


def _runs(complete, dns):
    answers = st.builds(witness, _NAMES, complete, st.sampled_from(["crtsh", "rapiddns", "thc"]))
    checks = st.dictionaries(st.sampled_from("abcd"), st.sampled_from(dns), max_size=3)
    days = st.sampled_from([0, 1, 50, 100])
    return st.lists(st.tuples(st.lists(answers, unique_by=lambda answer: answer.name), checks, days), max_size=8)


_ANY_RUNS = _runs(st.booleans(), ["resolved", "nxdomain", "no-data", "error"])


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
        before, gone = gone, {value for (_, value), asset in history.known.assets.items() if asset.state == "gone"}
        assert {change[-1] for change in changes if change.startswith("gone")} == gone - before
        assert {change[-1] for change in changes if change.startswith("returned")} <= before - gone
