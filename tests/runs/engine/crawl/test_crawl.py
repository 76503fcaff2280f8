import gzip
import ssl
import threading

import pytest
import trustme

from runs.engine.messages import Finding, PageCaptured, Permit, PermitRequest, Rate, RequestReport
from tests.support.engine import TARGET
from tests.support.pages import ACTION, LOOPBACK, carried, cities, crawl, ending, failures, offices
from tests.support.site import Reply, Site, redirect

COMPLETED = ("completed", None, None)


def test_each_item_is_a_record_and_each_step_an_event(site):
    site.pages["/"] = offices("Bern")
    run = crawl(site)
    url = site.url("/", TARGET)
    assert run.findings == [Finding("record", "offices: Bern", {"url": url, "fields": {"city": "Bern"}})]
    assert [(event.type, event.data["recipe"], event.data["url"]) for event in run.events] == [
        ("page.fetched", "offices", url),
        ("page.extracted", "offices", url),
    ]
    assert run.of(PageCaptured) == [PageCaptured("offices", url, offices("Bern"), True)]
    assert ending(run) == COMPLETED


def test_an_ip_address_can_be_the_target(site):
    site.pages = {"/": offices("Bern", links=["/2"]), "/2": offices("Oslo")}
    assert cities(crawl(site, job={"target": "127.0.0.1"})) == ["Bern", "Oslo"]


def test_names_and_addresses_of_the_target_on_a_page_are_findings(site):
    site.pages["/"] = offices("Bern") + (
        f'<img src="//CDN.{TARGET}/a.png"> <b>anna&#64;&#108;arkfield.example</b> bo@other.test x.other.test'
    )
    run = crawl(site)
    assert (run.values("hostname"), run.values("email")) == ([f"cdn.{TARGET}"], [f"anna@{TARGET}"])


def test_pages_are_read_shallowest_first_and_once_each(site):
    site.pages = {
        "/": offices("0", links=["/a", "/b", "/a#top", "/x/../%61", "mailto:a@other.test"]),
        "/a": offices("1", links=["/deep", "/"]),
        "/b": offices("2", links=["/a"]),
        "/deep": offices("3"),
    }
    run = crawl(site)
    assert [finding.details["fields"]["city"] for finding in run.findings] == ["0", "1", "2", "3"]
    assert sorted(site.paths) == ["/", "/a", "/b", "/deep"]
    assert ending(run) == COMPLETED


def test_several_requests_are_in_flight_at_once(site):
    together = threading.Barrier(3, timeout=20)
    site.pages["/"] = offices("Bern", links=["/a", "/b", "/c"])
    site.pages |= dict.fromkeys(["/a", "/b", "/c"], lambda request: offices(together.wait()))
    assert cities(crawl(site)) == ["0", "1", "2", "Bern"]


@pytest.mark.parametrize(("limits", "pages"), [({"max_pages": 20, "max_depth": 99}, 20), ({"max_depth": 3}, 4)])
def test_an_endless_site_is_cut_off_at_the_limit(site, limits, pages):
    site.pages["/"] = lambda request: offices("Bern", links=[f"/?{'a' * len(request.path)}"])
    assert ending(crawl(site, **limits)) == ("partial", "page-limit", "page-limit")
    assert len(site.paths) == pages


def test_a_site_that_just_fits_the_limit_is_complete(site):
    site.pages = {"/": offices("Bern", links=["/2"]), "/2": offices("Oslo", links=["/"])}
    assert ending(crawl(site, max_pages=2, max_depth=1)) == COMPLETED


def test_a_page_reached_by_two_routes_is_read_once(site):
    site.pages = {
        "/": offices("Bern", links=["/old", "/new"]),
        "/old": redirect("/new"),
        "/new": offices("Oslo"),
    }
    run = crawl(site)
    assert [event.type for event in run.events].count("page.extracted") == 2
    assert ending(run) == COMPLETED


