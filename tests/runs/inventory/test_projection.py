from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from runs.engine.messages import Job
from runs.inventory import counts, history, projection, replay, slices
from runs.inventory.inputs import INPUTS
from runs.inventory.models import Asset, Change
from runs.operations import cancel_run
from tests.support.dns import REFUSED, DnsServer
from tests.support.evidence import Gave, recorded
from tests.support.providers import Answer
from tests.support.site import Site
from tests.support.work import ALICE, finished_run, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")

BATCH = str(uuid4())


def changes():
    return [f"{change.kind} {change.value}" for change in Change.objects.order_by("id")]


def states(**conditions):
    return dict(Asset.objects.filter(**conditions).values_list("value", "state"))


def hosts(count):
    return [f"host{number}.example.com" for number in range(count)]


@pytest.mark.parametrize("nothing", ["[]", "null"])
def test_two_empty_answers_between_whole_ones_are_doubted_and_no_change(providers, viewer, nothing):
    providers.hosts("crtsh", "example.com", hosts(40))
    finished_run()
    providers.script("crtsh", Answer(body=nothing))
    assert [finished_run().evidence_status for _ in range(2)] == ["complete"] * 2
    assert "The answer of crtsh is in doubt" in viewer.get("/targets/example.com/").text
    providers.script("crtsh", Answer())
    finished_run()
    assert "in doubt" not in viewer.get("/targets/example.com/").text
    assert (changes(), states()) == ([], dict.fromkeys(hosts(40), "present"))


def test_the_first_hostname_after_a_week_of_empty_answers_is_new(providers):
    for days_ago in range(7, 0, -1):
        recorded(crtsh="", days_ago=days_ago)
    providers.hosts("crtsh", "example.com", ["login.example.com"])
    finished_run()
    assert changes() == ["new login.example.com"]


@pytest.mark.parametrize(("count", "limits"), [(500, (100, 300, 1000)), (600, (500, 5000))])
def test_reading_further_finds_values_late_and_nothing_new(providers, count, limits):
    providers.page_size = 100
    providers.hosts("certspotter", "example.com", hosts(count))
    for limit in (*limits, limits[-1]):
        finished_run(sources=["certspotter"], limit=limit)
    assert list(Change.objects.values_list("kind", flat=True)) == ["late"] * (count - limits[0])


def test_a_value_that_its_provider_dates_after_the_first_run_is_new():
    recorded(crtsh=Gave("www", "partial"), days_ago=9)
    run = recorded(crtsh=Gave("www old shop", "partial"), signal=False)
    for label, days in (("old", 400), ("shop", 2)):
        run.findings.filter(value__startswith=label).update(dated=timezone.now() - timedelta(days=days))
    projection.catch_up()
    assert changes() == ["new shop.example.com", "late old.example.com"]


def resolving_run(dns, **options):
    authorization = {"activity": "P1", "targets": ["example.com"]}
    return finished_run(dns_resolve=True, dns_resolvers=[dns.address], authorization=authorization, **options)


def test_a_resolver_that_is_down_on_the_first_day_makes_no_address_new(providers):
    providers.hosts("crtsh", "example.com", ["www.example.com"])
    with DnsServer({"*": REFUSED}) as dns:
        resolving_run(dns)
        dns.zone = {"www.example.com": "A 192.0.2.1", "example.com": "A 192.0.2.2"}
        resolving_run(dns)
    assert (changes(), set(states(type="ip"))) == ([], {"192.0.2.1", "192.0.2.2"})


def test_a_deleted_name_goes_in_a_zone_that_never_says_nxdomain(providers):
    providers.hosts("crtsh", "example.com", ["www.example.com", "old.example.com"])
    zone = {"*.example.com": [], "www.example.com": "A 192.0.2.1", "old.example.com": "A 192.0.2.1"}
    with DnsServer(zone) as dns:
        resolving_run(dns)
        del dns.zone["old.example.com"]
        assert [resolving_run(dns).resolutions.get(name="old.example.com").status for _ in range(2)] == ["no-data"] * 2
    assert changes() == ["gone old.example.com"]


def test_dns_resolve_is_not_given_a_long_gone_name_every_day():
    recorded(crtsh="www old older")
    now, day = int(timezone.now().timestamp()), 86400
    for label, checked in (("old", now - day), ("older", now - 30 * day)):
        dns = {"at": checked, "status": "nxdomain", "gone_at": now - 300 * day}
        Asset.objects.filter(value=f"{label}.example.com").update(state="gone", dns=dns)
    job = Job(run_id="", target="example.com", config=None)
    assert INPUTS["known_hostnames"](job) == ["older.example.com", "www.example.com"]


