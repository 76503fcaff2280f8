import pytest
from playwright.sync_api import expect

from tests.support.browser import check_page, sign_in
from tests.support.evidence import Gave, record, recorded
from tests.support.people import make_user

pytestmark = pytest.mark.django_db(databases="__all__", transaction=True)

BOOKS = "xn--bcherhof-65a.example"


def test_from_a_search_to_an_asset_its_target_and_its_changes(page, live_server):
    recorded(crtsh="www")
    recorded(BOOKS, crtsh="www old", rapiddns="www mx", page_offices=[record("Bern", phone="1")], days_ago=3)
    recorded(BOOKS, crtsh="www", days_ago=2)
    recorded(BOOKS, crtsh="www shop", rapiddns=Gave("", "failed"), page_offices=[record("Bern", phone="2")])
    sign_in(page, live_server.url, make_user("viewer"))

    page.goto(f"{live_server.url}/assets/")
    page.get_by_label("Search").press_sequentially("shop.büch")
    expect(page.locator("#assets tbody tr")).to_have_count(1)
    assert "q=shop" in page.get_by_role("link", name="Export CSV").get_attribute("href")
    check_page(page)

    page.get_by_role("link", name="shop.bücherhof.example").click()
    expect(page.locator("#timeline")).to_contain_text("First reported by crtsh")
    page.get_by_role("link", name="bücherhof.example").click()
    expect(page.locator(".side-by-side")).to_be_visible()
    check_page(page)

    page.get_by_role("link", name="All changes").click()
    page.get_by_label("Kind").select_option("gone")
    expect(page.locator("#changes tbody tr")).to_have_count(1)