def test_a_selector_that_stops_matching_fails_and_keeps_the_page(site):
    site.pages["/"] = offices("Bern").replace("offices", "branches")
    run = crawl(site)
    assert ending(run) == ("failed", "selector-missing", "selector-missing")
    assert "'ul.offices li'" in run.finished[ACTION].detail
    assert [(capture.html, capture.worked) for capture in run.of(PageCaptured)] == [(site.pages["/"], False)]


def test_a_mistake_in_an_xpath_that_only_a_real_page_reaches_is_named(site):
    site.pages["/"] = offices("Bern")
    assert ending(crawl(site, item="//li[h3 and count(1)]")) == ("failed", "selector-invalid", "selector-invalid")


def test_a_kept_page_does_not_hold_a_header_that_it_echoes(site):
    site.pages["/"] = "<p>The token 0123456789 has expired, in any language"
    (capture,) = crawl(site, headers={"Authorization": "Bearer 0123456789", "Accept-Language": "an"}).of(PageCaptured)
    assert capture.html == "<p>The token ******** has expired, in any language"


def test_an_empty_list_is_complete_when_allowed(site):
    site.pages["/"] = offices()
    assert ending(crawl(site, allow_empty=True)) == ("completed", "no-results", None)


def test_two_items_with_one_key_on_a_page_are_reported(site):
    site.pages["/"] = offices("Bern", "Bern", "Oslo")
    run = crawl(site)
    assert cities(run) == ["Bern", "Oslo"]
    assert ending(run) == ("partial", "duplicate-key", "duplicate-key")


def test_an_item_may_recur_on_another_page_only_if_it_is_the_same(site):
    def page(phone):
        return offices(f"Bern</h3><p>{phone}</p><h3>", links=["/same", "/different"])

    site.pages = {"/": page(1), "/same": page(1), "/different": page(2)}
    fields = {"city": {"css": "h3"}, "phone": {"css": "p"}}
    first = crawl(site, fields=fields)
    assert failures(first) == {"/different": "duplicate-key"}
    assert failures(crawl(site, fields=fields, job=carried(first))) == {"/different": "duplicate-key"}


@pytest.mark.parametrize(
    ("reply", "reason", "cause"),
    [
        (Reply(status=404), "http-404", "http-status"),
        (Reply(status=500), "http-500", "http-status"),
        (redirect("/2"), "invalid-response", "redirect-loop"),
        (redirect("file:///contact.html"), "out-of-scope", "out-of-scope"),
        (redirect(f"http://gone.{TARGET}/"), "transport-error", "dns"),
        (offices("x" * 3000), "key-too-long", "key-too-long"),
        (
            Reply(gzip.compress(bytes(11 * 2**20), 1), headers={"Content-Encoding": "gzip"}),
            "response-limit",
            "response-limit",
        ),
    ],
    ids=range(7),
)
def test_a_page_that_fails_leaves_the_rest_partial_and_names_its_cause(site, reply, reason, cause):
    site.pages = {"/": offices("Bern", links=["/2", "/3"]), "/2": reply, "/3": offices("Oslo")}
    run = crawl(site)
    assert (cities(run), failures(run)) == (["Bern", "Oslo"], {"/2": cause})
    assert ending(run) == ("partial", reason, cause)


def test_a_linked_file_is_passed_over_but_cannot_be_the_first_page(site):
    site.pages = {
        "/": offices("Bern", links=["/a.pdf"]),
        "/a.pdf": Reply("%PDF", content_type="application/pdf"),
    }
    assert ending(crawl(site)) == COMPLETED
    assert ending(crawl(site, url=site.url("/a.pdf", TARGET))) == ("failed", "invalid-response", "not-html")


def test_an_untrusted_certificate_is_a_tls_failure():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert(TARGET).configure_cert(tls)
    with Site(tls=tls) as site:
        assert ending(crawl(site)) == ("failed", "transport-error", "tls")


def test_a_silent_site_is_a_timeout(site):
    released = threading.Event()
    site.fallback = lambda request: str(released.wait(20))
    run = crawl(site, job={"environment": LOOPBACK | {"HARVESTVIEW_REQUEST_SECONDS": "0.2"}})
    released.set()
    assert failures(run) == {"/": "timeout"}


