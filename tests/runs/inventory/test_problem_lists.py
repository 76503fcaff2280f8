"""Problems in the pages, the API, the command, the admin and the metrics."""

import csv
from datetime import timedelta
from io import StringIO
from uuid import UUID, uuid4

import pytest
from django.utils import timezone

from harvestview.access.models import AuditEntry
from harvestview.operating.metrics import InstallationCollector
from runs.inventory.models import Problem
from runs.inventory.views import problems as views
from runs.triage.models import Acceptance
from tests.support.problem_rows import stored_problem
from tests.support.visits import Visit, query_count, visit

pytestmark = pytest.mark.django_db(databases="__all__")

BOOKS = "xn--bcherhof-65a.example"


@pytest.fixture
def problems():
    return {
        "vpn": stored_problem("vpn.example.com", "private-address", evidence="=1+1 <b>10.0.0.7</b>"),
        "old": stored_problem("old.example.com", days_ago=3),
        "new": stored_problem("new.example.com"),
        "shop": stored_problem(f"shop.{BOOKS}", "takeover", target=BOOKS),
        "fixed": stored_problem("fixed.example.com", days_ago=5, resolved_at=timezone.now()),
    }


def labels(subjects):
    return [subject.partition(".")[0] for subject in subjects]


def listed(api, **query):
    return labels(row["subject"] for row in api.get("/problems", query).json())


def download(client, path, query=None):
    text = b"".join(client.get(path, query).streaming_content).decode("utf-8-sig")
    return list(csv.DictReader(StringIO(text)))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "shop new old vpn"),
        ({"state": "open", "check": ""}, "shop new old vpn"),
        ({"state": "resolved"}, "fixed"),
        ({"state": "all", "severity": "high"}, "new old fixed"),
        ({"check": "private-address"}, "vpn"),
        ({"target": "Bücherhof.example."}, "shop"),
        ({"search": "10.0.0.7"}, "vpn"),
    ],
)
def test_the_page_the_api_the_command_and_the_export_list_the_same(problems, viewer, api, harvestview, query, expected):
    flags = [word for name, value in query.items() if value for word in (f"--{name}", value)]
    query = {name.replace("search", "q"): value for name, value in query.items()}
    assert listed(api, **query) == expected.split()
    assert harvestview("problems", "--json", *flags).json == api.get("/problems", query).json()
    assert labels(visit(viewer, "/problems/", query).texts("tbody .name")) == expected.split()
    assert labels(row["subject"] for row in download(viewer, "/problems.csv", query)) == expected.split()


def test_evidence_stays_text(problems, viewer):
    assert download(viewer, "/problems.csv")[-1]["evidence"] == "'=1+1 <b>10.0.0.7</b>"
    assert visit(viewer, f"/problems/{problems['vpn'].id}/").texts("#evidence") == ["=1+1 <b>10.0.0.7</b>"]


@pytest.mark.parametrize("name", ["check", "severity", "state"])
def test_a_bad_filter_is_named(viewer, api, name):
    assert api.get("/problems", {name: "odd"}).json()["detail"][0]["loc"] == ["query", name]
    assert name in visit(viewer, "/problems/", {name: "odd"}).errors[-1].lower()
    assert viewer.get("/problems.csv", {name: "odd"}).status_code == 400


def test_the_api_accepts_and_reopens(problems, api):
    path = f"/problems/{problems['vpn'].id}"
    accepted = api.post(f"{path}/accept", {"note": "Office", "until": "2999-01-31"}).json()
    expected = {"state": "accepted", "severity": "medium", "note": "Office", "until": "2999-01-31T00:00:00+00:00"}
    assert accepted.items() >= expected.items()
    assert (listed(api), listed(api, state="accepted")) == (["shop", "new", "old"], ["vpn"])
    assert api.delete(f"{path}/accept").status_code == 204
    assert api.get(path).json().items() >= {"state": "open", "note": None}.items()

    assert api.post(f"{path}/accept", {"note": " "}).status_code == 422
    assert api.post(f"/problems/{problems['fixed'].id}/accept", {"note": "x"}).status_code == 409
    assert api.delete(f"/problems/{uuid4()}/accept").status_code == 404


def test_a_problems_page_accepts_and_reopens_and_keeps_what_was_typed(problems, operator, viewer):
    path = f"/problems/{problems['vpn'].id}/"
    assert not visit(viewer, path).texts("main form")
    refused = visit(operator, path).press("Accept", note="Office", until="2020-01-01")
    assert ("must be in the future" in refused.text, refused.value("note")) == (True, "Office")
    accepted = refused.press("Accept", until=str(timezone.localdate() + timedelta(days=2)))
    assert (accepted.path, accepted.texts("h1 .badge")) == (path, ["medium", "accepted"])
    assert accepted.press("Reopen").texts("h1 .badge") == ["medium", "open"]
    entries = AuditEntry.objects.filter(kind="problem").order_by("id").values_list("actor", "action")
    assert list(entries) == [("operator", "accepted"), ("operator", "reopened")]


