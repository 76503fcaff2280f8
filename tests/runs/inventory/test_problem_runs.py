"""Problems from real runs, against DNS, TLS and RDAP on loopback."""

from datetime import timedelta

import pytest
import trustme
from django.utils import timezone

from harvestview.lib.audit import SYSTEM
from runs.engine.messages import Job
from runs.exchange.zones.importing import replace_zone
from runs.inventory import replay
from runs.inventory.inputs import INPUTS
from runs.inventory.models import Asset, Change, Problem, Target
from runs.models import RegistryAnswer
from tests.support.certificates import serving
from tests.support.checked import checked, open_problems
from tests.support.dns import SERVFAIL, DnsServer
from tests.support.providers import Answer
from tests.support.raw_site import closed_port
from tests.support.site import Reply, Site
from tests.support.work import finished_run

pytestmark = pytest.mark.django_db(databases="__all__")

APEX = ["A 192.0.2.1", 'TXT "v=spf1 -all"']


@pytest.fixture
def server():
    with DnsServer({"example.com": APEX, "other.test": "A 192.0.2.2"}) as server:
        yield server


@pytest.fixture
def run(server, providers):
    def run(listed="", **options):
        providers.hosts("crtsh", "example.com", [f"{label}.example.com" for label in listed.split()])
        authorization = {"activity": "P2", "targets": ["example.com"]}
        options = options or {"dns_resolve": True}
        return finished_run(dns_resolvers=[server.address], authorization=authorization, **options)

    return run


def test_what_dns_shows_opens_on_the_first_day_and_resolves_though_no_source_lists_it(server, run):
    sound = dict(server.zone)
    server.zone |= {
        "example.com": ["A 192.0.2.1", "NS ns.other.test", "MX 10 mx.other.test"],
        "old.example.com": "CNAME old.other.test",
        "shop.example.com": "CNAME shop.azurewebsites.net",
        "blog.example.com": "CNAME blog.lapsed.test",
        "db.example.com": "A 10.1.2.3",
        "lame.example.com": SERVFAIL,
        "*.review.example.com": "CNAME review.other.test",
    }
    run("old shop blog db lame a.review b.review c.d.review e.f.g.review")
    first_day = [
        "dangling-cname *.review.example.com",
        "dangling-cname old.example.com",
        "dangling-mx example.com",
        "dangling-ns example.com",
        "mail-spoofable example.com",
        "private-address db.example.com",
        "takeover blog.example.com",
        "takeover shop.example.com",
    ]
    assert (open_problems(), Change.objects.count()) == (first_day, 0)
    run()
    assert open_problems() == sorted([*first_day, "dns-error lame.example.com"])
    server.zone = sound
    run()
    assert open_problems() == []
    assert not Asset.objects.filter(value__startswith="*").exists()


def test_a_zone_leads_to_a_dangling_name_that_no_provider_knows(server, run):
    server.zone |= {"old.example.com": "CNAME old.other.test", "stray.example.com": "A 192.0.2.7"}
    run("stray")
    assert open_problems() == []
    replace_zone("example.com", b"old CNAME old.other.test.", "db", SYSTEM)
    run("stray")
    assert open_problems() == ["dangling-cname old.example.com"]
    assert Asset.objects.get(liveness="live", in_zone=False).value == "stray.example.com"


def test_a_domain_that_goes_down_is_one_problem_and_a_broken_resolver_is_none(server, run):
    server.zone["old.example.com"] = "CNAME old.other.test"
    run("old")
    sound, server.zone, server.answers_control = server.zone, {}, False
    run("old")
    assert open_problems() == ["dangling-cname old.example.com"]
    server.answers_control = True
    run("old")
    assert open_problems() == ["dangling-cname old.example.com", "domain-down example.com"]
    server.zone = sound
    run("old")
    assert open_problems() == ["dangling-cname old.example.com"]


def test_a_rebuild_allows_the_networks_that_each_run_did(server, run, configure):
    server.zone["db.example.com"] = "A 10.1.2.3"
    run("db")
    configure(HARVESTVIEW_ALLOW_NETWORKS="10.0.0.0/8")
    run("db")
    resolved = Problem.objects.values().get(resolved_at__isnull=False)
    configure(HARVESTVIEW_ALLOW_NETWORKS="192.168.0.0/16")
    Problem.objects.all().delete()
    replay.rebuild("example.com")
    assert Problem.objects.values().get() == resolved


def test_a_gone_name_does_not_rest_while_it_has_a_problem():
    def due():
        return INPUTS["known_hostnames"](Job(run_id="", target="example.com", config=None))

    for days_ago, status in ((200, "resolved"), (190, "nxdomain"), (180, "nxdomain"), (3, "nxdomain"), (2, "error")):
        checked(dns={"@": {"a": ["192.0.2.1"]}, "old": {"status": status}}, days_ago=days_ago)
    assert due() == []
    checked(dns={"@": {"a": ["192.0.2.1"]}, "old": {"status": "error"}})
    assert (open_problems(), due()) == (["dns-error old.example.com"], ["old.example.com"])


def test_certificates_and_sites_are_followed_without_dns_resolve(server, run, configure, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(bundle := tmp_path / "authority.pem")
    server.zone = dict.fromkeys(("example.com", "www.example.com", "old.example.com"), "A 127.0.0.1")

    def visit(status, days_left):
        tls = serving(authority, "example.com", "www.example.com", days_left=days_left, days_old=80)
        with Site({"/": Reply("", status)}, tls=tls) as https, closed_port() as http:
            configure(HARVESTVIEW_WEB_PORTS=f"{https.port},{http.port}")
            run("www old", web=True)

    configure(HARVESTVIEW_ALLOW_NETWORKS="127.0.0.1", REQUESTS_CA_BUNDLE=str(bundle))
    visit(403, days_left=5)
    expiring = [f"certificate-expiring {name}example.com" for name in ("", "old.", "www.")]
    assert open_problems() == [*expiring, "certificate-invalid old.example.com"]
    del server.zone["old.example.com"]
    visit(200, days_left=80)
    assert open_problems() == []
    changes = Change.objects.values_list("kind", "value", "new__fields__Site")
    assert sorted(changes) == [("changed", f"{name}example.com", "HTTPS 200") for name in ("", "www.")]
    assert set(Asset.objects.values_list("type", flat=True)) == {"hostname"}
    assert Target.objects.get().web["status"] == Asset.objects.get(value="www.example.com").web["status"] == 200


def test_a_registration_expires_is_held_and_is_restored_elsewhere(providers, run):
    def ask():
        RegistryAnswer.objects.all().delete()
        run(registration=True)
        return open_problems()

    providers.registry.register("example.com", expires_at=timezone.now() + timedelta(days=10))
    assert ask() == ["registration-expiring example.com"]
    providers.registry.forget("example.com")
    assert ask() == ["registration-hold example.com"]
    providers.registry.register("example.com", registrar="Other Registrar")
    providers.script("rdap", Answer(403))
    assert (ask(), Change.objects.count()) == (["registration-hold example.com"], 0)
    providers.script("rdap", Answer())
    assert ask() == []
    assert (
        Change.objects.get().reason == "the registrar of example.com changed from Example Registrar to Other Registrar"
    )
