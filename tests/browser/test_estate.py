"""From a spreadsheet of 200 domains to a team's own digest, against a real `harvestview serve`."""

import csv
import json
import re
from datetime import UTC, datetime, timedelta

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import NARROW, check_page
from tests.support.installation import wait_for
from tests.support.people import PASSWORD
from tests.support.site import Site

SHOP, LEGAL = "shop.example", "legal.example"
PARKED = [f"parked-{number}.example" for number in range(198)]
APEX = ["A 192.0.2.1", 'TXT "v=spf1 -all"']
# Each occurrence is 200 real runs. The limits only end a test that would otherwise hang.
OCCURRENCE_SECONDS = 400


@pytest.mark.timeout(4 * OCCURRENCE_SECONDS)
def test_a_spreadsheet_leads_to_a_teams_digest_a_mute_a_zones_dangling_name_and_coverage(installation, page, tmp_path):
    def go_to(name):
        page.get_by_role("navigation", name="Main").get_by_role("link", name=name).click()
        page.wait_for_load_state()

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def follow(name):
        page.get_by_role("main").get_by_role("link", name=name, exact=True).first.click()
        page.wait_for_load_state()

    def publish(*labels):
        for target in (SHOP, LEGAL):
            names = [f"{label}.{target}" for label in ("www", *labels)]
            installation.providers.hosts("rapiddns", target, names)
            installation.dns.zone |= {target: APEX} | dict.fromkeys(names, "A 192.0.2.1")

    def is_all_checked():
        return all(row["last_complete_at"] for row in installation.api("GET", "/targets?limit=200"))

    def check(*labels):
        """Gives what the team's chat is told of it."""
        chat.requests.clear()
        publish(*labels)
        go_to("Schedules")
        follow("All domains")
        press("Run now")
        return json.loads(wait_for(lambda: chat.requests, "the digest", OCCURRENCE_SECONDS)[0].body)["text"]

    page.set_default_timeout(120_000)
    book = openpyxl.Workbook()
    rows = [("Domain", "Owner", "Tags"), (f"https://{SHOP}/", "Ada", "Shop, EU"), (LEGAL, "Grace", "legal, EU")]
    for row in (*rows, *((name, "Linus", "parked") for name in PARKED)):
        book.active.append(row)
    book.save(tmp_path / "domains.xlsx")
    publish()
    installation.dns.zone |= dict.fromkeys(PARKED, APEX)
    page.goto(installation.serve(HARVESTVIEW_SLOTS="2", HARVESTVIEW_DNS_RATE="unlimited").first_account_url)
    page.get_by_label("Username").fill("alice")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    press("Create account")

    go_to("Targets")
    follow("Import a list")
    page.get_by_label("Or add a file").set_input_files(tmp_path / "domains.xlsx")
    expect(page.locator("#target-report")).to_contain_text("domains.xlsx gives 200 targets")
    check_page(page)
    press("Import")
    expect(page.locator("#targets [role=status]")).to_have_text("200 targets")
    check_page(page)

    with Site(fallback="ok") as chat:
        go_to("Alerts")
        page.get_by_role("link", name="New channel").click()
        page.get_by_label("Name").fill("Shop team")
        page.get_by_label("URL", exact=True).fill(f"mmost://127.0.0.1:{chat.port}/token")
        page.get_by_label("Only targets with these tags").fill("shop")
        press("Add channel")
        schedule = {
            "name": "All domains",
            "targets": [LEGAL],
            "run": {"sources": ["rapiddns"], "dns_resolve": True},
            "timing": {"frequency": "daily", "start_at": "2100-01-01T09:00Z"},
            "authorization": {"activity": "P1", "targets": [LEGAL]},
            "alerts": {"channels": ["Shop team"]},
        }
        schedule_id = installation.api("POST", "/schedules", schedule)["schedule_id"]
        go_to("Targets")
        page.get_by_label("All 200, on every page").check()
        page.get_by_label("Schedule to change").select_option(label="All domains")
        press("Add to it")
        check_page(page)
        page.get_by_role("button", name="I am authorized").click()
        expect(page.get_by_role("main")).to_contain_text("Added to All domains: 199 targets.")
        installation.api("POST", f"/schedules/{schedule_id}/run-now")
        wait_for(is_all_checked, "the baseline", OCCURRENCE_SECONDS, pause=1)

        previews = [f"pr-{number}.preview" for number in range(12)]
        told = check(*previews[:6])
        assert re.search(r"6 new, live\. Owner: \W*Ada", told)
        assert LEGAL not in told

        go_to("Changes")
        page.get_by_role("row").filter(has_text=f"pr-3.preview.{SHOP}").get_by_text("Mute names like this").click()
        page.wait_for_load_state()
        expect(page.get_by_label("Pattern")).to_have_value(f"pr-*.preview.{SHOP}")
        expect(page.locator("#matches h2")).to_have_text("It matches 6 changes so far")
        page.get_by_label("Pattern").fill(f"pr-1*.preview.{SHOP}")
        expect(page.locator("#matches h2")).to_have_text("It matches 1 change so far")
        page.get_by_label("Pattern").fill(f"*.preview.{SHOP}")
        check_page(page)
        press("Mute")
        check_page(page)

        (tmp_path / "shop.zone").write_text("www A 192.0.2.1\nforgotten CNAME retired.cdn.test.\n")
        installation.dns.zone |= {f"forgotten.{SHOP}": "CNAME retired.cdn.test", "edge.cdn.test": "A 198.51.100.7"}
        page.goto(f"{installation.url}/targets/{SHOP}/")
        expect(page.locator("#profile")).to_contain_text("Ada")
        page.get_by_label("Zone file").set_input_files(tmp_path / "shop.zone")
        press("Upload the zone")
        told = check(*previews, "vpn")
        assert f"forgotten.{SHOP} points to retired.cdn.test" in told
        assert f"vpn.{SHOP}" in told
        assert "preview" not in told

    go_to("Targets")
    follow("Review new assets")
    page.get_by_label(f"Select vpn.{SHOP}").check()
    page.get_by_label("Note").fill("Whose is this?")
    check_page(page)
    press("To investigate")
    go_to("Targets")
    follow("Weekly report")
    expect(page.locator("#report .figure").first).to_have_text("600 of 600")
    expect(page.locator("#report .figure").last).to_have_text("1")
    expect(page.locator("#opened tbody tr")).to_contain_text([f"forgotten.{SHOP}"])
    check_page(page)
    page.emulate_media(media="print")
    expect(page.get_by_role("navigation", name="Main")).to_be_hidden()
    page.emulate_media(media="screen")

    today = datetime.now(UTC).date()
    month = f"since={today - timedelta(days=29)}&until={today + timedelta(days=1)}"
    page.goto(f"{installation.url}/schedules/coverage/?{month}")
    page.set_viewport_size(NARROW)
    row = page.locator("#coverage tbody tr").first
    row.evaluate("row => scrollBy(0, row.getBoundingClientRect().top)")
    expect(row.get_by_role("rowheader")).to_be_in_viewport(ratio=0.9)
    expect(row.locator(".days > *").last).to_be_in_viewport(ratio=0.9)
    with page.expect_download() as download:
        follow("Download CSV")
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["target"]: (row["planned"], row["complete"]) for row in rows} == dict.fromkeys(
        [SHOP, LEGAL, *PARKED], ("3", "3")
    )
    assert sum(column[:4].isdigit() for column in rows[0]) == 31
