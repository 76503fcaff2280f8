"""The specialised actions in the run form, and their evidence on the run page."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page, sign_in
from tests.support.every_action import ADDRESS, PERMIT, every_action
from tests.support.people import make_user
from tests.support.work import finished_run

pytestmark = pytest.mark.django_db(databases="__all__", transaction=True)


def test_an_actions_settings_show_once_it_is_ticked(live_server, page):
    sign_in(page, live_server.url, make_user("administrator"))
    page.goto(f"{live_server.url}/runs/new/")
    box, setting = page.get_by_label("Look for virtual hosts"), page.get_by_label("Further names")
    expect(box).to_be_hidden()
    page.get_by_text("More actions").click()
    expect(setting).to_be_hidden()
    expect(page.get_by_text("Asks the target's web servers")).to_be_visible()
    box.check()
    expect(setting).to_be_visible()
    check_page(page)
    page.get_by_role("button", name="Recommended").click()
    expect(setting).to_be_hidden()


def test_each_action_has_its_tab(live_server, page, providers, configure):
    with every_action(providers, configure) as options:
        run = finished_run(**options | {"screenshot": False}, authorization=PERMIT)
    sign_in(page, live_server.url, make_user("viewer"))
    page.goto(f"{live_server.url}/runs/{run.id}/")
    for tab, texts in {
        "Ports": [ADDRESS, "Larkfield Example Ltd", "443/tcp"],
        "Networks": ["192.0.2.0/24", "valid", "64501 64500"],
        "Recursive DNS": ["api.shop.example.com", "live"],
        "Virtual hosts": ["intranet.example.com", "answers with HTTP 401", "A made-up name gets HTTP 200"],
    }.items():
        page.locator("#tabs").get_by_role("link", name=tab).click()
        for text in texts:
            expect(page.locator("#evidence tbody tr").first).to_contain_text(text)
    check_page(page)
    page.goto(f"{live_server.url}/assets/?type=ip&q={ADDRESS}")
    page.get_by_role("link", name=ADDRESS).click()
    expect(page.locator("#ports")).to_contain_text("443/tcp")
    check_page(page)
