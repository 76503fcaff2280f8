"""An answer that takes several tries, through real runs."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from runs.inventory import projection
from runs.inventory.evidence import finished_runs, observe
from runs.models import Execution, Grant, Run
from runs.operations import retry_run
from runs.queue import holds
from runs.queue.worker import drain
from schedules import operations
from tests.support.clock import pass_time  # noqa: F401
from tests.support.dns import DnsServer
from tests.support.providers import KEY, Answer
from tests.support.work import ALICE, finished_run, make_schedule

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker")]

TARGET = "example.com"
NAMES = [f"h{number}.{TARGET}" for number in range(8)]
THROTTLED = Answer(429, headers={"Retry-After": 600})
AUTHORIZATION = {"activity": "P1", "targets": [TARGET]}


@pytest.fixture(autouse=True)
def _a_name_a_page(providers):
    providers.page_size = 1
    for source in ("shodan", "certspotter"):
        providers.hosts(source, TARGET, NAMES)


@pytest.fixture
def an_hour_later(pass_time):  # noqa: F811
    def an_hour_later():
        pass_time(3700)
        holds.release()
        return drain()

    return an_hour_later


def occur(schedule):
    occurrence = operations.run_now(schedule.id, ALICE)
    drain()
    return occurrence


def last_run():
    return Run.objects.exclude(started_at=None).latest("started_at")


def names_of(run):
    return list(run.findings.filter(type="hostname").values_list("value", flat=True))


def asked(providers, parameter):
    return [request.query.get(parameter) for request in providers.requests]


def retried(run):
    retry_run(run.id, ALICE)
    drain()
    return last_run()


def test_the_follow_up_of_a_quota_that_ends_eight_pages_after_four_asks_for_page_five(
    providers, configure, an_hour_later
):
    configure(HARVESTVIEW_SOURCE_SHODAN_KEY=KEY)
    providers.script("shodan", *[Answer()] * 4, Answer(401, {"error": "Insufficient query credits"}), Answer())
    occurrence = occur(make_schedule(run={"sources": ["shodan"]}, authorization=AUTHORIZATION))
    providers.requests.clear()
    assert an_hour_later() == 1
    assert asked(providers, "page") == ["5", "6", "7", "8"]
    assert (last_run().executions.get().status, names_of(last_run())) == ("completed", NAMES)
    assert occurrence.dispatches.get(follow_up="").evidence_status == "complete"


def test_an_answer_that_gets_further_each_time_is_not_given_up_and_keeps_its_dates(providers, configure, an_hour_later):
    configure(HARVESTVIEW_SOURCE_CERTSPOTTER_RATE="2/hour")
    occur(make_schedule(run={"sources": ["certspotter"]}))
    last_run().findings.filter(value=NAMES[0]).update(dated=(date := datetime(2020, 1, 1, tzinfo=UTC)))
    assert [an_hour_later() for _ in range(5)] == [1, 1, 1, 1, 0]
    assert asked(providers, "after") == [None, *"12345678"]
    assert (last_run().evidence_status, names_of(last_run())) == ("complete", NAMES)
    assert last_run().findings.get(value=NAMES[0]).dated == date


def test_the_next_occurrence_reads_on_where_the_follow_up_that_it_supersedes_would_have(
    providers,
    configure,
    pass_time,  # noqa: F811
    an_hour_later,
):
    configure(HARVESTVIEW_SOURCE_CERTSPOTTER_RATE="3/hour")
    occur(schedule := make_schedule(run={"sources": ["certspotter"]}))
    an_hour_later()
    pass_time(3700)
    assert occur(schedule).dispatches.get().evidence_status == "complete"
    assert names_of(last_run()) == NAMES
    pass_time(3700)
    occur(schedule)
    assert asked(providers, "after") == [None, *"12345678", None, "1", "2"]


def test_the_next_occurrence_starts_afresh_after_a_page_that_failed(providers):
    providers.script("certspotter", Answer(), Answer(403), Answer())
    occur(schedule := make_schedule(run={"sources": ["certspotter"]}))
    providers.requests.clear()
    occur(schedule)
    assert asked(providers, "after") == [None, *"12345678"]


def test_a_retry_reads_on_from_where_a_follow_up_stopped(providers, an_hour_later):
    providers.script("certspotter", Answer(), THROTTLED, Answer(), Answer(403), Answer())
    occur(make_schedule(run={"sources": ["certspotter"]}))
    first = last_run()
    an_hour_later()
    providers.requests.clear()
    assert names_of(retried(first)) == NAMES
    assert asked(providers, "after") == [*"2345678"]


def test_the_week_is_counted_from_the_first_page_and_not_from_the_last_try(providers):
    providers.script("certspotter", Answer(), Answer(403), Answer(), Answer(403), Answer())
    first = finished_run(sources=["certspotter"])
    first.executions.update(started_at=(began := timezone.now() - timedelta(days=6)))
    second = retried(first)
    assert second.executions.get().read_since == began
    second.executions.update(read_since=began - timedelta(days=1))
    providers.hosts("certspotter", TARGET, NAMES[5:])
    assert names_of(retried(second)) == NAMES[5:]


def test_a_retry_takes_over_nothing_from_an_answer_that_reached_its_limit(providers):
    first = finished_run(sources=["certspotter"], limit=2)
    providers.hosts("certspotter", TARGET, NAMES[7:])
    assert names_of(retried(first)) == NAMES[7:]


@pytest.fixture
def dns(providers, configure):
    """After a run that resolved the first four names, and whose follow-up is to find the rest."""
    providers.script("certspotter", *[Answer()] * 4, THROTTLED, Answer())
    zone = {name: f"A 192.0.2.{number}" for number, name in enumerate([TARGET, *NAMES], 1)}
    with DnsServer(zone) as server:
        configure(HARVESTVIEW_DNS_RESOLVERS=server.address)
        occur(make_schedule(run={"sources": ["certspotter"], "dns_resolve": True}, authorization=AUTHORIZATION))
        projection.catch_up()
        server.queries.clear()
        yield server


def test_a_follow_up_resolves_only_its_new_names_and_so_cannot_say_that_an_address_is_gone(dns, an_hour_later):
    an_hour_later()
    assert {name for name, _ in dns.queries} & set(NAMES) == set(NAMES[4:])
    assert last_run().resolutions.filter(name__in=NAMES, status="resolved").count() == 4
    [run] = finished_runs(Run.objects.filter(id=last_run().id))
    assert {answer.name: answer.complete for answer in observe(run).answers} == {
        "certspotter": True,
        "dns-resolve": False,
    }


def test_a_follow_up_without_new_names_asks_dns_nothing(dns, providers, an_hour_later):
    providers.script("certspotter", THROTTLED)
    assert (an_hour_later(), dns.queries) == (1, [])


def test_an_authorization_that_ends_during_the_wait_costs_only_the_dns_check(dns, an_hour_later):
    Grant.objects.update(withdrawn_at=timezone.now(), withdrawn_by="alice")
    an_hour_later()
    assert list(Execution.objects.filter(run=last_run()).values_list("name", "status")) == [
        ("certspotter", "completed")
    ]
    assert dns.queries == []
