"""Pages as sites really serve them: tables, feeds, cookies, refreshes, session IDs and hidden addresses."""

from itertools import count

import pytest

from runs.engine.crawl.volatile import without_session
from tests.support.engine import TARGET, run_job
from tests.support.pages import LOOPBACK, cities, crawl, ending, needs_chromium, offices, recipe
from tests.support.site import Reply, redirect, refresh, scrambled

COMPLETED = ("completed", None, None)
ROWS = "<tr><td>Bern</td></tr><!-- and --><tr><td>Oslo</td></tr>"
CELL = {"city": {"css": "td"}}
ANNA = f"anna@{TARGET}"
RSS = """<?xml version="1.0"?>
<rss xmlns:dc="urn:dc" xmlns:media="urn:media"><channel><title>News</title><item>
  <media:title>Picture</media:title><title><![CDATA[Bern & <Oslo>]]></title>
  <link>https://larkfield.example/?a=1&b=2</link><pubDate>Mon,&nbsp;4 May</pubDate>
  <guid isPermaLink="false" dc:kind="post">7</guid><dc:creator>Zoë</dc:creator>
</item></channel></rss>"""
RSS_FIELDS = {
    "city": ({"xpath": "title"}, "Bern & <Oslo>"),
    "link": ({"css": "link"}, "https://larkfield.example/?a=1&b=2"),
    "date": ({"xpath": "./pubDate"}, "Mon, 4 May"),
    "date by css": ({"css": "pubDate"}, "Mon, 4 May"),
    "date in lower case": ({"xpath": "pubdate"}, "Mon, 4 May"),
    "date by name": ({"xpath": "*[local-name()='pubDate' and contains(., 'May')]"}, "Mon, 4 May"),
    "permanent": ({"css": "guid", "attribute": "isPermaLink"}, "false"),
    "kind": ({"css": "guid", "attribute": "dc:kind"}, "post"),
    "author": ({"xpath": "*[name()='dc:creator']"}, "Zoë"),
}
FEED = {"item": "//item", "fields": {name: field for name, (field, _) in RSS_FIELDS.items()}}
FEED_VALUES = {name: value for name, (_, value) in RSS_FIELDS.items()}


def fields_of(run, name="offices"):
    return [finding.details["fields"] for finding in run.findings if finding.value.startswith(f"{name}: ")]


def wants_cookie(request):
    if "seen=1" in request.headers.get("Cookie", ""):
        return offices("Bern")
    return Reply(status=302, headers={"Location": request.path, "Set-Cookie": "seen=1"})


@pytest.mark.parametrize("item", ["#o > tbody > tr", "#o > tr", "#o tr", "/html/body/table/tbody/tr", "//table/tr"])
def test_rows_are_found_with_or_without_the_tbody_that_a_browser_adds(site, item):
    site.pages["/"] = f'<table id="o">{ROWS}</table>'
    run = crawl(site, item=item, fields=CELL)
    assert (cities(run), ending(run)) == (["Bern", "Oslo"], COMPLETED)


@pytest.mark.parametrize(
    "tables",
    [
        f"<table><thead><tr><td>City</thead>{ROWS}</table>",
        f"<table><form>{ROWS}</form></table>",
        "<table><tbody><tr><td>Bern</table><table><td>Oslo</table>",
    ],
)
def test_a_table_has_the_bodies_that_it_has_in_a_browser(site, tables):
    site.pages["/"] = tables
    assert cities(crawl(site, item="table > tbody > tr", fields=CELL)) == ["Bern", "Oslo"]


def test_item_and_follow_need_not_agree_about_tbody(site):
    site.pages["/"] = f"<table id=o>{ROWS}</table><table id=p><tr><td><a href=/2>2</a></table>"
    site.pages["/2"] = "<table id=o><tr><td>Riga</table>"
    assert cities(crawl(site, item="#o > tbody > tr", follow="#p > tr a", fields=CELL)) == ["Bern", "Oslo", "Riga"]


def test_rows_that_lost_their_field_do_not_pass_for_an_empty_table(site):
    site.pages["/"] = f"<table>{ROWS}</table>"
    assert ending(crawl(site, item="tbody > tr", allow_empty=True))[1] == "selector-missing"


@pytest.mark.parametrize(
    "moved",
    [
        refresh("0; url=/new") + offices("Stale"),
        "<META HTTP-EQUIV=Refresh CONTENT=\"5;URL='new'\">We have moved.",
        f"<noscript>{refresh('0,/new')}</noscript>",
        Reply(headers={"Refresh": "0; url=/new"}),
    ],
    ids=range(4),
)
def test_a_refresh_is_followed_as_a_redirect_is(site, moved):
    site.pages = {"/": moved, "/new": offices("Bern")}
    run = crawl(site, max_pages=1, max_depth=0)
    assert (cities(run), ending(run)) == (["Bern"], COMPLETED)


