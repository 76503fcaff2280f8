"""What the script and htmx add to the pages of runs and schedules."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from runs.inventory.projection import catch_up
from runs.queue.worker import drain
from schedules.alerts import channels
from schedules.dispatch.claim import tick
from schedules.models import Schedule
from schedules.operations import pause_schedule
from tests.support.browser import check_page, sign_in
from tests.support.evidence import recorded
from tests.support.pages import LOOPBACK, offices
from tests.support.people import make_user
from tests.support.site import Site
from tests.support.work import ALICE, make_schedule

pytestmark = pytest.mark.django_db(databases="__all__", transaction=True)


@pytest.fixture
def url(live_server, worker, page):
    sign_in(page, live_server.url, make_user("operator"))
    return live_server.url


def test_a_file_and_a_tried_recipe_are_saved_without_leaving_the_form(url, page, configure):
    configure(**LOOPBACK)
    page.goto(f"{url}/schedules/new/")
    page.get_by_label("Name", exact=True).fill("Offices")
    file = {"name": "sites.csv", "mimeType": "text/csv", "buffer": b"Host;Note\r\n127.0.0.1;ours\r\nco.uk;x\r\n"}
    page.get_by_label("Or add a file").set_input_files(file)
    page.get_by_label("Leave out the rejected entry").check()
    channels.add("Team", "webhook", "https://hooks.example.com/", ALICE)
    page.evaluate("window.dispatchEvent(new Event('focus'))")
    page.get_by_label("Team").check()

    with Site({"/": offices("Berlin", "Zürich")}) as site:
        page.get_by_role("button", name="Add a recipe").click()
        expect(page.get_by_label("Recipe name")).to_be_focused()
        typed = {"Recipe name": "offices", "First page": site.url("/", "{target}"), "Item selector": "li"}
        for label, text in (typed | {"Key": "city", "Field": "city", "Selector": "h3"}).items():
            page.get_by_label(label, exact=True).fill(text)
        page.get_by_label("Target to try it on").press("Enter")
        page.get_by_role("button", name="I am authorized").click()
        expect(page.locator("#trial")).to_contain_text("queued")
        drain()
    expect(page.locator("#trial td")).to_have_text(["Berlin", "Zürich"])
    check_page(page)
    page.get_by_label("Item selector").fill("ul li")
    expect(page.locator("#trial")).to_have_count(0)
    expect(page.get_by_text("The recipe has been edited since it was tried")).to_be_visible()

    page.get_by_role("button", name="Create schedule").click()
    page.get_by_role("button", name="I am authorized").click()
    expect(page.locator("h1")).to_contain_text("Offices")
    revision = Schedule.objects.get().revision
    assert (revision.targets, [recipe["name"] for recipe in revision.run["pages"]]) == (["127.0.0.1"], ["offices"])
    assert revision.alerts["channels"] == ["Team"]


def test_an_open_list_notices_an_occurrence_and_then_an_expired_sign_in(url, page, console_errors):
    make_schedule(timing={"frequency": "once", "start_at": timezone.now() - timedelta(seconds=1)})
    page.goto(f"{url}/schedules/")
    page.get_by_label("Tick Watch").check()

    tick()
    expect(page.locator("#schedules")).to_contain_text("1 queued")
    expect(page.get_by_label("Tick Watch")).to_be_checked()

    page.context.clear_cookies()
    page.get_by_label("Search").fill("Watch")
    expect(page.locator("#failure")).to_contain_text("Your sign-in has expired")
    page.close()
    console_errors[:] = [error for error in console_errors if "401" not in error]


def test_a_page_says_when_it_is_out_of_touch_and_then_shows_a_colleague_s_pause(url, page, console_errors):
    schedule = make_schedule()
    page.clock.install()
    page.goto(f"{url}/schedules/{schedule.id}/")
    for fault, words in (
        (lambda route: route.abort(), "be reached"),
        (lambda route: route.fulfill(status=404), "exists"),
    ):
        page.route("**/schedules/**", fault)
        page.clock.run_for(16_000)
        expect(page.locator("#failure")).to_contain_text(f"{words}. This page has been out of touch since")
        page.unroute("**/schedules/**")

    pause_schedule(schedule.id, ALICE)
    page.clock.run_for(16_000)
    expect(page.locator("h1")).to_contain_text("paused")
    expect(page.locator("#failure")).to_be_hidden()
    console_errors[:] = [error for error in console_errors if not re.search("ERR_FAILED|htmx:|404", error)]


def test_the_preview_follows_what_back_has_restored(url, page):
    page.goto(f"{url}/schedules/new/")
    page.get_by_label("Repeats").select_option("monthly")
    page.get_by_label("Create it paused").check()
    expect(page.locator("#preview")).to_contain_text("Nothing runs while it is paused")
    page.goto(f"{url}/schedules/")
    page.go_back()
    expect(page.get_by_label("Repeats")).to_have_value("monthly")
    expect(page.locator("#preview")).to_contain_text("Every month")


def test_a_watched_run_gets_its_changes_after_it_has_ended(url, page):
    recorded(crtsh="www", days_ago=2)
    page.goto(f"{url}/runs/{recorded(crtsh='www shop', signal=False).id}/")
    expect(page.locator("#changes")).to_contain_text("Being worked out")
    catch_up()
    expect(page.locator("#changes")).to_contain_text("1 new")
