"""Building a query takes Django longer than the database takes to answer it, so their number is a run's cost."""

from contextlib import ExitStack

import pytest
from django.db import connections
from django.test.utils import CaptureQueriesContext

from runs.allowances import permits
from runs.models import Run
from runs.queue import worker as queue_worker
from runs.queue.worker import drain
from schedules import operations
from schedules.models import Dispatch
from tests.support.work import ALICE, make_schedule

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker")]


def statements(work):
    with ExitStack() as stack:
        captured = [stack.enter_context(CaptureQueriesContext(each)) for each in connections.all()]
        work()
    return [query["sql"] for queries in captured for query in queries]


def test_a_run_takes_few_queries_from_its_claim_to_the_inventory_and_its_dispatch(providers, monkeypatch):
    # These go by the clock, and not by the run.
    for name in ("_LOOK_SECONDS", "_FLUSH_SECONDS", "_FLUSH_STARTED_SECONDS", "_RENEW_SECONDS"):
        monkeypatch.setattr(queue_worker, name, 60)
    monkeypatch.setattr(permits, "flush_if_due", lambda: None)

    def batch(label, count):
        targets = [f"{label}{number}.example" for number in range(count)]
        operations.run_now(make_schedule(targets=targets).id, ALICE)
        return statements(drain)

    batch("first", 1)
    one, two = batch("one", 1), batch("two", 2)

    assert set(Dispatch.objects.values_list("state", "evidence_status")) == {("completed", "complete")}
    assert set(Run.objects.values_list("inventory_position", flat=True)) == {1}
    # Inside a test, each transaction is a savepoint and its release.
    transactions = sum(sql.startswith("SAVEPOINT") for sql in two) - sum(sql.startswith("SAVEPOINT") for sql in one)
    assert transactions == 3
    assert len(two) - len(one) - 2 * transactions <= 30


def test_dispatching_takes_no_more_queries_for_more_targets():
    def run_now(count):
        schedule = make_schedule(targets=[f"t{number}.example" for number in range(count)])
        return len(statements(lambda: operations.run_now(schedule.id, ALICE)))

    run_now(1)
    assert run_now(100) == run_now(2)