@pytest.mark.parametrize(
    "page",
    [
        refresh("30") + offices(),
        refresh("1800; url=/logout") + offices(),
        refresh("10; url=/next-slide") + offices("Bern"),
        f"<noscript>{refresh('0; url=/no-script')}</noscript>" + offices("Bern"),
        f"<!-- {refresh('0; url=/old')} -->" + offices(),
    ],
    ids=range(5),
)
def test_a_refresh_that_is_no_move_is_not_followed(site, page):
    site.pages["/"] = page
    assert (ending(crawl(site, allow_empty=True))[0], site.paths) == ("completed", ["/"])


@pytest.mark.parametrize(
    ("destination", "cause"),
    [("/", "redirect-loop"), ("/staff", "robots-disallowed"), ("//other.test:{port}/", "out-of-scope")],
)
def test_a_refresh_obeys_the_rules_of_a_redirect(site, other, destination, cause):
    site.pages["/robots.txt"] = "User-agent: *\nDisallow: /staff"
    site.pages["/"] = refresh("0; url=" + destination.format(port=other.port))
    assert ending(crawl(site, allow_empty=True))[2] == cause
    assert (set(site.paths), other.connections) == ({"/"}, [])


def test_cookies_last_for_one_execution(site):
    site.pages["/"] = wants_cookie
    pages = [recipe(site.url("/", TARGET), name=name) for name in ("one", "two")]
    assert run_job(pages=pages, environment=LOOPBACK).values("record") == ["one: Bern", "two: Bern"]
    assert [request.headers["Cookie"] for request in site.requests if request.path == "/"] == [None, "seen=1"] * 2


def test_a_recipes_cookie_is_sent_beside_the_sites_and_outranks_it(site):
    site.pages = {
        "/robots.txt": Reply(headers={"Set-Cookie": "login=anonymous"}),
        "/": wants_cookie,
    }
    assert cities(crawl(site, headers={"cookie": "login=anna"})) == ["Bern"]
    assert site.requests[-1].headers.get_all("Cookie") == ["login=anna; seen=1"]


def test_a_cookie_stays_with_its_host(site, other):
    site.pages["/"] = Reply(status=302, headers={"Location": other.url("/", f"www.{TARGET}"), "Set-Cookie": "a=1"})
    other.pages["/"] = offices("Bern")
    assert cities(crawl(site)) == ["Bern"]
    assert other.requests[-1].headers["Cookie"] is None


def test_a_site_cannot_make_its_cookies_grow_without_end(site):
    numbers = count()

    def page(request):
        return Reply(offices("Bern", links=[f"/{(number := next(numbers))}"]), headers={"Set-Cookie": f"c{number}=1"})

    site.fallback = page
    crawl(site, max_pages=110, max_depth=110)
    assert site.requests[-1].headers["Cookie"].count("=") == 100


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("/a;jsessionid=9F2.node1?b=1#c", "/a?b=1#c"),
        ("/a?PHPSESSID=9f2&b=1", "/a?b=1"),
        ("/a?b=1&PHPSESSID=9f2", "/a?b=1"),
        ("/a?CFID=1&CFTOKEN=2#c", "/a#c"),
        (f"/(S({'x' * 24}))/a?sid={'0f' * 16}", "/a"),
        ("/talk?sid=12&session=keynote&xcfid=1", "/talk?sid=12&session=keynote&xcfid=1"),
    ],
)
def test_session_ids_are_dropped_from_a_link_and_nothing_else_is(url, expected):
    assert without_session(url) == expected


def test_a_page_is_asked_for_with_its_session_id_and_read_once_whatever_that_is(site):
    ids = count()

    def page(request):
        path, has_session, _ = request.path.partition(";")
        if not has_session:
            return redirect(f"{path};jsessionid={next(ids)}")
        return offices(path, links=[f"{link};jsessionid={next(ids)}" for link in ("/", "/2")])

    site.fallback = page
    site.pages["/robots.txt"] = ""
    run = crawl(site, item=None, key=None)
    assert (cities(run), ending(run)) == ([site.url(path, TARGET) for path in ("/", "/2")], COMPLETED)
    assert site.paths == ["/", "/;jsessionid=0", "/2;jsessionid=2"]


LINK = f'<a href="/cdn-cgi/l/email-protection#{scrambled(ANNA, 0x5A)}">Write</a>'
TEXT = f'<a href="/cdn-cgi/l/email-protection" data-cfemail="{scrambled(ANNA, 7)}">[email&#160;protected]</a>'


