"""A later try goes on from the cursor that an earlier one stored."""

import json
from datetime import UTC, datetime

import pytest

from runs.engine.messages import Checkpointed, Found, Permit
from runs.engine.sources import Source
from runs.engine.sources.paging import Pages
from tests.support.engine import TARGET as D
from tests.support.providers import KEY, Answer

PAGED = [
    "brave", "censys", "certspotter", "commoncrawl", "dnsdumpster", "github-code", "hunter", "rapiddns", "shodan",
    "urlscan", "virustotal", "waybackarchive", "whoisxml", "fofa", "gitlab", "hunterhow", "mojeek", "onyphe",
    "securityscorecard", "windvane", "zoomeye",
]  # fmt: skip
NAMES = [f"h{number}.{D}" for number in range(8)]


@pytest.fixture
def attempt(providers, ask):
    """Asks a source, with what its last try stored and an allowance of so many requests. Each page has one name."""
    providers.page_size = 1
    checkpoints = []

    def attempt(name, requests=100, names=NAMES, **fields):
        providers.hosts(name, D, names)
        providers.requests.clear()

        def permits(request):
            return Permit(request.ticket, refusal="allowance" if request.ticket > requests else None)

        transcript = ask(name, checkpoints={name: list(checkpoints)}, permits=permits, **{"limit": None, **fields})
        checkpoints.extend(json.loads(json.dumps(message.data)) for message in transcript.of(Checkpointed))
        return transcript

    return attempt


def asked(providers, parameter="cursor"):
    return [request.query.get(parameter) for request in providers.requests]


def test_a_quota_that_ends_eight_pages_after_the_fourth_is_followed_by_page_five(attempt, providers):
    providers.script("shodan", *[Answer()] * 4, Answer(401, {"error": "Insufficient query credits"}), Answer())
    assert attempt("shodan").outcome("shodan") == ("partial", "quota-exhausted")
    second = attempt("shodan")
    assert asked(providers, "page") == ["5", "6", "7", "8"]
    assert (second.outcome("shodan"), second.values()) == (("completed", None), NAMES[4:])


@pytest.mark.parametrize("name", PAGED)
def test_an_answer_larger_than_the_allowance_is_whole_in_the_end(name, attempt, providers):
    names = NAMES
    if name == "dnsdumpster":
        providers.page_size, names = 200, [f"h{number}.{D}" for number in range(900)]
    tries = [attempt(name, 4, names)]
    while tries[-1].finished[name].stop_reason == "allowance" and len(tries) < 5:
        tries.append(attempt(name, 4, names))
    assert (len(tries) > 1, tries[-1].finished[name].status) == (True, "completed")
    assert {value for transcript in tries for value in transcript.values()} == set(names)
    assert KEY not in repr([transcript.of(Checkpointed) for transcript in tries])


def test_a_cursor_is_stored_after_the_findings_of_its_page(attempt):
    order = [type(message) for message in attempt("virustotal", 2).of(Found | Checkpointed)]
    assert order == [Found, Checkpointed] * 2


def test_a_search_that_was_finished_is_not_read_again(attempt, providers):
    attempt("brave", 8)
    attempt("brave")
    assert set(asked(providers, "q")) == {f'"{D}"'}


def test_a_try_that_reads_only_the_empty_last_page_does_not_say_that_there_were_no_results(attempt):
    attempt("certspotter", 8)
    assert attempt("certspotter").outcome("certspotter") == ("completed", None)


@pytest.mark.parametrize("refusal", [Answer(400), Answer(404), Answer(410), Answer(body={"error": "Scroll expired"})])
def test_a_cursor_that_is_refused_starts_the_answer_again(refusal, attempt, providers):
    attempt("virustotal", 4)
    providers.script("virustotal", refusal, Answer())
    second = attempt("virustotal")
    assert asked(providers)[:3] == ["4", None, "1"]
    assert (second.outcome("virustotal"), second.values()) == (("completed", None), NAMES)


def test_a_cursor_that_was_refused_is_not_tried_again(attempt, providers):
    attempt("virustotal", 4)
    providers.script("virustotal", Answer(400), Answer())
    attempt("virustotal", 1)
    attempt("virustotal", 1)
    assert asked(providers) == [None]


