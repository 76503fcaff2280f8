import pytest

from runs.queue.worker import drain
from schedules.operations import run_now
from tests.support.browser import check_page, sign_in
from tests.support.people import make_user
from tests.support.providers import Answer
from tests.support.work import ALICE, make_schedule

pytestmark = pytest.mark.django_db(databases="__all__", transaction=True)


def test_the_sources_page_shows_trouble_first_and_filters_as_one_types(page, live_server, providers, configure, worker):
    configure(HARVESTVIEW_SOURCE_CERTSPOTTER_RATE="4/hour", HARVESTVIEW_SOURCE_THC_RATE="10/minute")
    providers.script("rapiddns", Answer(403))
    providers.script("thc", Answer(), Answer(429, headers={"Retry-After": 900}))
    run = {"sources": ["certspotter", "crtsh", "rapiddns", "thc"]}
    run_now(make_schedule(targets=["a.example", "b.example", "c.example"], run=run).id, ALICE)
    drain()

    sign_in(page, live_server.url, make_user("viewer"))
    page.goto(f"{live_server.url}/sources/")
    assert page.locator("tbody strong").all_inner_texts()[:4] == ["rapiddns", "thc", "certspotter", "crtsh"]
    assert "2 follow-ups waiting" in page.inner_text("#source-thc")
    check_page(page)
    page.get_by_label("Search").fill("spotter")
    page.wait_for_selector("#source-crtsh", state="detached")
    assert page.locator("tbody strong").all_inner_texts() == ["certspotter"]


def test_an_administrator_enters_and_tests_a_key(page, live_server, providers, configure):
    configure(HARVESTVIEW_SOURCE_VIRUSTOTAL_RATE="")
    sign_in(page, live_server.url, make_user("administrator"))
    page.goto(f"{live_server.url}/sources/")
    page.get_by_label("Enter a key for virustotal").click()
    page.get_by_label("Key", exact=True).fill("typed-key")
    page.get_by_role("button", name="Save and test").click()
    page.get_by_text("VirusTotal answered the test.").wait_for()
    check_page(page)
    page.get_by_role("link", name="Back").click()
    assert "499 of 500 requests a day" in page.inner_text("#ready #source-virustotal")