def test_a_quota_sentence_or_an_error_page_stores_nothing_and_makes_nothing_gone(providers):
    finished_run(sources=["hackertarget"])
    before = states()
    for body, status in [("<html>See help.example.com</html>", "failed")] * 2 + [
        ("API count exceeded", "rate-limited")
    ]:
        providers.script("hackertarget", Answer(body=body))
        assert finished_run(sources=["hackertarget"]).executions.get().status == status
    assert (states(), changes()) == (before, [])
    assert before["www.example.com"] == "present"


def test_dns_resolve_checks_the_names_that_the_sources_have_dropped(providers):
    zone = {"www.example.com": "A 192.0.2.1", "old.example.com": "A 192.0.2.2"}
    with DnsServer(zone) as dns:

        def run(*labels):
            providers.hosts("crtsh", "example.com", [f"{label}.example.com" for label in labels])
            resolving_run(dns)

        run("www", "old")
        run("www")
        run("www")
        assert changes() == []
        assert Asset.objects.get(value="old.example.com").dns["addresses"] == ["192.0.2.2"]
        del dns.zone["old.example.com"]
        run("www")
        run("www")
    assert changes() == ["gone 192.0.2.2", "gone old.example.com"]


def test_a_broken_selector_and_an_edited_recipe_announce_nothing(configure):
    configure(HARVESTVIEW_ALLOW_NETWORKS="127.0.0.0/8", HARVESTVIEW_SITE_RATE="unlimited")
    with Site() as site:

        def run(css_class="offices", phone="1", **more_fields):
            site.pages["/"] = f'<ul class="{css_class}"><li><h3>Bern</h3><p>{phone}</p></li></ul>'
            fields = {"city": {"css": "h3"}, "phone": {"css": "p"}} | more_fields
            url = f"http://127.0.0.1:{site.port}/"
            recipe = {"name": "offices", "url": url, "item": "ul.offices li", "key": "city", "fields": fields}
            authorization = {"activity": "P2", "targets": ["127.0.0.1"]}
            return finished_run("127.0.0.1", sources=[], pages=[recipe], authorization=authorization).executions.get()

        run()
        assert [run("branches").stop_reason for _ in range(3)] == ["selector-missing"] * 3
        run(town={"css": "h3"})
        assert (states(), changes()) == ({"offices: Bern": "present"}, [])
        run(phone="2", town={"css": "h3"})
    assert changes() == ["changed offices: Bern"]


def test_trial_runs_and_runs_that_never_started_stay_out():
    recorded(crtsh="www", run={"trial": True})
    cancel_run(queued_run().id, ALICE)
    projection.catch_up()
    assert states() == {}


def test_a_run_that_asks_only_some_sources_says_nothing_for_the_others():
    recorded(crtsh="www", rapiddns="www old")
    for _ in range(3):
        recorded(crtsh="www")
        recorded(rapiddns=Gave("www", "partial", "result-limit"))
        recorded(rapiddns="", options={"no_hosts": True})
    assert changes() == []


def test_catching_up_takes_in_what_a_crash_left_in_order_and_once(monkeypatch):
    monkeypatch.setattr(projection, "_RUNS_A_TRANSACTION", 2)
    last = recorded(crtsh="www", days_ago=1, signal=False, run={"batch": BATCH})
    recorded(crtsh="www old", days_ago=3, signal=False)
    recorded(crtsh="www", days_ago=2, signal=False)
    assert not projection.batch_is_projected(BATCH)
    assert projection.not_yet_projected([last.id]) == {last.id}

    projection.catch_up()
    assert projection.batch_is_projected(BATCH)
    assert projection.not_yet_projected([last.id]) == set()
    with CaptureQueriesContext(connections["runs"]) as idle:
        projection.catch_up()
    assert len(idle) == 1
    assert list(Change.objects.values_list("kind", "run_id", "batch", "at")) == [
        ("gone", last.id, BATCH, last.completed_at)
    ]


def test_a_worker_that_is_overtaken_writes_nothing_twice():
    recorded(crtsh="www")
    recorded(crtsh="www shop", signal=False)
    observe = history.observe

    def observe_while_another_machine_projects(run):
        monkeypatch.undo()
        assert projection.project("example.com") == 1
        return observe(run)

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(history, "observe", observe_while_another_machine_projects)
        assert projection.project("example.com") == 0
    assert changes() == ["new shop.example.com"]


def test_one_targets_fault_does_not_hold_up_the_others(monkeypatch):
    broken = recorded("a.example", crtsh="www", signal=False)
    recorded("b.example", crtsh="www", signal=False)
    observe = history.observe
    monkeypatch.setattr(history, "observe", lambda run: 1 / 0 if run.id == broken.id else observe(run))
    projection.catch_up()
    assert states() == {"www.b.example": "present"}
    assert [(run.id, run.inventory_error) for run in projection.set_aside_runs()] == [
        (broken.id, "ZeroDivisionError: division by zero.")
    ]


def damaged_run(**answers):
    run = recorded(**answers, signal=False, run={"batch": BATCH})
    run.findings.update(sources=7)
    projection.catch_up()
    return run


