import re
from contextlib import ExitStack

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db import connections
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify

from harvestview.access import keys
from harvestview.access.models import ApiKey, AuditEntry
from harvestview.access.roles import role_of
from harvestview.lib.audit import SYSTEM
from runs.inventory.models import Problem
from runs.models import Grant, Run, SourceSetting
from runs.triage import mutes, profiles
from runs.triage.models import Acceptance, Mute, Profile, Review, Tag
from runs.triage.operations import AcceptRequest, accept
from schedules.models import Dispatch, Occurrence, Schedule
from schedules.operations import run_now
from tests.support.evidence_files import RICH, RUN_ID, imported
from tests.support.people import make_user
from tests.support.problem_rows import stored_problem
from tests.support.work import finished_run, make_schedule

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.slow]

MODELS = [Schedule, Occurrence, Dispatch, Run, Grant, User, ApiKey, Problem, Acceptance, SourceSetting]
MODELS += [Profile, Tag, Mute, Review]
RECIPE = {"name": "a", "url": "https://{target}/", "fields": {"b": {"css": "h1"}}, "headers": {"Cookie": "hush"}}


def url(model, page="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def add_rows(name="Watch", target="example.com"):
    """One row for every list."""
    permit = {"activity": "P2", "targets": [target]}
    schedule = make_schedule(name=name, targets=[target], run={"pages": [RECIPE]}, authorization=permit)
    run_now(schedule.id, SYSTEM)
    keys.create(make_user("viewer", target), name, SYSTEM)
    accept([stored_problem(target=target)], AcceptRequest(note="Known"), SYSTEM)
    SourceSetting.objects.create(name=slugify(name), key="hush")
    profiles.retag([target], SYSTEM, add="shop")
    mutes.add(mutes.MuteRequest(pattern=f"*.dev.{target}"), SYSTEM)
    Review.objects.create(target=target, type="hostname", value=target, verdict="expected", reviewed_at=timezone.now())


@pytest.fixture(autouse=True)
def _rows(worker):
    add_rows()


def act(client, action, rows):
    """Does the action, and gives the messages."""
    data = {"action": action, "_selected_action": [row.pk for row in rows], "index": 0}
    return [str(message) for message in client.post(url(rows.model), data, follow=True).context["messages"]]


def listed(client, model, **query):
    return list(client.get(url(model), query).context["cl"].result_list)


def test_only_lists_that_cannot_get_round_a_rule_are_registered():
    assert set(admin.site._registry) == set(MODELS)


def test_an_imported_run_is_shown(administrator):
    imported(RICH)
    assert "source_run_id" in administrator.get(url(Run, "change", RUN_ID)).text


@pytest.mark.parametrize("model", MODELS)
def test_a_row_is_shown_without_secrets_and_cannot_be_edited(administrator, model):
    row = model.objects.first()
    pages = [administrator.get(address) for address in (url(model), url(model, "change", row.pk))]
    assert [page.status_code for page in pages] == [200, 200]
    text = "".join(page.text for page in pages)
    assert not any(secret in text for secret in ("hush", "md5$", ApiKey.objects.get().digest))
    assert administrator.post(url(model, "change", row.pk), {"name": "x"}).status_code == 403
    assert administrator.post(url(model, "delete", row.pk), {"post": "yes"}).status_code == 403
    adding = administrator.post(url(model, "add"))
    assert adding.status_code == 403 or not adding["Location"].startswith("/admin/")


@pytest.mark.parametrize("model", MODELS)
def test_more_rows_take_no_more_queries_and_every_link_works(administrator, model):
    def count_queries():
        with ExitStack() as stack:
            logs = [stack.enter_context(CaptureQueriesContext(database)) for database in connections.all()]
            administrator.get(url(model))
        return sum(map(len, logs))

    count_queries()
    before = count_queries()
    add_rows("Other", "other.example")
    assert count_queries() == before
    links = set(re.findall(r'href="((?:/admin/\w+/\w+/)?\?[^"]+)"', administrator.get(url(model)).text))
    links = [link if link.startswith("/") else url(model) + link for link in links if "?o=" not in link]
    assert {administrator.get(link.replace("&amp;", "&")).status_code for link in links} == {200}


def test_a_search_takes_a_name_any_spelling_of_a_target_or_the_start_of_an_id(viewer):
    add_rows("Books", "bücher.example")
    run = Run.objects.get(target="xn--bcher-kva.example")
    for text in ("Bücher.example", "bcher", str(run.id)[:8], str(run.id)):
        assert listed(viewer, Run, q=text) == [run]
        assert [dispatch.run_id for dispatch in listed(viewer, Dispatch, q=text)] == [run.id]
    for text in ("books", "bücher.example", run.series[:8]):
        assert [schedule.name for schedule in listed(viewer, Schedule, q=text)] == ["Books"]
    assert [occurrence.batch for occurrence in listed(viewer, Occurrence, q="books")] == [run.batch]
    assert listed(viewer, Run, q="bcher", status__exact="failed") == []
    assert listed(viewer, Dispatch, evidence="complete") == []


@pytest.mark.parametrize(
    ("model", "query"),
    [
        (Run, {"template__options__icontains": "hu"}),
        (Schedule, {"revision__run__icontains": "hu"}),
        (Dispatch, {"schedule__revision__run__icontains": "hu"}),
        (User, {"password__startswith": "m"}),
        (ApiKey, {"digest__startswith": "a"}),
        (Run, {"q": "\0"}),
    ],
)
def test_a_hidden_column_cannot_be_guessed_at(administrator, model, query):
    assert administrator.get(url(model), query).status_code == 400


def test_a_run_s_page_shows_its_executions(viewer):
    assert "crtsh" in viewer.get(url(Run, "change", finished_run().id)).text.partition('id="executions-group"')[2]


def test_schedules_are_paused_resumed_and_run(operator, worker):
    schedules = Schedule.objects.all()
    assert act(operator, "pause", schedules) == ["Paused: 1 schedule."]
    assert Schedule.objects.get().next_run_at is None
    act(operator, "resume", schedules)
    assert Schedule.objects.get().next_run_at
    act(operator, "run_now", schedules)
    assert Run.objects.count() == 2
    worker.delete()
    assert "No worker" in act(operator, "run_now", schedules)[0]
    entries = AuditEntry.objects.filter(door="admin", actor="operator").order_by("id")
    assert [entry.action for entry in entries] == ["paused", "resumed", "ran"]


@pytest.mark.parametrize("model", [Run, Dispatch, Occurrence])
def test_cancelling_reaches_the_run_and_its_dispatch_once(operator, model):
    assert act(operator, "cancel", model.objects.all())[0].startswith("Cancelled: 1 ")
    assert Run.objects.get().status == Dispatch.objects.get().state == "cancelled"
    assert not act(operator, "cancel", model.objects.all())[0].startswith("Cancelled")
    assert AuditEntry.objects.filter(door="admin", action="cancelled").count() == 1


@pytest.mark.parametrize("model", [Run, Occurrence])
def test_only_what_has_ended_is_retried(operator, model):
    act(operator, "retry", model.objects.all())
    assert Run.objects.count() == 1
    act(operator, "cancel", model.objects.all())
    assert act(operator, "retry", model.objects.all())[0].startswith("Retried: 1 ")
    assert Run.objects.filter(retry_of__isnull=False).count() == 1


def test_a_schedule_whose_grant_was_withdrawn_does_not_run(operator):
    assert act(operator, "withdraw", Grant.objects.all()) == ["Withdrawn: 1 grant."]
    assert "Not authorized" in act(operator, "run_now", Schedule.objects.all())[0]
    assert Run.objects.count() == 1


def test_users_and_keys_are_managed_but_the_last_administrator_stays(administrator):
    other = User.objects.filter(username="example.com")
    act(administrator, "make_operator", other)
    assert role_of(other.get()) == "operator"
    assert "last administrator" in act(administrator, "deactivate", User.objects.all())[-1]
    assert list(User.objects.filter(is_active=True)) == [administrator.user]
    act(administrator, "reactivate", other)
    assert other.get().is_active
    act(administrator, "revoke", ApiKey.objects.all())
    assert ApiKey.objects.get().revoked_at


@pytest.mark.parametrize("model", MODELS)
def test_a_viewer_has_no_action_and_an_operator_no_users_or_keys(viewer, operator, model):
    before = AuditEntry.objects.count()
    for action in admin.site.get_model_admin(model).actions:
        viewer.post(url(model), {"action": action, "_selected_action": [model.objects.first().pk], "index": 0})
    assert AuditEntry.objects.count() == before
    assert operator.get(url(model)).status_code == (403 if model in (User, ApiKey, SourceSetting) else 200)


def test_rows_that_were_not_changed_are_not_counted(operator):
    act(operator, "pause", Schedule.objects.all())
    make_schedule(name="Other")
    told = act(operator, "pause", Schedule.objects.all())
    assert told == ["Paused: 1 schedule.", "Already done, and left alone: 1 schedule."]


def test_a_double_click_on_run_now_makes_one_batch(operator):
    for expected in (2, 3):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', operator.get(url(Schedule)).text)[1]
        data = {"action": "run_now", "_selected_action": Schedule.objects.get().pk, "csrfmiddlewaretoken": token}
        for _ in range(2):
            operator.post(url(Schedule), data | {"index": 0})
        assert Occurrence.objects.count() == expected


def test_an_occurrence_shows_its_progress_and_the_time_zone(viewer):
    viewer.cookies["harvestview_zone"] = "Asia/Tokyo"
    for address in (url(Occurrence), url(Occurrence, "change", Occurrence.objects.get().pk)):
        page = viewer.get(address).text
        assert "1 queued" in page
        assert re.search(r"\d\d:\d\d JST", page)
