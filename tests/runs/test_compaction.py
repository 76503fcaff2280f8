"""A compacted run must read exactly as its plain rows did."""

import re
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from unittest.mock import patch

import pytest
import time_machine
from django.db import IntegrityError, connections, transaction
from django.utils import timezone
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from runs import compaction
from runs.engine import messages
from runs.inventory import projection, retention
from runs.models import Finding, PlainFinding, PlainResolution, Resolution, Run
from runs.models.storage import RunGroup, SharedFinding, SharedResolution
from runs.operations import retry_run
from runs.queue import job, lifecycle
from runs.queue.recorder import Recorder
from tests.support.checked import checked
from tests.support.evidence import Gave, recorded
from tests.support.work import ALICE, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")

# Pairs that Python or PostgreSQL holds to be equal, though they are written differently.
_DETAILS = [None, {}, {"n": 1}, {"n": 1.0}, {"n": True}, {"a": "é", "b": 2}, {"b": 2, "a": "é"}]
_DATES = [None, datetime(2020, 1, 1, tzinfo=UTC), datetime(2020, 1, 1, 0, 0, 0, 1, tzinfo=UTC)]
_KEYS = [("hostname", f"{label}.example.com") for label in ("a", "B", "é", "😀", "\uffee")] + [("breach", "a")]
_NAMES = st.sampled_from([value for _, value in _KEYS])
_FINDING_EDITS = st.sampled_from(
    [{"details": each} for each in _DETAILS]
    + [{"dated": each} for each in _DATES]
    + [{"sources": ["crtsh", "otx"]}, {"actions": ["dns-resolve"]}, {"imported_fields": {"note": 1}}, None]
)
_ANSWER_EDITS = st.sampled_from(
    [
        {"a": ["192.0.2.1", "192.0.2.2"]},
        {"a": ["192.0.2.2", "192.0.2.1"]},
        {"aaaa": ["2001:db8::1"]},
        {"cname": ["c.test"]},
        *({"status": "error"}, {"wildcard": True}, {"dangling": True}, {"records": {}}, {"records": {"MX": []}}, None),
    ]
)
# Each run differs from the same standard run in a few rows. None takes a row away.
_RUNS = st.tuples(
    st.sampled_from(["crtsh", "crtsh", "crtsh", "otx"]),
    st.dictionaries(st.sampled_from(_KEYS), _FINDING_EDITS, max_size=3),
    st.dictionaries(_NAMES, _ANSWER_EDITS, max_size=2),
)
_STEPS = st.lists(
    st.one_of(
        st.tuples(st.just("run"), _RUNS),
        st.tuples(st.just("run"), _RUNS),
        st.tuples(st.just("compact, and be killed after"), st.integers(0, 30)),
        st.tuples(st.just("remove"), st.integers(0, 9)),
    ),
    min_size=6,
    max_size=16,
)


def add_run(source, findings, answers):
    run = recorded(**{source: "www"}, signal=False, run={"inventory_position": 1})
    for key in _KEYS:
        if (edit := findings.get(key, {})) is not None:
            Finding.objects.create(run=run, type=key[0], value=key[1], **{"sources": [source]} | edit)
    for name in {value for _, value in _KEYS}:
        if (edit := answers.get(name, {})) is not None:
            Resolution.objects.create(run=run, name=name, **{"status": "resolved"} | edit)
    return run


def rows_of(run):
    tables = (run.findings.values(), run.resolutions.order_by("name").values())
    return repr([[row | {"id": 0} for row in rows] for rows in tables])


class Killed(BaseException):
    pass


@contextmanager
def before_write(number, act):
    """Calls `act` once, just before compaction's write of that number."""
    writes = count()

    def watch(execute, sql, *arguments):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) == number:
            act()
        return execute(sql, *arguments)

    with connections["runs"].execute_wrapper(watch), patch.object(compaction, "_ROWS_AT_ONCE", 3):
        yield


def kill():
    raise Killed


@contextmanager
def undone():
    with transaction.atomic(using="runs"):
        yield
        transaction.set_rollback(True, using="runs")


