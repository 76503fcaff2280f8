from ipaddress import ip_address, ip_network

import pytest

from runs.engine.http.addresses import may_connect
from tests.support.engine import TARGET
from tests.support.pages import cities, crawl, ending, failures, offices
from tests.support.site import Reply, Site, redirect

REFUSED = ("failed", "address-refused", "address-refused")


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "0.0.0.0", "10.0.0.1", "169.254.1.1", "100.64.0.1", "192.0.0.8", "224.0.0.1"),
        *("::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff0e::1", "2001:db8::1", "2001::1", "::10.0.0.1"),
        *("::ffff:10.0.0.1", "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::"),
    ],
)
def test_an_address_that_is_not_public_is_refused(address):
    assert not may_connect(ip_address(address), [])


@pytest.mark.parametrize("address", ["11.0.0.1", "::ffff:11.0.0.1", "64:ff9b::11.0.0.1", "2a00::1"])
def test_a_public_address_passes(address):
    assert may_connect(ip_address(address), [])


def test_an_allowed_network_passes_in_its_mapped_form_too():
    allowed = [ip_network("10.1.0.0/16"), ip_network("fd00::/64")]
    addresses = ["10.1.2.3", "::ffff:10.1.2.3", "fd00::1", "10.2.0.1"]
    assert [may_connect(ip_address(address), allowed) for address in addresses] == [True, True, True, False]


def test_a_private_site_is_not_contacted_by_default(site):
    assert ending(crawl(site, job={"environment": {}})) == REFUSED
    assert site.connections == []


def test_a_first_page_outside_the_target_is_not_contacted(site):
    assert ending(crawl(site, url=site.url("/", "other.test"))) == ("failed", "out-of-scope", "out-of-scope")
    assert site.connections == []


def test_a_link_to_another_site_is_ignored_and_a_redirect_to_one_fails(site, other):
    elsewhere = other.url("/", "other.test")
    site.pages = {
        "/": offices("Bern", links=[elsewhere, "/away"]),
        "/away": redirect(elsewhere),
    }
    run = crawl(site)
    assert (cities(run), failures(run)) == (["Bern"], {"/away": "out-of-scope"})
    assert other.connections == []


def test_robots_txt_is_obeyed_on_another_host_which_gets_no_header_or_cookie(site, other):
    moved = Reply(status=301, headers={"Location": other.url("/rules", "other.test"), "Set-Cookie": "seen=1"})
    site.pages = {"/robots.txt": moved, "/": offices("Bern")}
    other.pages["/rules"] = "User-agent: *\nDisallow: /"
    assert ending(crawl(site, headers={"X-Key": "hunter2"})) == ("failed", "robots-disallowed", "robots-disallowed")
    assert site.paths == []
    assert [(r.path, r.headers["X-Key"], r.headers["Cookie"]) for r in other.requests] == [("/rules", None, None)]


def test_each_redirect_of_robots_txt_passes_the_address_check(site, other, private):
    site.pages = {"/robots.txt": redirect(other.url("/rules", "other.test")), "/": offices("Bern")}
    other.pages["/rules"] = redirect(private.url("/rules"))
    assert ending(crawl(site)) == REFUSED
    assert (other.paths, private.connections, site.paths) == (["/rules"], [], [])


def test_a_redirect_to_a_name_with_a_private_address_is_refused(site, private, resolver):
    resolver.names[f"intranet.{TARGET}"] = private
    site.pages["/"] = redirect(private.url("/", f"intranet.{TARGET}"))
    assert ending(crawl(site)) == REFUSED
    assert private.connections == []


def test_a_name_that_turns_private_after_its_first_answer_is_refused(private, resolver):
    answers = ["127.0.0.1"]
    resolver.names[TARGET] = lambda: answers.pop() if answers else private.address
    with Site({"/robots.txt": Reply(headers={"Connection": "close"})}, port=private.port) as site:
        assert ending(crawl(site)) == REFUSED
    assert private.connections == []


def test_a_recipes_headers_go_only_to_the_host_of_its_first_page(site, other):
    site.pages = {"/": offices("Bern", links=["/2"]), "/2": redirect(other.url("/", f"www.{TARGET}"))}
    other.pages["/"] = offices("Oslo")
    run = crawl(site, headers={"X-Key": "hunter2"})
    assert cities(run) == ["Bern", "Oslo"]
    assert {request.headers["X-Key"] for request in site.requests} == {"hunter2"}
    assert {request.headers["X-Key"] for request in other.requests} == {None}
    assert "hunter2" not in repr(run.messages)
