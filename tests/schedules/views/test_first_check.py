"""From an empty form to the first answers."""

import pytest

from runs.allowances import coverage
from runs.forms.presets import PRESETS
from runs.models import Run
from runs.queue.worker import drain
from schedules.alerts.models import Channel
from schedules.models import Occurrence, Schedule
from tests.support.visits import visit
from tests.support.work import make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")

LEAST = {"name": "Watch", "targets": "example.com"}


@pytest.fixture
def form(operator):
    return visit(operator, "/schedules/new/")


def chosen(page):
    return [button.get("value") for button in page.root.cssselect("[aria-pressed=true]")]


def ticked(page, within="#id_sources, #action-switches"):
    boxes = [box for part in page.root.cssselect(within) for box in part.cssselect("[checked]")]
    return {box.get("value") or box.get("name") for box in boxes}


def test_the_defaults_give_complete_first_runs_for_every_kind_of_target(worker, providers, form):
    assert chosen(form) == ["recommended"]
    asked = form.press("Create schedule", name="Watch", targets="example.com\nshop.example.org\n192.0.2.5")
    assert not Run.objects.exists()
    asked.press("I am authorized")

    assert drain() == 3
    assert [run.evidence_status for run in Run.objects.all()] == ["complete"] * 3
    assert Run.objects.filter(findings__type="registration", executions__name="dns-resolve").count() == 2


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_presets_sources_cover_200_domains_within_minutes_without_a_key(configure, preset):
    configure(**{f"HARVESTVIEW_SOURCE_{name.upper()}_RATE": "" for name in preset.sources})
    estimates = coverage.estimate(preset.sources, 200)
    assert len(estimates) == len(preset.sources)
    assert estimates[0].duration.total_seconds() < 600


@pytest.mark.parametrize("path", ["/schedules/new/", "/runs/new/"])
@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_ticks_its_boxes_and_keeps_the_rest_without_saving(worker, operator, path, name):
    least = LEAST if "schedules" in path else {"target": "example.com"}
    page = visit(operator, path).press(PRESETS[name].title, least, limit="7", dns_brute="on", sources="crtsh")
    assert (chosen(page), ticked(page)) == ([name], {*PRESETS[name].sources, *PRESETS[name].switches})
    assert (page.value("limit"), page.errors, page.texts("#authorization")) == ("7", [], [])
    assert (Schedule.objects.count(), Run.objects.count()) == (0, 0)


def test_a_saved_schedule_is_given_no_preset_channel_or_first_check(worker, operator):
    Channel.objects.create(name="Team", kind="webhook")
    page = visit(operator, f"/schedules/{make_schedule().id}/replace/")
    assert (chosen(page), ticked(page), ticked(page, "#channels")) == ([], {"crtsh"}, set())
    page.press("Save changes")
    assert not Occurrence.objects.exists()


def test_a_channel_is_ticked_only_if_it_is_the_only_one(operator):
    Channel.objects.create(name="Team", kind="webhook")
    assert ticked(visit(operator, "/schedules/new/"), "#channels") == {"Team"}
    Channel.objects.create(name="Board", kind="webhook")
    assert ticked(visit(operator, "/schedules/new/"), "#channels") == set()


def test_a_form_that_is_sent_twice_makes_one_schedule_and_one_check(worker, form):
    asked = form.press("Create schedule", LEAST)
    assert asked.press("I am authorized").path == asked.press("I am authorized").path
    assert (Schedule.objects.count(), Run.objects.count()) == (1, 1)

    asked.press("I am authorized", name="Another")
    assert (Schedule.objects.count(), Run.objects.count()) == (2, 2)


@pytest.mark.parametrize("typed", [{"run_now": None}, {"paused": "on"}, {"start_date": "2024-01-01"}])
def test_no_first_check_is_added_if_unticked_paused_or_due_anyway(worker, form, typed):
    form.press("Create schedule", LEAST | typed).press("I am authorized")
    assert (Schedule.objects.count(), Occurrence.objects.count()) == (1, 0)


def test_without_a_worker_the_schedule_is_saved_and_the_page_says_so(form):
    assert "No worker is running" in form.text
    page = form.press("Create schedule", LEAST).press("I am authorized")
    assert "The first check has not started. No worker is available" in page.text
    assert (Schedule.objects.count(), Occurrence.objects.count()) == (1, 0)
