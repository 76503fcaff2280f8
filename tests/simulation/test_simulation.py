"""A few of the worlds of `make simulate`, one of them through a real server, and proof that the judge can fail."""

import pytest

from runs.engine.dns.trust import Trust
from runs.inventory import dns, doubt
from runs.inventory.problems import Judge
from schedules.alerts import choosing, problems
from tests.simulation import in_memory, on_server, subtraction, truth
from tests.simulation.judge import judge
from tests.simulation.runs import Runs
from tests.simulation.world import World

pytestmark = pytest.mark.slow


def verdict_on(heard, world, *arguments):
    runs = Runs(world)
    return judge(truth.events(runs), heard(runs, *arguments))


@pytest.fixture(scope="module")
def short_world():
    """One in which the judge finds no fault with the product as it is."""
    world = World(1, days=40, pace=4)
    verdict = verdict_on(in_memory.heard, world)
    assert (verdict.missed, verdict.false) == ([], [])
    return world


def test_a_year_has_nothing_missed_and_nothing_false():
    verdict = verdict_on(in_memory.heard, World(4))
    assert (verdict.missed, verdict.false) == ([], [])
    assert len(verdict.told) > 200


def test_some_busy_days_on_a_real_server_have_nothing_missed_and_nothing_false(installation):
    verdict = verdict_on(on_server.heard, World(2, days=8, pace=30), installation)
    assert (verdict.missed, verdict.false) == ([], [])
    assert {event.kind for event, _ in verdict.told} >= {"new", "gone", "moved", "opened", "resolved"}


def test_plain_subtraction_misses_events_and_raises_false_alarms():
    verdict = verdict_on(subtraction.heard, World(4))
    assert {event.kind for event in verdict.missed} - {"opened", "resolved"}
    assert len(verdict.false) > len(verdict.told) > 100


@pytest.mark.parametrize(
    ("owner", "name", "broken", "fault"),
    [
        pytest.param(dns, "_has_moved", lambda *_: False, "missed", id="moves are ignored"),
        pytest.param(doubt, "overlap", lambda *_: doubt.Overlap(), "false", id="no answer is doubted"),
        pytest.param(Trust, "_check", lambda _: None, "false", id="the resolver is believed"),
        pytest.param(problems, "_is_news", lambda row, _: not row.resolved_at, "false", id="problems are repeated"),
        pytest.param(Judge, "_end", lambda *_: None, "missed", id="problems never resolve"),
        pytest.param(choosing, "_repeats", lambda *_: False, "false", id="nested targets both tell"),
    ],
)
def test_the_judge_notices_a_broken_rule(monkeypatch, short_world, owner, name, broken, fault):
    monkeypatch.setattr(owner, name, broken)
    assert getattr(verdict_on(in_memory.heard, short_world), fault)