def assert_every_shared_row_is_used():
    for shared, view in ((SharedFinding, Finding), (SharedResolution, Resolution)):
        ids = list(view.objects.values_list("id", flat=True))
        assert len(ids) == len(set(ids))
        assert {-each // 1_000_000 for each in ids} == set(shared.objects.values_list("id", flat=True))


# Shrinking an example would take minutes.
@settings(max_examples=20, phases=[Phase.generate])
@given(_STEPS, st.randoms(use_true_random=False))
def test_runs_read_the_same_whenever_compaction_is_killed_and_in_whatever_order_they_are_removed(steps, chance):
    plain = {}

    def remove(run):
        Run.objects.filter(id=run.id).delete()
        del plain[run]

    with undone():
        for step, argument in steps:
            if step == "run":
                run = add_run(*argument)
                plain[run] = rows_of(run)
            elif step == "remove" and plain:
                remove(list(plain)[argument % len(plain)])
            elif step != "remove":
                # A real kill loses only the open transaction, while Django would mark the test's own as broken.
                with suppress(Killed), before_write(argument, kill):
                    compaction.compact()
                transaction.set_rollback(False, using="runs")
            assert {run: rows_of(run) for run in plain} == plain
        compaction.compact()
        assert not PlainFinding.objects.exists()
        assert not PlainResolution.objects.exists()
        for run in chance.sample(list(plain), len(plain)):
            assert {run: rows_of(run) for run in plain} == plain
            remove(run)
            compaction.free_unused()
            assert {run: rows_of(run) for run in plain} == plain
        assert_every_shared_row_is_used()
        assert not RunGroup.objects.exists()


@settings(
    max_examples=4,
    phases=[Phase.generate],
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(described=st.lists(_RUNS, min_size=3, max_size=3), removed=st.integers(0, 2))
def test_replies_pages_searches_comparisons_and_exports_stay_byte_for_byte(api, viewer, described, removed):
    def everything(first, second):
        replies = [api.get(f"/runs/{second.id}/export?format={name}") for name in ("jsonl", "csv", "theharvester")]
        for path in ("", "/results", "/results?q=é&limit=1", "/results?limit=2&offset=2", "/resolutions"):
            replies.append(api.get(f"/runs/{second.id}{path}"))
        replies += [viewer.get(f"/runs/{first.id}/{tab}") for tab in ("", "?q=B.ex", "dns/", "dns/?q=192.0.2")]
        replies.append(viewer.get(f"/compare/?a={first.id}&b={second.id}&show=same"))
        assert {reply.status_code for reply in replies} == {200}
        tokens_left_out = (re.sub(rb"\b[A-Za-z0-9]{64}\b", b"", reply.getvalue()) for reply in replies)
        return b"\n".join(tokens_left_out).split(b"\n")

    with undone():
        runs = [add_run(*each) for each in described]
        gone = runs.pop(removed)
        with time_machine.travel(timezone.now() + timedelta(hours=1), tick=False):
            with undone():
                Run.objects.filter(id=gone.id).delete()
                plain = everything(*runs)
            assert compaction.compact() == 3
            Run.objects.filter(id=gone.id).delete()
            compaction.free_unused()
            assert everything(*runs) == plain
        assert_every_shared_row_is_used()


def test_only_what_differs_is_stored_and_pruning_frees_what_no_run_has():
    for days_ago, address in ((30, "192.0.2.1"), (20, "192.0.2.1"), (10, "192.0.2.2"), (0, "192.0.2.2")):
        checked(
            dns={"www": {"a": [address]}, "mail": {}},
            sites={"www": {"answered": False, "cause": "refused"}},
            days_ago=days_ago,
        )
    assert compaction.compact() == 4
    assert (SharedFinding.objects.count(), SharedResolution.objects.count()) == (5, 3)
    assert Run.objects.filter(findings__value="192.0.2.1").count() == 2
    assert sum(retention.prune_runs(timezone.now() - timedelta(days=15))) == 2
    assert (SharedFinding.objects.count(), SharedResolution.objects.count()) == (4, 2)
    assert_every_shared_row_is_used()


def test_a_source_that_fails_every_other_day_costs_one_more_copy():
    for day in range(6):
        recorded(crtsh="www mail", otx="www mail" if day % 2 else Gave("", "failed"))
    compaction.compact()
    assert SharedFinding.objects.count() == 4


def test_values_that_differ_every_time_do_not_slow_reading_for_ever(monkeypatch):
    monkeypatch.setattr(compaction, "_FEW_ROWS", 0)
    runs = [recorded(crtsh=f"host{number}") for number in range(8)]
    compaction.compact()
    assert [group.run_count for group in RunGroup.objects.order_by("id")] == [6, 2]
    assert [run.findings.get().value for run in runs] == [f"host{number}.example.com" for number in range(8)]


def test_two_compactions_at_once_do_not_mix(monkeypatch):
    real, others = compaction._difference, [compaction.compact]

    def overtaken(*arguments):
        difference = real(*arguments)
        if others:
            others.pop()()
        return difference

    runs = [recorded(crtsh=names) for names in ("www old", "www new", "old")]
    plain = list(map(rows_of, runs))
    monkeypatch.setattr(compaction, "_difference", overtaken)
    compaction.compact()
    assert list(map(rows_of, runs)) == plain
    assert not compaction.waiting_runs().exists()
    assert_every_shared_row_is_used()


def test_compacted_evidence_cannot_be_changed_since_other_runs_share_it():
    run = recorded(crtsh="www")
    compaction.compact()
    for change in (run.findings.all().delete, lambda: run.findings.update(value="x")):
        with pytest.raises(IntegrityError, match="compacted run"), transaction.atomic(using="runs"):
            change()


def test_a_retry_and_a_rebuild_read_a_compacted_run(harvestview, worker):
    run = queued_run(
        sources=["crtsh", "certspotter"], dns_resolve=True, authorization={"activity": "P1", "targets": ["example.com"]}
    )
    recorder = Recorder(lifecycle.claim("tests", run.id))
    crtsh = messages.Producer("source", "crtsh")
    for number in range(100):
        recorder.add(messages.Found(crtsh, [messages.Finding("hostname", f"host{number}.example.com")]))
        recorder.flush()
        assert compaction.compact() == 0
        assert run.findings.count() == number + 1
    recorder.finish(lifecycle.WORKER_DIED)
    counts = [event.data["count"] for event in run.events.filter(type="findings.stored")]
    assert counts == [1, 1, 2, 4, 8, 16, 32, 36]
    projection.catch_up()
    assets = harvestview("assets", "--json").json

    assert compaction.compact() == 1
    claim = lifecycle.claim("tests", retry_run(run.id, ALICE).id)
    assert len(job.with_history(claim.job, claim.run, claim.executions)[0].carried_findings) == 100
    assert harvestview("rebuild").status == 0
    assert harvestview("assets", "--json").json == assets
