"""From Shodan's answers to a host's ports, and to the changes that tell of new ones."""

import pytest

from runs.inventory import replay, slices
from runs.inventory.models import Asset, Change
from schedules.alerts.choosing import topic_of, topics
from schedules.request import AlertChoice
from tests.support.checked import checked, listing
from tests.support.visits import visit

pytestmark = pytest.mark.django_db(databases="__all__")

ONE, TWO = "192.0.2.1", "192.0.2.2"
WWW = "www.example.com"


@pytest.fixture(autouse=True, params=[False, True], ids=["whole", "sliced"])
def _sliced(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(slices, "SIZE", 1)


def asked(ports, status="completed", addresses=(ONE,), name="www", **more):
    checked(dns={name: {"a": list(addresses)}}, shodan=listing(ports, status), **more)


def changes():
    rows = Change.objects.filter(kind="changed").order_by("position")
    return [(each.value, each.old["fields"]["Ports"], each.new["fields"]["Ports"]) for each in rows]


@pytest.mark.parametrize(("name", "host"), [("www", WWW), ("@", "example.com")])
def test_a_new_port_is_one_change_and_the_first_answer_and_a_closed_port_are_none(name, host):
    checked(dns={name: {"a": [ONE]}})
    for ports in ([80, 443], [80, 443], [80, 443, 3389], [443, 3389]):
        asked({ONE: ports}, name=name)
    assert changes() == [(host, "80/tcp, 443/tcp", "80/tcp, 443/tcp, 3389/tcp")]
    assert Change.objects.get().reason == "Shodan newly lists the open port 3389/tcp"
    assert not Asset.objects.filter(type="shodan-host").exists()


def test_the_first_port_of_a_host_that_shodan_did_not_know_is_a_change():
    asked({})
    asked({ONE: [22]})
    assert changes() == [(WWW, "none", "22/tcp")]


@pytest.mark.parametrize(("missing_since", "is_told"), [(29, False), (31, True)])
def test_a_port_that_comes_back_is_told_only_after_thirty_days(missing_since, is_told):
    asked({ONE: [22, 80]}, days_ago=70)
    asked({ONE: [80]}, days_ago=missing_since)
    asked({ONE: [22, 80]})
    assert len(changes()) == is_told


def test_an_answer_that_lacks_an_address_of_the_host_settles_nothing():
    both = (ONE, TWO, "10.0.0.1")
    asked({}, "failed", both)
    asked({ONE: [80]}, "partial", both)
    asked({ONE: [80], TWO: [22]}, addresses=both)
    assert changes() == []
    asked({ONE: [80, 443], TWO: [22]}, "partial", both)
    assert changes() == [(WWW, "22/tcp, 80/tcp", "22/tcp, 80/tcp, 443/tcp")]


def test_the_same_ports_at_another_address_are_no_change():
    asked({ONE: [80]})
    asked({TWO: [80]}, addresses=[TWO])
    assert changes() == []


def test_an_address_without_a_name_is_changed_itself_and_told_by_default():
    for ports in ([80], [22, 80]):
        checked(crtsh=[("ip", ONE, None)], shodan=listing({ONE: ports}))
    assert changes() == [(ONE, "80/tcp", "22/tcp, 80/tcp")]
    assert topic_of("changed", "ip", False) in topics(AlertChoice().model_dump())


def test_a_target_that_is_an_address_is_changed_once():
    for ports in ([80], [22, 80]):
        checked(ONE, crtsh=[("ip", ONE, None)], shodan=listing({ONE: ports}))
    assert changes() == [(ONE, "80/tcp", "22/tcp, 80/tcp")]


def test_a_rebuild_from_a_checkpoint_comes_to_the_same():
    for ports in ([22, 80], [80], [22, 80, 443]):
        asked({ONE: ports})
    before = changes(), Asset.objects.get(value=WWW).shodan
    replay.write_checkpoint("example.com", 2)
    Asset.objects.all().delete()
    replay.rebuild("example.com")
    assert (changes(), Asset.objects.get(value=WWW).shodan) == before


def test_the_pages_and_the_api_show_a_hosts_ports_network_and_organisation(viewer, api):
    checked(dns={"@": {"a": [ONE]}, "www": {"a": [ONE, TWO]}}, shodan=listing({ONE: [22, 443]}))
    known, unknown = [ONE, "AS64500", "Larkfield", "22/tcp, 443/tcp"], [TWO, "", "", "Shodan lists none."]
    assets = visit(viewer, "/assets/")
    host = assets.follow(WWW)
    assert host.rows("#ports") == [known, unknown]
    assert host.follow("example.com").rows("#ports") == [known]
    assert visit(viewer, "/assets/", {"type": "ip"}).follow(ONE).rows("#ports") == [known]
    (asset,) = api.get("/assets?type=hostname").json()
    assert asset["shodan"]["hosts"][0]["ports"] == ["22/tcp", "443/tcp"]


def test_an_action_that_repeats_an_old_value_does_not_make_it_new():
    checked(shodan=listing({}), vhost="")
    old = [("ip", ONE, None), ("hostname", "old.example.com", None)]
    checked(rapiddns=old, shodan=old[:1], vhost="old given")
    assert list(Change.objects.values_list("kind", "value")) == [("new", "given.example.com")]
