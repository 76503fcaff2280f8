"""The list of targets, and what can be done to them, in the pages, the API and the command."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from harvestview.access.models import AuditEntry
from runs.authorization import current_grants
from runs.inventory import counts
from runs.triage import profiles
from runs.triage.models import Profile, Tag
from runs.triage.profiles import ProfileRequest
from schedules import operations
from schedules.models import Schedule
from tests.support.checked import checked, dangling, up
from tests.support.evidence import recorded
from tests.support.visits import query_count, visit
from tests.support.work import ALICE, make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")

BOOKS = "xn--bcher-kva.example"


def describe(target, **fields):
    profiles.describe({target: ProfileRequest(**fields)}, ALICE)


def names(api, path="/targets", **query):
    reply = api.get(path, query)
    assert reply.status_code == 200, reply.text
    return list(dict.fromkeys(row["target"] for row in reply.json()))


@pytest.fixture
def estate():
    """One target has been checked, one is only on a schedule, and one has only been described."""
    checked("a.example", dns={"www": up()}, days_ago=2)
    checked("a.example", dns={"www": up(), "old": dangling("gone.other.test")})
    describe("a.example", owner="Ada", tags=["Shop", "eu"])
    describe(BOOKS, owner="Grace", note="Bought in May")
    return make_schedule(targets=["b.example"])


def test_every_target_is_listed_with_its_figures(estate, api):
    first, second, third = api.get("/targets").json()
    assert first.pop("last_complete_at")
    assert first == {
        "target": "a.example",
        "owner": "Ada",
        "tags": ["eu", "shop"],
        "note": None,
        "archived": False,
        "schedules": [],
        "live": 1,
        "assets": 3,
        "open_problems": 1,
        "unreviewed": 1,
    }
    assert second["schedules"] == [{"schedule_id": estate.series, "name": "Watch", "enabled": True}]
    assert (second["last_complete_at"], second["assets"]) == (None, 0)
    assert api.get("/targets/Bücher.example").json() == third
    assert api.get("/targets/unknown.example").status_code == 404
    reply = api.get("/targets", {"limit": 1, "offset": 1})
    assert (reply["X-Total-Count"], reply.json()) == ("3", [second])


def test_targets_are_searched_filtered_and_sorted(estate, api):
    for query, expected in [
        ({"q": "bücher"}, [BOOKS]),
        ({"q": "may"}, [BOOKS]),
        ({"q": "SHO"}, ["a.example"]),
        ({"tag": "other,EU"}, ["a.example"]),
        ({"owner": "grace"}, [BOOKS]),
        ({"owner": "grace", "tag": "eu"}, []),
        ({"scheduled": "false"}, ["a.example", BOOKS]),
        ({"schedule_id": estate.id}, ["b.example"]),
        ({"sort": "-owner"}, [BOOKS, "a.example", "b.example"]),
        ({"sort": "last_complete_at"}, ["b.example", BOOKS, "a.example"]),
        *(({"sort": column}, ["b.example", BOOKS, "a.example"]) for column in ("live", "open_problems", "unreviewed")),
    ]:
        assert names(api, **query) == expected, query
    assert api.get("/targets", {"sort": "size"}).status_code == 422


def test_a_change_leaves_the_rest_alone_and_is_audited(estate, api, viewer_api):
    reply = api.patch("/targets/a.example", {"owner": None, "note": "Ours"}).json()
    assert (reply["owner"], reply["tags"], reply["note"]) == (None, ["eu", "shop"], "Ours")
    entry = AuditEntry.objects.latest("id")
    assert (entry.actor, entry.name, entry.detail) == ("operator (key tests)", "a.example", "owner: none; note: Ours")
    for body in ({"owner": "x" * 201}, {"tags": [f"t{n}" for n in range(21)]}, {"colour": "red"}, {"tags": [1]}):
        assert api.patch("/targets/a.example", body).status_code == 422
    assert viewer_api.patch("/targets/a.example", {"note": "Mine"}).status_code == 403
    assert names(viewer_api, tag="eu") == ["a.example"]


def test_other_lists_filter_by_tag_and_owner(estate, api, worker):
    checked("b.example", dns={"www": up()}, days_ago=2)
    checked("b.example", dns={"www": up(), "old": dangling("gone.other.test")})
    make_schedule(name="Other", targets=["a.example"])
    for path in ("/assets", "/changes", "/problems", "/coverage"):
        assert sorted(names(api, path)) == ["a.example", "b.example"]
        assert names(api, path, tag="shop") == names(api, path, owner="ADA") == ["a.example"]
        assert names(api, path, tag="shop", owner="Grace") == []


def test_an_archived_target_leaves_lists_and_counts_until_a_schedule_takes_it(estate, api, viewer):
    def figures():
        overview = visit(viewer, "/")
        totals = sum(counts.of_open_problems().values()), sum(each.total for each in counts.per_day().values())
        return *totals, overview.texts("#answers .figure")[:3], "old.a.example" in overview.text

    before = figures()
    assert before == (1, 1, ["1", "1", "1"], True)
    assert "Take it off Watch first" in api.patch("/targets/b.example", {"archived": True}).json()["detail"]
    problem = api.get("/problems").json()[0]["problem_id"]
    assert api.patch("/targets/a.example", {"archived": True}).json()["archived"]

    assert (names(api), names(api, archived="true")) == (["b.example", BOOKS], ["a.example"])
    for path in ("/assets", "/changes", "/problems"):
        assert (names(api, path), names(api, path, target="a.example")) == ([], ["a.example"])
    assert api.get("/assets")["X-Total-Count"] == "0"
    assert figures() == (0, 0, ["0", "0", "0"], False)
    assert api.get(f"/problems/{problem}").status_code == 200
    assert "This target is archived" in visit(viewer, "/targets/a.example/").text

    make_schedule(targets=["a.example"])
    assert figures() == before
    assert AuditEntry.objects.filter(action="unarchived", name="a.example").exists()


def test_the_page_changes_many_at_once(estate, operator, viewer, api):
    page, two = visit(operator, "/targets/"), ["a.example", BOOKS]
    assert page.rows("#targets")[0][1:6] == ["a.example eu shop", "Ada", "1", "1", "1"]
    assert "Tagged: 2 targets" in page.press("Add tag", target=two, text="Legal").text
    page.press("Remove tag", target=two, text="eu")
    page.press("Set owner", target=two, text="Linus")
    assert [row["tags"] for row in api.get("/targets", {"owner": "Linus"}).json()] == [["legal", "shop"], ["legal"]]
    assert page.press("Archive", target=[*two, "b.example"]).errors[0].startswith("Nothing was changed")
    assert page.press("Archive").errors == ["Select at least one target first."]
    page.press("Archive", target=two)
    visit(operator, "/targets/?archived=true").press("Unarchive", target=[BOOKS])
    assert names(api) == ["b.example", BOOKS]
    assert "Add tag" not in visit(viewer, "/targets/").text

    form = visit(operator, f"/targets/{BOOKS}/").follow("Owner and tags")
    assert form.press("Save", tags="legal, Books").texts("#profile dd") == ["Linus", "books legal", "Bought in May"]


def test_adding_to_a_schedule_asks_for_the_authorization_that_it_needs(estate, operator):
    def targets():
        return Schedule.objects.get(id=schedule.id).revision.targets

    authorization = {"activity": "P1", "targets": ["b.example"], "note": "Ours"}
    run = {"sources": ["crtsh"], "dns_resolve": True}
    schedule = make_schedule(name="DNS", targets=["b.example"], run=run, authorization=authorization, enabled=False)
    page = visit(operator, "/targets/")
    question = page.press("Add to it", target=["a.example", BOOKS], schedule=schedule.series)
    assert "Are you authorized for these 2 targets?" in question.text
    assert targets() == ["b.example"]
    assert "Added to DNS: 2 targets" in question.press("I am authorized").text
    page.press("Remove from it", target=["b.example"], schedule=schedule.series)
    assert targets() == sorted(grant.target for grant in current_grants(schedule.series)) == ["a.example", BOOKS]
    assert not Schedule.objects.get(id=schedule.id).enabled
    assert "without a target" in page.press("Remove from it", target=["b.example"], schedule=estate.series).errors[0]
    assert "Added to Watch: 1 target" in page.press("Add to it", target=["a.example"], schedule=estate.series).text


def test_the_export_reads_back_in(estate, operator, harvestview, tmp_path):
    describe("b.example", owner="@ops", tags=["-x", "+y"], note='=1+1;-2, "quoted"\nother.example is not ours')
    before = profiles.read(["a.example", "b.example", BOOKS])
    content = b"".join(operator.get("/targets.csv").streaming_content)
    assert b"'@ops" in content
    assert harvestview("estate", "export").out.encode() == content
    operations.delete_schedule(estate.id, ALICE)
    Profile.objects.all().delete(), Tag.objects.all().delete()

    (tmp_path / "targets.csv").write_bytes(content)
    assert harvestview("estate", "import", "targets.csv").out == "Read 3 targets. Added or changed: 3.\n"
    assert profiles.read(list(before)) == before
    assert harvestview("estate", "import", "targets.csv").out == "Read 3 targets. Added or changed: 0.\n"


def test_a_spreadsheet_is_shown_before_it_is_imported_or_scheduled(operator, api):
    def sheet(owner):
        return SimpleUploadedFile("ours.csv", f"Domain,Owner\na.example,{owner}\nb.example,\n".encode())

    page = visit(operator, "/targets/import/").press("Import", file=sheet("Ada"))
    assert "the owner from 'Owner'" in page.text
    assert names(api) == []
    page.press("Import")
    assert (names(api), names(api, owner="Ada")) == (["a.example", "b.example"], ["a.example"])

    form = visit(operator, "/schedules/new/").press("Create schedule", name="Ours", file=sheet("Grace"))
    assert names(api, owner="Grace") == []
    form.press("Create schedule").press("I am authorized")
    assert names(api, owner="Grace", scheduled="true") == ["a.example"]


def test_the_command(estate, harvestview, tmp_path):
    (row,) = harvestview("estate", "set", "B.example", "--owner", "Linus", "--tags", "it,eu", "--json").json
    assert row == harvestview("estate", "show", "b.example", "--json").json
    listed = harvestview("estate", "list", "--tag", "eu", "--sort=-owner").out.splitlines()
    assert [line.split()[:2] for line in listed[1:]] == [["b.example", "Linus"], ["a.example", "Ada"]]
    assert "Watch" in harvestview("estate", "show", "b.example").out
    assert "no target typo.example" in harvestview("estate", "set", "typo.example", "--note", "x").err

    (tmp_path / "list.csv").write_text("Domain,Owner\nc.example,Ada\nc..example,Ada\n")
    assert "line 3" in harvestview("estate", "import", "list.csv").err
    assert not Profile.objects.filter(target="c.example").exists()
    (tmp_path / "list.csv").write_text("Domain,Owner\nc.example,Ada\n")
    assert harvestview("schedules", "replace", "Watch", "--targets-file", "list.csv").status == 0
    assert profiles.owners_of(["c.example"]) == {"c.example": "Ada"}


def test_queries_do_not_grow_with_the_rows(estate, operator):
    paths = ["/targets/", "/targets/?sort=-unreviewed&tag=eu&q=example", "/review/", "/report/"]
    few = [query_count(operator, path) for path in paths]
    for target in (f"t{number}.example" for number in range(5)):
        recorded(target, crtsh="www", days_ago=1), recorded(target, crtsh="www new")
        describe(target, owner=target, tags=["eu"])
    assert [query_count(operator, path) for path in paths] == few


def test_an_owner_is_found_in_any_letter_case_of_any_alphabet(estate, api):
    describe("a.example", owner="Åsa Öberg (IT)")
    assert names(api, owner="åsa öberg (it)") == names(api, q="öberg (") == ["a.example"]
    assert names(api, owner="åsa") == []
