"""The pages that no flow passes through: each is sound, and shows the installation's notice."""

from unittest import mock

import pytest
from playwright.sync_api import expect

from harvestview.access import keys
from runs.queue.worker import drain
from schedules import operations
from tests.support.browser import check_page, sign_in
from tests.support.people import make_user
from tests.support.providers import Answer
from tests.support.site import Reply, Site
from tests.support.work import ALICE, make_schedule

pytestmark = pytest.mark.django_db(databases="__all__", transaction=True)


def test_the_overview_alerts_access_and_errors(live_server, page, console_errors, settings, worker, providers):
    def check(heading):
        expect(page.locator("h1")).to_have_text(heading)
        expect(page.get_by_label("Notice")).to_have_css("background-color", "rgb(242, 181, 60)")
        check_page(page)

    def visit(path, heading):
        page.goto(live_server.url + path)
        check(heading)

    settings.NOTICE = "A demo"
    administrator = make_user("administrator")
    keys.create(administrator, "Nightly export", ALICE)
    providers.script("crtsh", Answer(404), target="b.example")
    operations.run_now(make_schedule(targets=["a.example", "b.example"]).id, ALICE)
    drain()

    sign_in(page, live_server.url, administrator)
    visit("/", "Overview")
    visit("/users/", "Users")
    visit("/keys/", "API keys")
    visit("/audit/", "Audit log")
    visit("/alerts/new/", "New channel")
    with Site({"/": Reply(status=500)}) as site:
        page.get_by_label("Name").fill("Team")
        page.get_by_label("Signed JSON webhook").check()
        page.get_by_label("URL", exact=True).fill(site.url())
        page.get_by_role("button", name="Add channel").click()
        page.get_by_role("link", name="Done").click()
        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_role("alert").first).to_contain_text("500")
    check("Alerts")
    # These two are Django's and Swagger's own pages.
    for path in ("/admin/", "/docs"):
        page.goto(live_server.url + path)
        expect(page.get_by_label("Notice")).to_have_text("A demo")
    expect(page.locator(".opblock").first).to_be_visible()
    light = page.locator(".info .title").evaluate("title => getComputedStyle(title).color")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".info .title")).not_to_have_css("color", light)
    assert not console_errors

    # Every error page, and signing in, has this frame.
    with mock.patch("harvestview.overview.charts.of_runs_and_changes", side_effect=RuntimeError):
        visit("/", "Something went wrong")
    console_errors[:] = [error for error in console_errors if "status of 500" not in error]
