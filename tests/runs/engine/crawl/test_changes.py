"""What the inventory makes of a site over several real runs."""

from itertools import count

import pytest

from runs.inventory.models import Asset, Change, Target
from runs.models import RecipeFailure
from runs.operations import retry_run
from runs.queue.worker import drain
from tests.support.pages import LOOPBACK, needs_chromium, offices, recipe
from tests.support.site import Reply, redirect, refresh, scrambled
from tests.support.work import ALICE, finished_run

pytestmark = pytest.mark.django_db(databases="__all__")

LINKS = {"city": {"css": "h3"}, "link": {"css": "a", "attribute": "href"}}


@pytest.fixture
def visit(site, configure):
    """Runs a recipe so many times, and gives the last run."""
    configure(**LOOPBACK, HARVESTVIEW_SITE_RATE="unlimited")

    def visit(times=1, **changes):
        authorization = {"activity": "P2", "targets": [site.address]}
        options = {"sources": [], "pages": [recipe(site.url(), **changes)], "authorization": authorization}
        return [finished_run(site.address, **options) for _ in range(times)][-1]

    return visit


def outcome(run):
    return run.executions.values_list("status", "stop_reason").get()


def changes():
    return sorted(f"{change.kind} {change.value.removeprefix('offices: ')}" for change in Change.objects.all())


def present():
    values = Asset.objects.filter(type="record", state="present").values_list("value", flat=True)
    return sorted(value.removeprefix("offices: ") for value in values)


def listing(city, onward, css_class="next"):
    return offices(city) + f'<a class="{css_class}" href="{onward}">Next</a>'


def linking(href):
    return offices(f'Bern</h3><a href="{href}">Write</a><h3>')


def test_a_list_that_moves_behind_a_refresh_is_no_change(site, visit):
    site.pages["/"] = offices("Bern", "Oslo")
    visit(allow_empty=True)
    site.pages = {"/": refresh("0; url=/new"), "/new": offices("Bern", "Oslo")}
    assert outcome(visit(2, allow_empty=True))[0] == "completed"
    assert (changes(), present()) == ([], ["Bern", "Oslo"])


@pytest.mark.parametrize(
    ("href", "expected"),
    [
        (lambda number: f"https://example.com/bern;jsessionid={number}", "https://example.com/bern"),
        (lambda number: f"/cdn-cgi/l/email-protection#{scrambled('a@example.com', number)}", "mailto:a@example.com"),
    ],
    ids=["session", "address"],
)
def test_a_link_that_is_written_differently_at_each_visit_is_no_change(site, visit, href, expected):
    numbers = count(1)
    site.pages["/"] = lambda request: linking(href(next(numbers)))
    visit(3, fields=LINKS)
    assert (changes(), Asset.objects.get().details["fields"]["link"]) == ([], expected)
    site.pages["/"] = linking("https://example.com/moved;jsessionid=1")
    visit(fields=LINKS)
    assert changes() == ["changed Bern"]


@pytest.mark.parametrize("render", [False, pytest.param(True, marks=needs_chromium)])
def test_a_renamed_next_link_is_reported_and_records_go_only_with_their_page(site, visit, render):
    options = {"follow": "a.next", **({"render": True, "wait_for": "li"} if render else {})}
    site.pages = {"/": listing("Bern", "/2"), "/2": offices("Oslo")}
    visit(**options)
    site.pages["/"] = listing("Bern", "/2", "forward")
    run = visit(2, **options)
    assert (outcome(run), changes(), present()) == (("partial", "selector-missing"), [], ["Bern", "Oslo"])
    assert "follow selector 'a.next' no longer matches" in RecipeFailure.objects.get().detail
    assert list(run.page_snapshots.values_list("worked", flat=True)) == [False]
    del site.pages["/2"]
    assert outcome(visit(2, **options))[0] == "completed"
    assert (changes(), RecipeFailure.objects.count()) == (["gone Oslo"], 0)


def test_a_next_link_that_is_renamed_on_a_later_page_is_reported_until_a_retry_finds_it_mended(site, visit):
    site.pages = {"/": listing("Bern", "/2"), "/2": listing("Oslo", "/3"), "/3": offices("Riga")}
    visit(follow="a.next")
    site.pages["/2"] = listing("Oslo", "/3", "forward")
    run = visit(follow="a.next")
    assert outcome(run) == ("partial", "selector-missing")
    site.pages["/2"] = listing("Oslo", "/3")
    drain(only=(retry := retry_run(run.id, ALICE, needs_worker=False)).id)
    assert (outcome(retry)[0], retry.findings.filter(type="record").count()) == ("completed", 3)


@pytest.mark.parametrize("second", [offices(), offices("Bern"), redirect("/")], ids=["empty", "same", "redirect"])
def test_a_list_that_shrinks_to_one_page_loses_the_records_of_the_second(site, visit, second):
    site.pages = {"/": listing("Bern", "/2"), "/2": offices("Oslo")}
    visit(follow="a.next")
    site.pages = {"/": offices("Bern"), "/2": second}
    assert outcome(visit(2, follow="a.next"))[0] == "completed"
    assert changes() == ["gone Oslo"]


def test_an_unlinked_page_that_cannot_be_had_leaves_the_question_open(site, visit):
    site.pages = {"/": listing("Bern", "/2"), "/2": offices("Oslo")}
    visit(follow="a.next")
    site.pages = {"/": offices("Bern"), "/2": Reply(status=403)}
    assert outcome(visit(follow="a.next")) == ("partial", "http-403")


def test_a_page_that_is_taken_off_a_list_that_still_leads_to_others_is_gone(site, visit):
    site.pages = {"/": offices("Bern", links=["/2", "/3"]), "/2": offices("Oslo"), "/3": offices("Riga")}
    visit(follow="a")
    site.pages["/"] = offices("Bern", links=["/2"])
    visit(2, follow="a")
    assert changes() == ["gone Riga"]


def test_an_edited_recipe_is_not_held_to_the_pages_of_the_old_one(site, visit):
    site.pages = {"/": listing("Bern", "/2"), "/2": offices("Oslo")}
    visit(follow="a.next")
    assert [outcome(visit(follow="a.more"))[0] for _ in range(2)] == ["completed"] * 2
    assert site.paths.count("/2") == 1


def as_release_1_0_0_left_it():
    target = Target.objects.get()
    del target.producers["page:offices"]["read_afresh"]
    target.save()


def hidden(name):
    return f'<span data-cfemail="{scrambled(f"{name}@example.com", 9)}">[email protected]</span>'


def test_values_that_are_read_better_after_the_upgrade_are_no_change_but_later_ones_are(site, visit):
    site.pages["/"] = offices("[email protected]")
    visit()
    as_release_1_0_0_left_it()
    site.pages["/"] = offices(hidden("anna"))
    visit(2)
    assert (changes(), present()) == ([], ["anna@example.com"])
    site.pages["/"] = offices(hidden("anna"), hidden("bo"))
    visit()
    assert changes() == ["new bo@example.com"]


def test_a_recipe_that_reads_as_before_misses_nothing_at_the_upgrade_or_after_it(site, visit):
    site.pages["/"] = offices("Bern")
    visit()
    as_release_1_0_0_left_it()
    for more in ([], [hidden("anna")]):
        site.pages["/"] = offices("Bern", "Oslo", *more)
        visit()
    assert changes() == ["new Oslo", "new anna@example.com"]
