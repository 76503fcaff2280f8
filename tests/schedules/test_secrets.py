"""A recipe's headers are encrypted where they are stored, and go once nothing can use them."""

from datetime import timedelta

import pytest

from harvestview.lib.encryption import holding_secrets
from harvestview.lib.errors import Conflict
from runs.engine.crawl.recipe import MASK
from runs.models import Run, RunTemplate
from runs.operations import cancel_runs, retry_run
from runs.queue.job import plain_job
from schedules import operations
from schedules.dispatch import sync
from schedules.models import Revision
from schedules.request import ScheduleRequest
from schedules.retention import remove_unused_secrets
from tests.support.work import ALICE, make_schedule, queued_run, schedule_body

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker")]

PERMIT = {"activity": "P2", "targets": ["example.com"]}


def pages(secret):
    return [{"name": "a", "url": "https://{target}/", "fields": {"b": {"css": "h1"}}, "headers": {"Cookie": secret}}]


def scheduled(secret):
    return {"run": {"pages": pages(secret)}, "authorization": PERMIT}


def cookie(options):
    return options["pages"][0]["headers"]["Cookie"]


def end_all_runs():
    cancel_runs(Run.objects.values_list("id", flat=True))
    sync.reconcile()


@pytest.fixture
def left(monkeypatch):
    """The values that revisions and templates have after a sweep."""
    monkeypatch.setattr("runs.recipes.secrets._GRACE", timedelta(0))

    def left():
        remove_unused_secrets()
        revisions = Revision.objects.order_by("number").values_list("run", flat=True)
        return list(map(cookie, revisions)), sorted(cookie(each.options) for each in RunTemplate.objects.all())

    return left


def test_headers_are_stored_encrypted_and_reach_the_job():
    operations.run_now(make_schedule(**scheduled("hush-1")).id, ALICE)
    for model, column in ((Revision, "run"), (RunTemplate, "options")):
        assert "hush-1" not in holding_secrets(model, column).values_list("stored", flat=True).get()
    assert plain_job(Run.objects.get()).pages[0]["headers"] == {"Cookie": "hush-1"}


def test_a_templates_name_cannot_be_worked_out_from_a_guess_without_the_key(settings):
    def name_under(key):
        Run.objects.all().delete(), RunTemplate.objects.all().delete()
        settings.ENCRYPTION_KEY = key
        return queued_run(pages=pages("hush"), authorization=PERMIT).template_id

    assert name_under("one key") == name_under("one key") != name_under("another key")


def test_a_replaced_secret_goes_when_its_runs_have_ended_and_a_retry_uses_the_new_one(left):
    schedule = make_schedule(**scheduled("old"))
    occurrence = operations.run_now(schedule.id, ALICE)
    operations.replace_schedule(schedule.id, ScheduleRequest(**schedule_body(**scheduled("new"))), ALICE)
    assert left() == ([MASK, "new"], ["old"])
    end_all_runs()
    assert left() == ([MASK, "new"], [MASK])
    with pytest.raises(Conflict, match="secret has been removed"):
        retry_run(Run.objects.get().id, ALICE)
    operations.retry_occurrence(schedule.id, occurrence.id, ALICE)
    assert plain_job(Run.objects.get(status="queued")).pages[0]["headers"] == {"Cookie": "new"}


def test_a_secret_stays_as_long_as_its_schedule_and_comes_back_when_it_is_given_again(left):
    schedule = make_schedule(**scheduled("hush"))
    operations.run_now(schedule.id, ALICE)
    end_all_runs()
    assert left() == (["hush"], ["hush"])
    operations.delete_schedule(schedule.id, ALICE)
    assert left() == ([], [MASK])
    RunTemplate.cached.cache_clear()
    assert cookie(RunTemplate.cached(Run.objects.get().template_id).options) == MASK
    operations.run_now(make_schedule(**scheduled("hush")).id, ALICE)
    assert plain_job(Run.objects.get(status="queued")).pages[0]["headers"] == {"Cookie": "hush"}


def test_a_run_that_was_started_by_hand_keeps_its_secret_until_it_is_pruned_and_a_trial_does_not(left):
    queued_run(pages=pages("by hand"), authorization=PERMIT)
    Run.objects.filter(id=queued_run(pages=pages("tried"), authorization=PERMIT).id).update(trial=True)
    end_all_runs()
    assert left() == ([], [MASK, "by hand"])
    Run.objects.all().delete()
    assert left() == ([], [MASK, MASK])


def test_a_secret_that_has_just_been_stored_stays_for_the_runs_that_are_about_to_be_queued():
    queued_run(pages=pages("hush"), authorization=PERMIT).delete()
    remove_unused_secrets()
    assert cookie(RunTemplate.objects.get().options) == "hush"