def test_robots_txt_is_obeyed_through_redirects_too(site):
    site.pages = {
        "/robots.txt": "User-agent: *\nDisallow: /\n\nUser-agent: harvestview\nDisallow: /staff",
        "/": offices("Bern", links=["/staff", "/team"]),
        "/team": redirect("/staff/team"),
    }
    run = crawl(site)
    assert site.paths == ["/", "/team"]
    assert ending(run) == ("partial", "robots-disallowed", "robots-disallowed")


def test_nothing_is_fetched_while_robots_txt_cannot_be_had(site):
    site.pages = {"/robots.txt": Reply(status=503), "/": offices("Bern")}
    assert ending(crawl(site)) == ("failed", "http-503", "http-status")
    assert site.paths == []


@pytest.mark.parametrize(
    ("robots", "rate"),
    [("", Rate(2, 1)), ("Crawl-delay: 7", Rate(1, 7)), ("Crawl-delay: 0.1", Rate(1, 0.5))],
)
def test_the_hosts_allowance_is_drawn_on_at_the_slower_of_our_rate_and_the_crawl_delay(site, robots, rate):
    site.pages = {"/robots.txt": f"User-agent: *\n{robots}", "/": offices("Bern")}
    last = crawl(site).of(PermitRequest)[-1]
    assert (last.provider, last.rate) == (f"host:{TARGET}", rate)


def test_an_unpaced_site_needs_no_new_permit_until_it_fails(site, monkeypatch):
    monkeypatch.setattr("runs.engine.http.client._PERMIT_KEPT_SECONDS", 600)
    site.pages = {"/robots.txt": "", "/": offices("Bern", links=["/2"]), "/2": Reply(status=503)}
    run = crawl(site, job={"environment": LOOPBACK | {"HARVESTVIEW_SITE_RATE": "unlimited"}})
    steps = [getattr(message, "http_status", "permit") for message in run.of((PermitRequest, RequestReport))]
    assert steps == ["permit", 200, 200, 503, "permit", 503]


def test_a_site_that_asks_for_a_pause_ends_the_crawl(site):
    site.pages = {"/robots.txt": "", "/": offices("Bern", links=[f"/{number}" for number in range(30)])}
    site.fallback = Reply(status=429, headers={"Retry-After": "120"})
    run = crawl(site)
    assert ending(run) == ("partial", "http-429", "http-status")
    assert run.finished[ACTION].retry_after == 120
    assert len(site.paths) <= 5


def test_retries_carry_on_to_the_whole_result_without_fetching_a_finished_page_again(site):
    site.fallback = lambda request: offices(request.path, links=[f"{request.path}a"[:9], "/"])

    def only(count):
        def permits(request):
            return Permit(request.ticket, 60, "allowance") if request.ticket > count else Permit(request.ticket)

        return {"permits": permits}

    first = crawl(site, job=only(4))
    second = crawl(site, job=only(0) | carried(first))
    third = crawl(site, job=only(4) | carried(first, second))
    last = crawl(site, job=carried(first, second, third))
    assert [ending(run)[:2] for run in (first, second, third)] == [("partial", "allowance")] * 3
    assert ending(last) == COMPLETED
    assert cities(first) + cities(third) + cities(last) == site.paths == ["/" + "a" * n for n in range(9)]


def test_a_retry_fetches_only_what_failed(site):
    site.pages = {
        "/": offices("Bern", links=["/2", "/3"]),
        "/2": offices(links=["/4"]),
        "/4": offices("Riga"),
    }
    first = crawl(site)
    site.pages |= {"/2": offices("Riga"), "/3": offices("Bern")}
    site.requests.clear()
    assert ending(crawl(site, job=carried(first))) == COMPLETED
    assert sorted(site.paths) == ["/2", "/3"]


def test_a_retry_does_not_get_round_the_page_limit(site):
    site.fallback = lambda request: offices(request.path, links=[f"{request.path}a"])
    retry = crawl(site, max_pages=3, job=carried(crawl(site, max_pages=3)))
    assert (len(site.paths), ending(retry)[:2]) == (3, ("partial", "page-limit"))