def test_a_provider_that_refuses_everything_is_asked_from_the_top_only_once(attempt, providers):
    attempt("virustotal", 4)
    providers.script("virustotal", Answer(400))
    assert (attempt("virustotal").finished["virustotal"].stop_reason, asked(providers)) == ("http-400", ["4", None])


@pytest.mark.parametrize("status", [401, 429, 503])
def test_a_fault_that_is_not_the_cursors_keeps_it(status, attempt, providers):
    attempt("virustotal", 4)
    providers.script("virustotal", Answer(status))
    attempt("virustotal")
    providers.script("virustotal")
    attempt("virustotal")
    assert asked(providers) == ["4", "5", "6", "7"]


def test_running_out_of_time_keeps_the_cursor(attempt, providers, monkeypatch):
    monkeypatch.setattr("runs.engine.sources.paging._MAX_SECONDS", 0)
    assert attempt("virustotal").outcome("virustotal") == ("partial", "runtime-limit")
    attempt("virustotal")
    assert asked(providers) == ["1"]


def test_the_page_limit_covers_all_tries_and_ends_the_answer(attempt, providers, monkeypatch):
    monkeypatch.setattr("runs.engine.sources.paging.MAX_PAGES", 5)
    attempt("virustotal", 3)
    assert (attempt("virustotal").outcome("virustotal"), asked(providers)) == (("partial", "page-limit"), ["3", "4"])
    attempt("virustotal", 1)
    assert asked(providers) == [None]


def test_cursors_that_always_expire_end_at_the_page_limit(attempt, providers, monkeypatch):
    monkeypatch.setattr("runs.engine.sources.paging.MAX_PAGES", 5)
    attempt("virustotal", 3)
    providers.script("virustotal", Answer(400), Answer())
    assert attempt("virustotal", 4).outcome("virustotal") == ("partial", "page-limit")


def test_an_answer_that_reached_the_limit_is_not_read_on(attempt, providers):
    assert attempt("virustotal", limit=3).outcome("virustotal") == ("partial", "result-limit")
    attempt("virustotal", 1, limit=3)
    assert asked(providers) == [None]


def test_a_capped_answer_stays_partial_over_several_tries_and_is_then_asked_afresh(attempt, providers):
    providers.caps["virustotal"] = 7
    attempt("virustotal", 4)
    assert attempt("virustotal").outcome("virustotal") == ("partial", "result-limit")
    attempt("virustotal", 1)
    assert asked(providers) == [None]


def test_what_an_earlier_page_lacked_keeps_the_last_try_partial(attempt, providers):
    timed_out = Answer(body={"incomplete_results": True, "items": []}, headers={"Link": '<next>; rel="next"'})
    providers.script("github-code", timed_out, Answer())
    attempt("github-code", 2)
    attempt("github-code", 2)
    assert attempt("github-code").outcome("github-code") == ("partial", "runtime-limit")


@pytest.mark.parametrize("cursor", [f"next?key={KEY}", KEY.replace("-", "%2D"), "a\0b", "a" * 9000], ids=range(4))
def test_a_cursor_that_holds_the_key_or_cannot_be_stored_is_followed_but_not_kept(cursor, attempt, providers):
    providers.script("virustotal", Answer(body={"data": [], "meta": {"cursor": cursor}}), Answer(429))
    assert (attempt("virustotal").of(Checkpointed), asked(providers)) == ([], [None, cursor])


@pytest.mark.parametrize("name", ["censys", "certspotter"])
def test_a_try_that_did_not_see_the_first_certificates_dates_nothing(name, attempt, providers):
    providers.dates[NAMES[-1]] = datetime.now(UTC)
    attempt(name, 4)
    assert {finding.dated for finding in attempt(name).findings} == {None}


def test_a_plug_in_that_loops_over_pages_stores_no_cursor_and_starts_at_the_top(attempt, providers, monkeypatch):
    def collect(execution):
        pages = Pages(execution, first=1)
        for page in pages:
            reply = execution.http.get(f"/dns/domain/{execution.target}", params={"page": page})
            if reply.json()["more"]:
                pages.continue_at(page + 1, reply)

    attempt("shodan", 4)
    plug_in = Source(name="shodan", title="Ours", description="", url="https://hosts.example", collect=collect)
    monkeypatch.setattr("runs.engine.sources.find", {"shodan": plug_in}.get)
    assert (attempt("shodan", 2).of(Checkpointed), asked(providers, "page")) == ([], ["1", "2"])
