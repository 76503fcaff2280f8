import json
import logging

import pytest

from harvestview.operating.log_format import JsonFormatter
from runs.operations import cancel_run
from schedules.dispatch.claim import tick
from schedules.models import Dispatch
from tests.support.work import ALICE, make_schedule


@pytest.mark.django_db(databases="__all__")
def test_an_occurrence_and_its_run_are_logged_with_their_ids(worker, caplog, django_capture_on_commit_callbacks):
    caplog.set_level(logging.INFO, "harvestview")
    schedule = make_schedule(timing={"frequency": "daily", "start_at": "2020-01-01T00:00:00Z"})
    with django_capture_on_commit_callbacks(using="schedules", execute=True):
        tick()
    dispatch = Dispatch.objects.get()
    cancel_run(dispatch.run_id, ALICE)

    lines = [json.loads(JsonFormatter().format(each)) for each in caplog.records if each.name == "harvestview.progress"]
    assert {(line["schedule_id"], line["occurrence_id"]) for line in lines} == {
        (schedule.series, dispatch.occurrence.batch)
    }
    assert [line["outcome"] for line in lines if "run_id" not in line] == ["dispatched"]
    assert [line["status"] for line in lines if line.get("run_id") == str(dispatch.run_id)] == ["queued", "cancelled"]


def test_a_traceback_and_odd_text_stay_on_one_line():
    error = ValueError("bad")
    record = logging.LogRecord("runs", logging.ERROR, "", 0, "a\n%s", ("\ud800",), (ValueError, error, None))
    text = JsonFormatter().format(record)
    assert (text.isascii(), "\n" in text) == (True, False)
    assert (json.loads(text)["message"], json.loads(text)["exception"]) == ("a\n\ud800", "ValueError: bad")