def test_ticked_problems_are_accepted_and_reopened_together(problems, operator, api):
    ticks = [str(problems[label].id) for label in ("old", "new")]
    page = visit(operator, "/problems/", {"target": "example.com"})
    assert "Select at least one" in page.press("Accept…").text
    form = page.press("Accept…", problem=ticks)
    assert (labels(form.texts("tbody .name")), Acceptance.objects.count()) == (["new", "old"], 0)
    assert labels(form.press("Accept", note="Parked").texts("tbody .name")) == ["vpn"]
    visit(operator, "/problems/", {"state": "accepted"}).press("Reopen", problem=ticks[:1])
    assert listed(api, state="accepted") == ["new"]
    assert operator.post("/problems/accept/", {"problem": "7"}).status_code == 400


def test_all_that_match_are_accepted_but_not_one_that_opened_meanwhile(problems, operator, api, monkeypatch):
    for number in range(51):
        stored_problem(f"d{number}.example", "mail-spoofable")
    page = visit(operator, "/problems/", {"check": "mail-spoofable"})
    form = page.press("Accept all 51")
    stored_problem("late.example", "mail-spoofable")
    assert "Accepted: 51 problems" in form.press("Accept", note="They send no mail").text
    assert listed(api) == ["shop", "new", "old", "vpn", "late"]
    monkeypatch.setattr(views, "MOST_AT_ONCE", 4)
    assert "At most 4 problems" in operator.post("/problems/accept/", {"all": "yes"}, follow=True).text


def test_the_command_fails_on_what_is_open_at_a_severity_or_worse(problems, harvestview):
    def status(*flags):
        return harvestview("problems", "--fail-on", *flags).status

    assert status("critical") == status("high", "--state", "resolved") == status("high", "--severity", "low") == 1
    assert (status("critical", "--target", "example.com"), status("high", "--target", "example.com")) == (0, 1)
    start = harvestview("problems").out.splitlines()[1].split()[0]
    assert harvestview("problems", "accept", start, start, "--note", "Ours").err == "Accepted: 1 problem.\n"
    assert (status("critical"), harvestview("problems", "show", start, "--json").json["note"]) == (0, "Ours")
    harvestview("problems", "reopen", start)
    assert status("critical") == 1
    assert "Delete the CNAME record" in harvestview("problems", "show", start).out


@pytest.mark.parametrize(("start", "words"), [("ab", "at least four"), ("abcd", "Several"), ("ffff", "No problem")])
def test_the_command_refuses_an_id_that_names_no_single_problem(harvestview, start, words):
    for digit in "01":
        stored_problem(f"{digit}.example.com", id=UUID("abcd".ljust(32, digit)))
    outcome = harvestview("problems", "accept", "abcd0", start, "--note", "x")
    assert (outcome.status, words in outcome.err, Acceptance.objects.count()) == (1, True, 0)


def test_the_admin_accepts_and_reopens_and_the_gauges_follow(problems, operator, viewer):
    def act(client, action):
        data = {"action": action, "_selected_action": [problems["old"].id], "index": 0}
        return Visit(client, client.post("/admin/inventory/problem/", data, follow=True))

    def gauges():
        [family] = [each for each in InstallationCollector().collect() if each.name == "harvestview_open_problems"]
        return {sample.labels["severity"]: sample.value for sample in family.samples}

    act(operator, "accept").press("Accept", note="Known")
    act(viewer, "reopen")
    assert gauges() == {"critical": 1, "high": 1, "medium": 1, "low": 0}
    assert list(viewer.get("/admin/inventory/problem/?state=accepted").context["cl"].result_list) == [problems["old"]]
    act(operator, "reopen")
    assert gauges()["high"] == 2


def test_a_problem_that_was_replaced_is_not_called_fixed(problems, viewer):
    Problem.objects.filter(id=problems["fixed"].id).update(replaced_by="takeover")
    page = visit(viewer, f"/problems/{problems['fixed'].id}/")
    assert (page.texts("h1 .badge")[-1], "without being fixed" in page.text) == ("replaced", True)


def test_the_queries_do_not_grow_with_the_rows(problems, operator):
    paths = ("/", "/problems/", "/targets/example.com/")
    visit(operator, "/")
    few = [query_count(operator, path) for path in paths]
    for check in ("dns-error", "dangling-mx", "certificate-invalid"):
        stored_problem("more.example.com", check)
    assert [query_count(operator, path) for path in paths] == few
