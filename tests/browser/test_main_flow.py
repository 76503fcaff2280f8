"""The main job in a browser, against a real `harvestview serve`."""

from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.people import PASSWORD
from tests.support.providers import Answer


def test_a_new_user_schedules_three_domains_and_reads_the_findings(installation, open_page):
    installation.providers.hosts("crtsh", "example.com", ["www.example.com", "vpn.example.com"])
    installation.providers.script("crtsh", Answer(hang=True), target="slow.example")
    page = open_page(timezone_id="America/New_York")
    page.goto(installation.serve().first_account_url)
    page.get_by_label("Username").fill("alice")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()

    page.get_by_role("navigation").get_by_role("link", name="Schedules").click()
    page.get_by_role("link", name="New schedule").click()
    page.get_by_label("Name", exact=True).fill("Our domains")
    page.get_by_label("Domains or IP addresses").fill("slow.example\nhttps://Example.com/shop\nlarkfield.example")
    page.get_by_label("Mon", exact=True).check()
    page.get_by_label("Starting on").fill("2024-01-01")
    expect(page.locator("#preview")).to_contain_text("Every Monday at 09:00, America/New_York")
    expect(page.locator("#target-report")).to_contain_text("gives 3 targets")
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Recommended")
    page.get_by_role("button", name="Passive only").click()
    expect(page.get_by_role("button", pressed=True)).to_contain_text("Passive only")
    for box in ("[value=rapiddns]", "[value=shodanct]", "[name=registration]"):
        page.locator(box).uncheck()
    page.locator("[value=crtsh]").check()
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)
    page.get_by_role("button", name="Create schedule").click()

    history = page.locator("#rows")
    expect(history).to_contain_text("1 running, 2 queued")
    page.get_by_label("Outcome").focus()
    [slow] = installation.api("GET", "/runs?target=slow.example")
    installation.api("POST", f"/runs/{slow['run_id']}/cancel")
    expect(history).to_contain_text("2 complete, 1 cancelled")
    expect(page.get_by_label("Outcome")).to_be_focused()
    assert int(page.locator("#schedule").get_attribute("data-poll")) > 2
    check_page(page)

    history.get_by_role("link", name="1 Jan 2024, 09:00 EST").click()
    page.get_by_role("link", name="example.com").click()
    expect(page.locator("#evidence .name")).to_have_text(["vpn.example.com", "www.example.com"])
    page.get_by_label("Search").fill("vpn")
    expect(page.locator("#evidence .name")).to_have_text(["vpn.example.com"])
    check_page(page)
