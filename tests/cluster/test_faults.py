"""An installation that is unwell says so."""

import json
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from django_q.exceptions import TimeoutException

from harvestview.cluster.attempts import attempt
from harvestview.operating import watch
from runs.models import Run
from schedules import operations
from schedules.alerts import channels, faults, messages, outbox
from schedules.alerts.models import Delivery, Fault
from schedules.models import Occurrence, Schedule
from tests.cluster.test_serve import sign_in
from tests.support.evidence import recorded
from tests.support.installation import Installation, wait_for
from tests.support.site import Reply, Site
from tests.support.work import ALICE, finished_run, make_schedule, queued_run, schedule_body

# The product, with its waiting times shortened.
IMPATIENT = """
import datetime, os, django
os.environ["DJANGO_SETTINGS_MODULE"] = "harvestview.settings"
django.setup()
from harvestview.cluster import attempts, broker, tasks
from harvestview.operating import watch
from schedules.alerts import faults
attempts._PATIENCE = faults._RECOVERED_AFTER = datetime.timedelta()
watch.CONDITIONS[:] = [each._replace(patience=each.patience / 60) for each in watch.CONDITIONS]
broker._WAKE_UPS = [each._replace(every=min(each.every, 0.5)) for each in broker._WAKE_UPS]
broker._ANYWAY_SECONDS = tasks._PING_EVERY_SECONDS = 1
import runpy; runpy.run_module("harvestview", run_name="__main__")
"""
with_databases = pytest.mark.django_db(databases="__all__")


def test_a_damaged_inventory_shows_everywhere_until_it_is_mended():
    def rename(old, new):
        with closing(sqlite3.connect(site.home / "runs.sqlite", timeout=20)) as database:
            database.execute(f"ALTER TABLE {old} RENAME TO {new}")

    def heard(kind):
        alerts = [json.loads(request.body) for request in outside.requests if request.path == "/hook"]
        return [alert for alert in alerts if alert["type"] == kind]

    def told():
        return {fault["name"]: fault for alert in heard("installation-unwell") for fault in alert["faults"]}

    def pings():
        return outside.paths.count("/ping")

    def get(path):
        return site.session.get(site.url + path)

    with Site(fallback=Reply("ok")) as outside, Installation(program=[sys.executable, "-c", IMPATIENT]) as site:
        site.serve(HARVESTVIEW_PING_URL=outside.url("/ping"))
        sign_in(site)
        site.command("channels", "add", "hook", outside.url("/hook"), "--kind", "webhook").check_returncode()
        schedule = site.api("POST", "/schedules", schedule_body(alerts={"channels": ["hook"]}))
        wait_for(lambda: pings() >= 2, "pings")

        rename("inventory_target", "damaged")
        site.api("POST", f"/schedules/{schedule['schedule_id']}/run-now")
        wait_for(lambda: told().keys() >= {"runs-set-aside", "making-alerts"}, "both faults to be announced")
        pinged, recoveries = pings(), len(heard("installation-recovered"))
        assert "no such table: inventory_target" in told()["runs-set-aside"]["reason"]
        assert get("/healthz").status_code == 503
        assert "Runs of example.com could not be taken into the inventory" in get("/").text
        assert "\nharvestview_faults 2.0" in get("/metrics").text
        doctor = site.command("doctor")
        assert (doctor.returncode, "Making alerts keeps failing" in doctor.stdout) == (1, True)
        assert pings() == pinged

        rename("damaged", "inventory_target")
        site.command("rebuild").check_returncode()
        wait_for(lambda: len(heard("installation-recovered")) > recoveries and pings() > pinged, "the recovery")
        assert json.dumps(heard("installation-unwell")).count('"runs-set-aside"') == 1
        assert (get("/healthz").status_code, "itself needs" in get("/").text) == (200, False)
        assert "www.example.com" in get("/api/v1/assets").text


def pass_minutes(minutes):
    earlier = timedelta(minutes=minutes)
    Fault.objects.update(**{name: F(name) - earlier for name in ("since", "seen_at", "ended_at")})


def names():
    return [fault.name for fault in faults.current()]


def announced():
    faults.announce()
    return [delivery.alert["type"] for delivery in Delivery.objects.order_by("id")]


@with_databases
def test_only_a_lasting_failure_is_a_fault_and_one_that_comes_and_goes_is_told_once(viewer):
    channels.add("hook", "webhook", "http://127.0.0.1:9/", ALICE)
    recorded(crtsh="www")

    def step(works):
        attempt("Counting", lambda: 1 / works)

    step(False)
    step(True)
    pass_minutes(5)
    step(False)
    pass_minutes(60)  # of downtime
    step(False)
    assert (names(), announced(), "all-is-well" in viewer.get("/").text) == ([], [], True)
    pass_minutes(1)
    step(False)
    assert (names(), announced()) == (["counting"], ["installation-unwell"])
    assert "ZeroDivisionError: division by zero. Run" in messages.body(Delivery.objects.get().alert)
    page = viewer.get("/").text
    assert ("Counting keeps failing" in page, "all-is-well" in page) == (True, False)

    for works in (True, False, True):
        step(works)
        assert (bool(names()), len(announced())) == (not works, 1)
    pass_minutes(2)
    assert announced() == announced() == ["installation-unwell", "installation-recovered"]


@with_databases
def test_running_out_of_time_is_a_failure_and_a_machine_that_has_gone_is_forgotten():
    def overrun():
        raise TimeoutException("Task exceeded maximum timeout value (120 seconds)")

    for _ in range(2):
        pass_minutes(10)
        with pytest.raises(TimeoutException):
            attempt("Pruning", overrun)
    faults.forget_unseen()
    assert names() == ["pruning"]
    pass_minutes(31)
    faults.forget_unseen()
    assert names() == []


@with_databases
def test_each_backlog_is_a_fault_once_it_has_kept_ageing(worker):
    def found():
        watch.look()
        assert names() == []
        pass_minutes(10)
        watch.look()
        return sorted(names())

    channel, schedule = channels.add("hook", "webhook", "http://127.0.0.1:9/", ALICE), make_schedule()
    operations.run_now(schedule.id, ALICE)
    finished_run("other.example")
    queued_run()
    recorded(crtsh="www", signal=False).executions.all().delete()
    outbox.add(outbox.new_alert("test"), [channel])
    assert found() == []

    long_ago = timezone.now() - timedelta(hours=2)
    Schedule.objects.update(next_run_at=long_ago)
    Run.objects.exclude(completed_at=None).update(started_at=long_ago, completed_at=long_ago)
    Occurrence.objects.update(finished_at=long_ago)
    Delivery.objects.update(created_at=long_ago)
    assert found() == ["alerts-behind", "alerts-undelivered", "inventory-behind", "queue-stalled", "schedules-overdue"]


def test_a_ping_that_fails_is_logged_without_its_url(settings, caplog):
    with Site() as monitor:
        settings.PING_URL = monitor.url("/hush")
        watch.ping()
    watch.ping()
    assert ("status 404" in caplog.text, "ConnectionError" in caplog.text, "hush" in caplog.text) == (True, True, False)