@pytest.mark.parametrize(
    ("markup", "field", "expected"),
    [
        (LINK, {"css": "a", "attribute": "href"}, f"mailto:{ANNA}"),
        (LINK, {"css": "a[href^=mailto]", "attribute": "href"}, f"mailto:{ANNA}"),
        (LINK, {"xpath": ".//a[contains(@href, 'email-protection')]/@href"}, f"mailto:{ANNA}"),
        (TEXT, {"css": "a", "attribute": "href"}, f"mailto:{ANNA}"),
        (TEXT, {"css": "a", "attribute": "data-cfemail"}, ANNA),
        (TEXT, {"xpath": "string(.)"}, ANNA),
    ],
    ids=range(6),
)
def test_an_address_that_cloudflare_hides_is_read_and_its_link_is_not_followed(site, markup, field, expected):
    site.pages["/"] = f"<p>{markup}"
    run = crawl(site, item="p", fields={"city": field})
    assert (cities(run), run.values("email"), site.paths) == ([expected], [ANNA], ["/"])


@pytest.mark.parametrize("content_type", ["application/rss+xml", "text/xml", "text/html", "text/plain"])
def test_every_field_of_a_feed_is_read_whatever_it_is_served_as(site, content_type):
    site.pages["/"] = Reply("\n" + RSS, content_type=content_type)
    assert fields_of(crawl(site, **FEED)) == [FEED_VALUES]


@pytest.mark.parametrize("namespace", ["", 'xmlns="urn:offices"'])
def test_other_xml_is_read_with_or_without_a_default_namespace(site, namespace):
    xml = f'<?xml version="1.0" encoding="latin1"?><List {namespace}><Office><meta>Zürich</meta></Office></List>'
    site.pages["/"] = Reply(xml.encode("latin1"), content_type="application/xml")
    assert cities(crawl(site, item="/List/Office", fields={"city": {"xpath": "meta"}})) == ["Zürich"]


def test_a_selector_fitted_to_a_feed_read_as_html_goes_on_working(site):
    site.pages["/"] = Reply("<rss><item><link>Bern</link></item></rss>", content_type="text/xml")
    assert cities(crawl(site, item="item", fields={"city": {"xpath": "link/following-sibling::text()"}})) == ["Bern"]


def test_html_that_is_served_as_xml_is_still_read(site):
    site.pages["/"] = Reply(offices("Bern<br>"), content_type="text/xml")
    assert cities(crawl(site)) == ["Bern"]


def test_a_feed_that_is_cut_off_is_a_failure_and_not_a_shorter_list(site):
    site.pages["/"] = Reply(RSS.replace("</channel></rss>", "<it"), content_type="application/rss+xml")
    assert ending(crawl(site, **FEED)) == ("failed", "invalid-response", "invalid-response")


def test_a_feeds_own_entities_are_left_as_text(site, tmp_path):
    (note := tmp_path / "note").write_text("Oslo")
    xml = f'<!DOCTYPE rss [<!ENTITY e SYSTEM "{note.as_uri()}">]><rss><item><h3>Bern &e;</h3></item></rss>'
    site.pages["/"] = Reply(xml, content_type="text/xml")
    assert cities(crawl(site, item="item")) == ["Bern &e;"]


@needs_chromium
def test_rendered_pages_are_read_alike(site):
    link = {"city": {"css": "a", "attribute": "href"}}
    cases = {
        "tbody": (f"<table id=o>{ROWS}</table>", {"item": "#o > tbody > tr", "fields": CELL, "wait_for": "td"}),
        "no-tbody": (f"<table id=o>{ROWS}</table>", {"item": "#o > tr", "fields": CELL, "wait_for": "td"}),
        "at-once": (refresh("0; url=/new"), {"allow_empty": True}),
        "later": (refresh("30; url=/new"), {"allow_empty": True}),
        "cookie": (wants_cookie, {"wait_for": "li"}),
        "session": ('<p><a href="/a;jsessionid=1">', {"item": "p", "fields": link, "wait_for": "p"}),
        "address": (f"<p>{LINK}", {"item": "p", "fields": link, "wait_for": "p"}),
        "rss": (Reply(RSS, content_type="application/rss+xml"), FEED),
        "xml": (Reply(RSS.replace("&b", "&amp;b").replace("&nbsp;", " "), content_type="text/xml"), FEED),
        "latin": (
            Reply(RSS.replace('"1.0"', '"1.0" encoding="latin1"').encode("latin1"), content_type="application/xml"),
            FEED,
        ),
    }
    site.pages = {f"/{name}": page for name, (page, _) in cases.items()} | {"/new": offices("Bern")}
    pages = [recipe(site.url(f"/{name}", TARGET), name=name, render=True, **more) for name, (_, more) in cases.items()]
    run = run_job(pages=pages, environment=LOOPBACK)
    assert {name: fields_of(run, name) for name in cases} == {
        **{name: [{"city": "Bern"}, {"city": "Oslo"}] for name in ["tbody", "no-tbody"]},
        **{name: [{"city": "Bern"}] for name in ["at-once", "later", "cookie"]},
        "session": [{"city": site.url("/a", TARGET)}],
        "address": [{"city": f"mailto:{ANNA}"}],
        **{name: [FEED_VALUES] for name in ["rss", "xml", "latin"]},
    }