@pytest.mark.parametrize(
    "then", [projection.try_again, lambda: replay.rebuild("example.com"), lambda: recorded(crtsh="www shop")]
)
def test_a_run_that_was_set_aside_is_tried_again_in_its_turn(then, viewer):
    recorded(crtsh="www")
    run = damaged_run(crtsh="www shop")
    assert projection.batch_is_projected(BATCH)
    assert "could not be taken into the inventory" in viewer.get(f"/runs/{run.id}/").text

    run.findings.update(sources=["crtsh"])
    then()
    assert list(Change.objects.values_list("kind", "run_id")) == [("new", run.id)]
    assert not projection.set_aside_runs().exists()
    assert "could not be taken" not in viewer.get(f"/runs/{run.id}/").text


def test_a_damaged_run_holds_up_no_later_one_and_is_not_told_after_it():
    recorded(crtsh="www")
    run = damaged_run(crtsh="www old")
    recorded(crtsh="www shop")
    run.findings.update(sources=["crtsh"])
    projection.try_again()
    replay.rebuild("example.com")
    assert (changes(), projection.set_aside_runs().exists()) == (["new shop.example.com"], False)


def test_the_queries_for_a_run_do_not_grow_with_history_or_assets():
    def queries(names):
        recorded(crtsh=names, signal=False)
        with CaptureQueriesContext(connections["runs"]) as captured:
            assert projection.project("example.com") == 1
        return len([query for query in captured if "SAVEPOINT" not in query["sql"]])

    recorded(crtsh="www")
    few = queries("www")
    many = " ".join(f"host{number}" for number in range(600))
    for _ in range(3):
        recorded(crtsh=many)
    assert queries(many) == few <= 10


@pytest.mark.django_db(databases="__all__", transaction=True)
def test_several_workers_at_once_take_in_each_run_once():
    def project(_):
        try:
            return projection.project("example.com")
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        for number in range(4):
            recorded(crtsh=f"host{number}", signal=False)
            assert sum(pool.map(project, range(4))) == 1
    assert sorted(changes()) == [
        *(f"gone host{number}.example.com" for number in (0, 1)),
        *(f"new host{number}.example.com" for number in (1, 2, 3)),
    ]


def test_counts_by_run_batch_and_day():
    first = recorded(crtsh="a b", days_ago=40)
    recorded(crtsh="a c", days_ago=31)
    last = recorded(crtsh="a c d e", days_ago=2, run={"batch": BATCH})
    recorded("other.example", crtsh="a", days_ago=3)
    recorded("other.example", crtsh="a b", days_ago=2, run={"batch": BATCH})

    assert counts.of_runs([first.id, last.id]) == {first.id: (0, 0, 0, 0), last.id: (2, 0, 1, 0)}
    assert counts.of_batches([BATCH, "c"]) == {BATCH: (3, 0, 1, 0), "c": (0, 0, 0, 0)}
    for zone in ("UTC", "Asia/Kathmandu", "Pacific/Kiritimati"):
        with timezone.override(zone):
            days = counts.per_day()
            assert list(days)[::29] == [timezone.localdate() - timedelta(days=29), timezone.localdate()]
            assert {day: n.total for day, n in days.items() if n.total} == {timezone.localdate(last.completed_at): 4}


def test_an_imported_file_reaches_the_inventory_and_announces_nothing(api):
    exported = recorded(crtsh="www old", days_ago=400, signal=False)
    file = b"".join(api.get(f"/runs/{exported.id}/export").streaming_content)
    ended = exported.completed_at
    exported.delete()
    recorded(crtsh="www")

    assert api.post("/runs/import?filename=old.jsonl", file, "application/x-ndjson").status_code == 201
    assert (states(), changes()) == ({"www.example.com": "present", "old.example.com": "unconfirmed"}, [])
    assert {asset.first_seen for asset in Asset.objects.all()} == {ended}


@pytest.mark.parametrize("slice_size", [2, slices.SIZE])
def test_imported_values_are_respelled_and_kept_in_scope(monkeypatch, slice_size):
    monkeypatch.setattr(slices, "SIZE", slice_size)
    recorded(crtsh="www zoo")
    names = "WWW.Example.com. *.zoo.example.com Bücher.example.com api.example.com API.example.com"
    refused = "example.com vendor.test not_a..name.example.com eve@vendor.test"
    others = [("ip", "2001:DB8:0::1", None), ("vhost", "Anything", None)]
    run = recorded(otx=f"{names} {refused} Amy@Example.com", shodan=others, days_ago=9, run={"origin": "imported"})
    hostnames = {f"{label}.example.com" for label in ("www", "zoo", "xn--bcher-kva", "api")}
    assert set(states()) == hostnames | {"amy@example.com", "2001:db8::1", "Anything"}
    assert Asset.objects.get(value="www.example.com").first_seen == run.completed_at
    assert (run.findings.count(), changes()) == (12, [])
