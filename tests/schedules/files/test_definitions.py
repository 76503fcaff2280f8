"""`schedules export` and `schedules apply`."""

import json
from pathlib import Path

import pytest
import time_machine

from runs.models import Grant
from schedules.dispatch.claim import tick
from schedules.models import Revision, Schedule
from tests.support.work import make_schedule, schedule_body

pytestmark = pytest.mark.django_db(databases="__all__")

TYPED = """\
# Kept in git.
- name: Büro
  targets: [example.com]
  run: &run {sources: [crtsh], limit: 50}
  timing: {frequency: daily, start_at: 2100-01-01T09:30:00+01:00}
- name: "2027"
  targets: [b.example]
  run: {<<: *run, proxies: no}
  timing: {frequency: cron, cron: 0 9 * * 1, start_at: 2100-01-01 00:00:00Z}
"""
RECIPE = {"name": "a", "url": "https://{target}/", "fields": {"b": {"css": "h1"}}, "headers": {"Cookie": "hush"}}
PERMIT = {"activity": "P2", "targets": ["example.com"], "expires_at": "2099-01-01T00:00:00Z"}
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.fixture
def apply(harvestview):
    def apply(content, *options):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        Path("file").write_bytes(text if isinstance(text, bytes) else text.encode())
        return harvestview("schedules", "apply", "file", *options)

    return apply


@pytest.mark.parametrize("format", ["yaml", "json"])
@pytest.mark.parametrize("limit", [None, 500])
def test_an_export_keeps_the_limit_or_the_lack_of_one(harvestview, apply, format, limit):
    make_schedule(run={"sources": ["crtsh"], "limit": limit})
    exported = harvestview("schedules", "export", "--format", format).out
    Schedule.objects.all().delete()
    apply(exported)
    assert Schedule.objects.get().revision.run["limit"] == limit


@pytest.mark.parametrize("format", ["yaml", "json"])
def test_an_export_rebuilds_the_same_schedules_once(harvestview, apply, format):
    make_schedule(name="No", enabled=False, run={"dns_resolve": True, "deadline_seconds": 1800}, authorization=PERMIT)
    make_schedule(name="No", overlap_policy="queue", alerts={"types": ["ip"]})
    exported = harvestview("schedules", "export", "--format", format).out
    assert apply(exported).out == "2 unchanged.\n"
    Schedule.objects.all().delete()
    assert apply(exported).out.endswith("2 created.\n")
    assert harvestview("schedules", "export", "--format", format).out == exported
    assert apply(exported).out == "2 unchanged.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_typed_file_is_read_as_an_editor_saves_it(apply, encoding):
    assert apply(TYPED.replace("\n", "\r\n").encode(encoding)).status == 0
    assert apply(TYPED.replace("09:30:00+01:00", "14:00:00+05:30")).out == "2 unchanged.\n"
    assert {s.name: s.revision.run["limit"] for s in Schedule.objects.all()} == {"Büro": 50, "2027": 50}


def test_text_copied_from_a_web_page_is_read(apply):
    assert apply("```yaml\n" + TYPED.replace("\n  run: ", "\n\xa0\xa0run:\xa0") + "```\n").status == 0
    assert apply(f"// Ours.\n{json.dumps([schedule_body()], indent=2)}").status == 0
    assert Schedule.objects.count() == 3


def test_a_dry_run_says_what_would_differ_and_applying_does_it(apply):
    apply(TYPED)
    edited = TYPED.replace("[b.example]", "[c.example]").replace("- name: Büro", "- name: Büro\n  enabled: false")
    assert apply(edited, "--dry-run").out.splitlines()[:2] == [
        "Would pause Büro (enabled)",
        "Would replace 2027 (targets)",
    ]
    assert (Revision.objects.count(), Schedule.objects.filter(enabled=True).count()) == (2, 2)
    assert [step["action"] for step in apply(edited, "--json").json] == ["pause", "replace"]
    assert (Revision.objects.count(), Schedule.objects.filter(enabled=True).count()) == (3, 1)


def test_an_id_follows_a_schedule_through_a_new_name(harvestview, apply):
    make_schedule()
    apply(harvestview("schedules", "export", "Watch").out.replace("Watch", "Renamed"))
    assert Schedule.objects.get().name == "Renamed"


def test_a_reply_of_the_api_is_taken_and_what_has_fired_once_stays_quiet(apply, api, worker):
    make_schedule()
    make_schedule(timing={"frequency": "once", "start_at": "2020-01-01T00:00:00Z"})
    tick()
    reply = api.get("/schedules").json()
    assert apply(reply).out == "2 unchanged.\n"
    Schedule.objects.all().delete()
    assert "already run once" in apply(reply).out
    assert apply(reply).out == "2 unchanged.\n"
    due = {schedule.series: bool(schedule.next_run_at) for schedule in Schedule.objects.all()}
    assert due == {reply[0]["schedule_id"]: False, reply[1]["schedule_id"]: True}


