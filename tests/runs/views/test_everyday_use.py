"""Watching, repeating, altering and finding runs, as an operator does it."""

import pytest

from runs.inventory.projection import catch_up
from runs.models import Run
from runs.operations import cancel_run
from runs.queue import lifecycle
from runs.queue.worker import drain
from tests.support.evidence import recorded
from tests.support.evidence_files import another_run, finding, imported
from tests.support.providers import Answer
from tests.support.visits import visit
from tests.support.work import ALICE, finished_run, queued_run

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker")]

RECIPE = {"name": "staff", "url": "https://{target}/", "item": "li", "key": "who", "fields": {"who": {"css": "b"}}}


def test_the_pages_poll_until_the_inventory_has_taken_the_run_in(viewer):
    recorded(crtsh="www", days_ago=2)
    run = recorded(crtsh="www shop", signal=False)
    page = visit(viewer, f"/runs/{run.id}/")
    assert (page.texts("#changes dd"), page.poll, visit(viewer, "/runs/").poll) == (["Being worked out…"], 2, 2)

    catch_up()
    page = visit(viewer, page.path)
    assert (page.texts("#changes dd"), page.poll, visit(viewer, "/runs/").poll) == (["1 new"], None, 15)


def test_running_a_retry_again_asks_all_that_the_first_run_asked(operator, providers):
    providers.hosts("crtsh", "example.com", ["www.example.com"])
    providers.script("hackertarget", Answer(404))
    retry = visit(operator, f"/runs/{finished_run(sources=['crtsh', 'hackertarget']).id}/").press("Retry")
    providers.script("hackertarget", Answer())
    drain()
    retry = visit(operator, retry.path)
    assert retry.texts("#executions tbody th") == ["hackertarget"]

    retry.press("Run again")
    retry.follow("Edit as a new run").press("Start run", limit="7")
    again, edited = Run.objects.filter(status="queued").order_by("created_at")
    assert again.template.sources == ["crtsh", "hackertarget"]
    assert (edited.target, edited.template.options) == ("example.com", again.template.options | {"limit": 7})


def test_an_edited_run_asks_for_authorization_and_keeps_a_secret_for_its_own_host_only(operator):
    recipe = RECIPE | {"headers": {"Cookie": "s3cret"}, "targets": ["example.com"]}
    run = queued_run(pages=[recipe], dns_resolve=True, authorization={"activity": "P2", "targets": ["example.com"]})
    form = visit(operator, f"/runs/{run.id}/").follow("Edit as a new run")
    assert "s3cret" not in form.html
    assert "would now also go to other.example" in form.press("Start run", target="other.example").text

    form.press("Start run").press("I am authorized")
    options = Run.objects.exclude(id=run.id).get().template.options
    assert (options["dns_resolve"], options["pages"][0]["headers"]) == (True, {"Cookie": "s3cret"})


def test_a_cancelled_run_does_not_blame_its_sources(viewer):
    run = queued_run(sources=["crtsh", "hackertarget"])
    lifecycle.claim("tests")
    run.executions.filter(name="crtsh").update(status="running", started_at=run.created_at)
    run = cancel_run(run.id, ALICE)
    lifecycle.finish(run, list(run.executions.all()), lifecycle.CANCELLED)

    page = visit(viewer, f"/runs/{run.id}/")
    assert [row[:2] for row in page.rows("#executions")] == [["crtsh", "cancelled"], ["hackertarget", "not started"]]
    assert "hackertarget ended: not started." in page.follow("Timeline").text
    assert "crtsh: cancelled, hackertarget: not started" in visit(viewer, "/runs/").text
    assert "not started (cancelled)" in visit(viewer, page.path).follow("Target").html


def test_imported_runs_are_listed_and_compared_by_when_they_ran(viewer):
    local, ids = recorded("larkfield.example", crtsh="www", days_ago=1), {}
    for year in (2021, 2023, 2022):
        moment = f"{year}-03-01T08:00:00Z"
        found = [finding("hostname", f"{year}.larkfield.example")]
        [ids[year]] = imported(another_run(found, started_at=moment, completed_at=moment))[1]

    listed = [row.get("id") for row in visit(viewer, "/runs/").root.cssselect("tbody tr")]
    assert listed == [f"run-{each}" for each in (local.id, ids[2023], ids[2022], ids[2021])]
    for start, pair in ((2023, (2022, 2023)), (2022, (2021, 2022)), (2021, (2021, 2022))):
        page = visit(viewer, f"/runs/{ids[start]}/").follow("Compare")
        assert [page.value("a"), page.value("b")] == [str(ids[year]) for year in pair]
        assert sorted(page.texts("tbody .name")) == [f"{year}.larkfield.example" for year in pair]


def test_a_target_is_a_whole_name_in_the_pages_and_the_api(viewer, api):
    for target in ("shop.example", "myshop.example"):
        queued_run(target)
    assert visit(viewer, "/runs/", {"target": "Shop.Example."}).texts("tbody .name") == ["shop.example"]
    assert [run["target"] for run in api.get("/runs", {"target": "shop.example"}).json()] == ["shop.example"]
    assert visit(viewer, "/runs/", {"q": "shop"}).texts("tbody .name") == ["myshop.example", "shop.example"]


def test_the_result_of_a_trial_goes_once_the_recipe_is_edited(operator):
    typed = {"recipe-name": "staff", "recipe-url": RECIPE["url"], "recipe-item": "li", "recipe-key": "who"}
    typed |= {"field-0-name": "who", "field-0-selector": "b", "recipe-headers": "Cookie: s3cret"}
    form = visit(operator, "/runs/new/").press("Add a recipe", target="example.com")
    tried = form.press("Try it", typed).press("I am authorized")
    assert tried.press("Add a field").texts("#trial")

    for edit in ({"field-0-selector": "i"}, {"recipe-item": ""}):
        edited = tried.press("Add a field", edit)
        assert not edited.texts("#trial")
        assert edited.texts("#trial-outdated:not([hidden])")
