"""Liveness, sites, registrations and problems, from real runs to wherever people see them."""

import csv
from datetime import timedelta
from io import StringIO

import pytest
import trustme
from django.core.management import call_command
from django.utils import timezone

from tests.support.certificates import serving
from tests.support.dns import DnsServer
from tests.support.site import Site
from tests.support.visits import visit
from tests.support.work import finished_run

pytestmark = pytest.mark.django_db(databases="__all__")

ZONE = {
    "example.com": ["A 127.0.0.1", 'TXT "v=spf1 -all"'],
    "www.example.com": "A 127.0.0.1",
    "app.example.com": "CNAME www.example.com",
    "old.example.com": "CNAME retired.cdn.test",
    "edge.cdn.test": "A 127.0.0.1",
    "*.review.example.com": "A 127.0.0.1",
}
HOSTS = {"live": ["app", "www"], "wildcard": ["a.review"], "dangling": ["old"], "dead": ["dusty"], "unchecked": []}


def check(**options):
    return finished_run(dns_resolve=True, authorization={"activity": "P2", "targets": ["example.com"]}, **options)


def labels(names):
    return [name.removesuffix(".example.com") for name in names]


@pytest.fixture(autouse=True)
def dns(configure, providers):
    providers.hosts("crtsh", "example.com", [f"{label}.example.com" for each in HOSTS.values() for label in each])
    with DnsServer(ZONE) as server:
        configure(HARVESTVIEW_DNS_RESOLVERS=server.address, HARVESTVIEW_ALLOW_NETWORKS="127.0.0.1")
        yield server


def test_liveness_is_shown_counted_filtered_and_exported_until_it_lapses(viewer, api, harvestview, time_machine):
    check()
    for liveness, expected in HOSTS.items():
        listed = visit(viewer, "/assets/", {"liveness": liveness})
        assert listed.texts(".tabs [aria-current]") == [f"{liveness.capitalize()} {len(expected)}"]
        assert (labels(listed.texts("tbody .name")), listed.texts("tbody .badge")) == (
            expected,
            [liveness] * len(expected),
        )
        assert labels(row["value"] for row in api.get("/assets", {"liveness": liveness}).json()) == expected
    assert harvestview("assets", "--live", "--names").out == "app.example.com\nwww.example.com\n"
    [app] = api.get("/assets", {"q": "app", "liveness": "live"}).json()
    assert (app["liveness"], app["addresses"], app["cname"]) == ("live", ["127.0.0.1"], ["www.example.com"])
    rows = csv.DictReader(StringIO(harvestview("assets", "--csv").out))
    assert [row["liveness"] for row in rows] == ["wildcard", "live", "dead", "dangling", "live", ""]

    time_machine.move_to(timezone.now() + timedelta(days=91))
    assert {row["liveness"] for row in api.get("/assets?type=hostname").json()} == {"unchecked"}
    assert harvestview("assets", "--live", "--names").out == ""


def test_a_name_that_is_gone_is_listed_by_its_liveness_only_when_asked_for(api, providers, dns):
    check()
    del dns.zone["app.example.com"]
    providers.hosts("crtsh", "example.com", ["www.example.com", "dusty.example.com", "old.example.com"])
    check(), check()
    assert labels(row["value"] for row in api.get("/assets?liveness=dead").json()) == ["dusty"]
    assert labels(row["value"] for row in api.get("/assets?liveness=dead&state=gone").json()) == ["app"]


def test_an_address_has_its_hosts_a_host_its_site_and_a_target_its_registration(viewer, api, configure, providers):
    providers.registry.register("example.com", registrar="<b>Names</b> Ltd")
    with Site({"/": "<title>Tools &amp; more</title>"}, tls=serving(trustme.CA(), "www.example.com")) as site:
        configure(HARVESTVIEW_WEB_PORTS=f"{site.port},{site.port}")
        check(web=True, registration=True)
    address = visit(viewer, "/assets/", {"type": "ip"}).follow("127.0.0.1")
    assert labels(address.texts("#hosts .name")) == ["a.review", "app", "www"]
    host = address.follow("www.example.com")
    assert {"HTTPS 200", "Tools & more", "untrusted", "www.example.com"} <= set(host.texts("#site dd"))
    assert "The certificate is not valid" in host.texts("#problems")[0]
    web = api.get("/assets?q=www&liveness=live").json()[-1]["web"]
    assert (web["status"], web["title"], web["certificate"]["verdict"]) == (200, "Tools & more", "untrusted")

    target = visit(viewer, "/targets/example.com/")
    assert {"<b>Names</b> Ltd", "client transfer prohibited"} <= set(target.texts("#registration dd"))
    assert "HTTPS 200" in target.texts("#site dd")
    assert labels(target.texts("#problems .name"))[0] == "old"


def test_an_acceptance_survives_a_rebuild_and_the_history_shows_the_fix(operator, api, dns):
    check()
    page = visit(operator, "/problems/").follow("old.example.com").press("Accept", note="Next sprint")
    call_command("rebuild")
    assert "Next sprint" in visit(operator, page.path).texts("#acceptance")[0]
    dns.zone["old.example.com"] = "CNAME edge.cdn.test"
    check()
    assert visit(operator, page.path).texts("#history .badge") == ["resolved", "opened"]
    problem = api.get(page.path.rstrip("/")).json()
    assert (problem["state"], problem["note"]) == ("resolved", None)
    assert problem["history"][0]["evidence"] == "old.example.com points to edge.cdn.test."
