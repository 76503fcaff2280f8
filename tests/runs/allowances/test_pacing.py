from bisect import bisect_right

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from runs.allowances.coverage import estimate
from runs.allowances.models import Provider
from runs.allowances.pacing import Pacing
from runs.allowances.window import Window
from runs.engine.config import DAY, MONTH
from runs.engine.messages import Rate, RequestReport

START = 1_800_000_000.0


def report(provider, at, outcome="answered", *, rate=None, target="example.com", ms=10, retry_after=None):
    """One request, which ended `at` seconds after the start."""
    pacing = Pacing(provider, rate, START + at)
    pacing.learn(RequestReport("p", outcome, ms, retry_after=retry_after), target, START + at)
    return pacing


def wait(pacing):
    return pacing.next_turn().at - pacing.now


@settings(max_examples=25)
@given(st.sampled_from([1, 3, 10, 230]), st.lists(st.floats(0, 0.5), min_size=1, max_size=20))
def test_no_period_ever_holds_more_than_the_allowance(allowed, gaps):
    provider, rate, now, sent = Provider(), Rate(allowed, 60), START, []
    for gap in (gaps * 700)[: 3 * allowed + 5]:
        now += gap
        pacing = Pacing(provider, rate, now)
        sent.append(pacing.next_turn().at)
        pacing.take(sent[-1], 60)
    sent.sort()
    assert max(index + 1 - bisect_right(sent, at - 60) for index, at in enumerate(sent)) <= allowed


def test_a_large_allowance_is_stored_small_and_loses_no_request():
    window = Window([], Rate(100_000, 3600), START)
    for index in range(5000):
        window.add(START + index / 2)
    assert (window.left_of(*window.rates), len(window.entries) <= 200) == (95_000, True)


def test_a_429_halves_the_rate_which_comes_back_slowly():
    provider, rate = Provider(), Rate(10, 1)
    report(provider, 0, "throttled", rate=rate)
    windows = [Pacing(provider, rate, START + at).window for at in (0, 15, 30)]
    assert [window.left_of(*window.rates) for window in windows] == [5, 8, 10]


def test_an_allowance_of_one_is_slowed_by_stretching_its_period():
    provider, rate = Provider(), Rate(1, 60)
    Pacing(provider, rate, START).take(START, 60)
    assert wait(report(provider, 1, "throttled", rate=rate)) == pytest.approx(121)


def test_requests_that_were_throttled_together_count_once():
    provider, rate = Provider(), Rate(10, 1)
    for at in (0, 0.001, 0.002):
        report(provider, at, "throttled", rate=rate)
    assert (provider.share, provider.throttles) == (0.5, 1)


def test_rising_latency_slows_the_rate_but_one_slow_answer_does_not():
    provider, rate = Provider(), Rate(8, 1)
    shares = [report(provider, at, rate=rate, ms=ms).share for at, ms in enumerate([200] * 10 + [4000] * 3)]
    assert shares[-3:] == [1, 1, 0.75]


def test_retry_after_is_honoured_and_an_earlier_request_does_not_lift_it():
    provider = Provider()
    assert report(provider, 0, "throttled", retry_after=600).next_turn() == (START + 600, "provider-throttled")
    assert wait(report(provider, 1, ms=5000)) == 599


@pytest.mark.parametrize("retry_after", [None, 2])
def test_a_provider_that_only_throttles_is_soon_not_waited_for(retry_after):
    provider = Provider()
    waits = [wait(report(provider, 100 * turn, "throttled", retry_after=retry_after)) for turn in range(7)]
    assert max(waits[:6]) <= 8
    assert waits[6] == 120


def test_one_target_that_always_fails_does_not_close_the_provider():
    provider = Provider()
    assert [wait(report(provider, at, "failed")) for at in range(12)] == [0] * 12


def test_an_answer_between_failures_keeps_the_provider_open():
    provider = Provider()
    for at in range(20):
        assert wait(report(provider, at, "failed" if at % 4 else "answered", target=f"{at}.example")) == 0


def tripped():
    provider = Provider()
    for at in range(-3, 1):
        report(provider, at, "failed", target=f"{at}.example")
    return provider


def test_a_failing_provider_gets_one_probe_after_a_pause_that_grows():
    provider = tripped()
    assert Pacing(provider, None, START).next_turn() == (START + 30, "provider-failing")
    probe = Pacing(provider, None, START + 31)
    assert wait(probe) == 0
    probe.take(probe.now, 60)
    assert Pacing(provider, None, START + 32).next_turn().obstacle == "provider-failing"
    assert wait(report(provider, 33, "failed")) == 60
    Pacing(provider, None, START + 94).take(START + 94, 60)
    assert wait(report(provider, 95)) == 0


def test_old_failures_do_not_hold_the_next_batch_to_one_probe():
    pacing = Pacing(tripped(), None, START + 3600)
    pacing.take(pacing.now, 60)
    assert wait(pacing) == 0


@pytest.mark.django_db(databases="__all__")
def test_coverage_is_given_in_numbers_slowest_first(configure):
    configure(
        HARVESTVIEW_SOURCE_CERTSPOTTER_RATE="10/hour",
        HARVESTVIEW_SOURCE_CRTSH_RATE="5/minute",
        HARVESTVIEW_SOURCE_THC_RATE="500/day",
        HARVESTVIEW_SOURCE_SHODAN_RATE="1/day",
    )
    assert list(map(str, estimate(["thc", "CRTSH", "certspotter", "rapiddns", "shodan", "nonsense"], 200))) == [
        "certspotter allows 10 requests an hour, and a target takes 2, so full coverage of 200 targets takes about "
        "39 hours: 5 at once, and 195 by follow-ups.",
        "crtsh allows 5 requests a minute, so full coverage of 200 targets takes about 39 minutes.",
        "thc allows 500 requests a day, so nothing has to wait.",
    ]


def test_several_windows_all_hold_and_little_of_them_is_wasted():
    rates = (Rate(4, 60), Rate(50, DAY), Rate(1200, MONTH))
    provider, now, sent = Provider(), START, []
    for _ in range(2500):
        now = Pacing(provider, rates, now).next_turn().at
        Pacing(provider, rates, now).take(now, 60)
        sent.append(now)
    for requests, seconds in rates:
        assert min(late - early for early, late in zip(sent, sent[requests:], strict=False)) >= seconds
    assert (sent[3], sent[49] < START + 800, sent[-1] < START + 2.1 * MONTH) == (START, True, True)
    assert len(provider.window) <= 600


def test_a_monthly_allowance_that_was_slowed_is_whole_again_in_days():
    provider = Provider(share=0.5, slowed_at=START)
    window = Pacing(provider, Rate(100, MONTH), START + 10 * DAY).window
    assert window.left_of(*window.rates) == 100