def test_headers_are_masked_and_an_expired_authorization_is_left_alone(harvestview, apply):
    make_schedule(run={"pages": [RECIPE]}, authorization=PERMIT)
    exported = harvestview("schedules", "export").out
    assert "hush" not in exported
    with time_machine.travel("2099-06-01"):
        assert apply(exported).out == "1 unchanged.\n"
    assert apply(exported.replace("skip", "queue")).status == 0
    assert Schedule.objects.get().revision.run["pages"][0]["headers"] == {"Cookie": "hush"}
    assert "other.example. Give its real" in apply(exported.replace("example.com", "other.example"), "--dry-run").err
    Schedule.objects.all().delete()
    assert "is masked" in apply(exported, "--dry-run").err


def test_authorize_covers_only_the_schedules_that_need_it(apply):
    wanted = [schedule_body(), schedule_body(name="DNS", targets=["b.example"], run={"dns_brute": True})]
    assert "--authorize" in apply(wanted).err
    assert apply(wanted, "--authorize", "P1").status == 0
    assert apply(wanted, "--authorize", "P1").out == "2 unchanged.\n"
    assert Grant.objects.get().target == "b.example"


@pytest.mark.parametrize(
    ("second", "words"),
    [
        ({"name": "Bad", "targets": ["co.uk"]}, "Schedule 2 (Bad): targets"),
        ({"name": "Bad", "enabeld": False}, "enabeld"),
        ({"name": "Bad\0"}, "NUL"),
        ({"name": "Bad", "schedule_id": "7"}, "not a UUID"),
        ({}, "Several schedules have this name"),
    ],
)
def test_one_bad_schedule_stops_them_all(apply, second, words):
    status, out, err = apply([schedule_body(), schedule_body(**second)])
    assert (status, out, words in err) == (1, "", True)
    assert not Schedule.objects.exists()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ("just words", "entry 1 is not a schedule"),
        ('[{"name": "a"', "not valid JSON"),
        ("- name: a\n\ttargets: b", "not tabs"),
        ("- name: a\n  name: b", "name is given twice"),
        ("name: !!python/name:os.system", "tags"),
        ("name: \x01", "control characters"),
        ("? [a]\n: b", "unhashable"),
        (json.dumps([{}] * 10_001), "limit of 10,000 schedules"),
        ("- a\n" * 900_000, "line 10001: a list or map has more than the limit of 10,000 entries"),
        ("--- a\n" * 10_001, "limit of 10,000 entries"),
        (json.dumps([[]] * 300_000), "limit of 500,000 values"),
        (BOMB, "expands to more than"),
        ("a: &a [*a]", "expands to more than"),
        ("[" * 100_000, "limit exceeded"),
        ("a: " + "[" * 100, "levels deep"),
        ("- " * 100_000, "levels deep"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_one_line_that_names_the_cause(apply, content, words):
    status, _, err = apply(content)
    assert (status, err.count("\n")) == (1, 1)
    assert words in err


def test_sources_that_are_left_out_are_explained_and_dropped_on_request(apply):
    shared = TYPED.replace("[crtsh]", "[Baidu, crtsh, dehashed]").replace("{<<: *run, proxies: no}", "*run")
    refused = apply(shared)
    assert (refused.status, Schedule.objects.count()) == (1, 0)
    for words in ("baidu is left out on purpose, because it scrapes", "dehashed is left out", "--drop-unsupported"):
        assert words in refused.err
    applied = apply(shared, "--drop-unsupported", "--json")
    assert [row["dropped"] for row in json.loads(applied.out)] == [["Baidu", "dehashed"]] * 2
    assert "Schedule 2 (2027): Dropping dehashed" in applied.err
    assert [schedule.revision.run["sources"] for schedule in Schedule.objects.all()] == [["crtsh"]] * 2
    assert apply(shared, "--drop-unsupported").out == "2 unchanged.\n"


@pytest.mark.parametrize(("sources", "words"), [(["yahoo"], "at least one source"), (["crtsj"], "Unknown source")])
def test_dropping_makes_no_schedule_without_work_and_hides_no_misspelling(apply, sources, words):
    result = apply([schedule_body(run={"sources": sources})], "--drop-unsupported")
    assert (result.status, words in result.err, Schedule.objects.count()) == (1, True, 0)
