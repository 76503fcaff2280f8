"""A new user's first minutes, against a real `harvestview serve`."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.browser import check_page
from tests.support.installation import wait_for
from tests.support.people import PASSWORD
from tests.support.site import Site

APEX = ["A 192.0.2.1", 'TXT "v=spf1 -all"']
ZONE = {
    "example.com": APEX,
    "www.example.com": "A 192.0.2.1",
    "shop.example.com": "CNAME retired.cdn.test",
    "edge.cdn.test": "A 198.51.100.7",
    "expiring.example": APEX,
}


def test_the_defaults_show_problems_on_the_overview_and_in_chat_until_they_are_fixed(installation, page):
    def go_to(name):
        page.get_by_role("navigation", name="Main").get_by_role("link", name=name).click()

    def told(*words):
        return wait_for(
            lambda: all(word in "".join(r.body.decode() for r in chat.requests) for word in words), words, 120
        )

    providers = installation.providers
    installation.dns.zone |= ZONE
    providers.hosts("rapiddns", "example.com", ["www.example.com", "shop.example.com"])
    providers.registry.forget("lapsed.example")
    providers.registry.register("expiring.example", expires_at=datetime.now(UTC) + timedelta(days=9))
    page.goto(installation.serve().first_account_url)
    page.get_by_label("Username").fill("alice")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()

    with Site(fallback="ok") as chat:
        page.get_by_role("link", name="an alert channel").click()
        page.get_by_label("Name").fill("Team chat")
        page.get_by_label("URL", exact=True).fill(f"mmost://127.0.0.1:{chat.port}/token")
        page.get_by_role("button", name="Add channel").click()
        go_to("Overview")
        page.get_by_role("link", name="Make a schedule").click()
        page.get_by_label("Name", exact=True).fill("Our domains")
        page.get_by_label("Domains or IP addresses").fill("https://Example.com/\nlapsed.example\nexpiring.example")
        expect(page.locator("#target-report")).to_contain_text("gives 3 targets")
        page.get_by_role("button", name="Create schedule").click()
        page.get_by_role("button", name="I am authorized").click()

        go_to("Overview")
        subjects = page.locator("#problems td.full")
        expect(subjects).to_have_text(["lapsed.example", "shop.example.com", "expiring.example"], timeout=120_000)
        expect(page.locator("#answers .figure")).to_have_text(["3", "1", "0", "0"])
        check_page(page)
        told("does not know lapsed.example", "shop.example.com points to retired", "expiring.example expires on")
        chat.requests.clear()

        page.get_by_role("link", name="2 high").click()
        check_page(page)
        page.get_by_role("link", name="shop.example.com").click()
        expect(page.locator("#remedy")).to_contain_text("Delete the CNAME record, or point it at something")
        check_page(page)
        problem = page.url

        installation.dns.zone["shop.example.com"] = "CNAME edge.cdn.test"
        go_to("Schedules")
        page.get_by_role("link", name="Our domains").click()
        page.get_by_role("button", name="Run now").click()
        go_to("Overview")
        expect(subjects).to_have_text(["lapsed.example", "expiring.example"], timeout=120_000)
        told("shop.example.com points to edge.cdn.test")
        assert not any(b"lapsed.example" in request.body for request in chat.requests)
    page.goto(problem)
    expect(page.locator("#history .badge")).to_have_text(["resolved", "opened"])
