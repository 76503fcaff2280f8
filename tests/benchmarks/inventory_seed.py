"""Writes a large installation's rows directly: a target has 100 assets, 2 problems and 10 runs in the last 30 days."""

import json
import random
import uuid
from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connections, transaction
from django.db.models import F
from django.utils import timezone

from harvestview.lib.bulk import insert_prepared, insert_rows
from runs.inventory import search
from runs.inventory.checks import CHECKS
from runs.inventory.history import QUARTER_HOUR, TALLY_COLUMNS
from runs.inventory.models import Asset, Change, Problem, ProblemEvent, Tally, Target
from runs.models import Execution, Finding, Run
from runs.queue.submission import store_template
from runs.triage.models import Acceptance, Mute, Profile, Tag
from schedules.models import Dispatch, Occurrence, Revision, Schedule
from tests.support.work import make_schedule

LARGE_TARGET = "large.example"
_SOURCES = ["certspotter", "crtsh", "waybackarchive"]
_LABELS = "admin api app auth blog cdn db dev docs git login mail mx portal shop smtp stage test vpn www"
_SYLLABLES = "al an ber bro cor dal el fen gar hal is jor kel lark mar nor or pen quin ros sel tor ul ven wil yar zen"


class SeededRun(NamedTuple):
    id: uuid.UUID
    at: datetime
    batch: str
    series: str


class Seeded(NamedTuple):
    targets: list[str]
    runs: dict[str, list[SeededRun]]
    comparable: list[uuid.UUID]
    summary: str


def seed(target_count):
    chance = random.Random(1)
    names = {LARGE_TARGET, "xn--bcherhof-65a.example"}
    while len(names) < target_count:
        names.add("".join(chance.choices(_SYLLABLES.split(), k=chance.randint(2, 4))) + ".example")
    targets = chance.sample(sorted(names), len(names))
    values = {target: _values(target, 10_000 if target == LARGE_TARGET else 100, chance) for target in targets}
    runs = _plan_runs(targets)
    database = connections["runs"]
    with transaction.atomic(using="runs"), database.cursor() as cursor:
        if database.vendor == "postgresql":
            # Building it afterwards is far quicker.
            cursor.execute("SELECT indexdef FROM pg_indexes WHERE indexname = 'inventory_search'")
            (create_index,) = cursor.fetchone()
            cursor.execute("DROP INDEX inventory_search")
        else:
            cursor.execute("PRAGMA cache_size = -1000000")
        _write_assets(values, chance)
        _write_runs(runs)
        _write_changes(runs, values, chance)
        _write_triage(targets)
        compared = [target for target in targets if target != LARGE_TARGET][:10]
        for target in compared:
            for run, found in zip(runs[target][-2:], (values[target][5:], values[target][:-5]), strict=True):
                insert_rows(Finding, ("type", "value"), found, run=run.id, sources=["crtsh"])
        if database.vendor == "postgresql":
            cursor.execute(create_index)
    _write_dispatches(runs)
    for each in connections.all():
        if each.vendor == "postgresql":
            # As autovacuum would have done. SQLite is measured without statistics, as it runs.
            each.cursor().execute("VACUUM ANALYZE")
    summary = f"{Asset.objects.count():,} assets, {Run.objects.count():,} runs and {Change.objects.count():,} changes"
    return Seeded(targets, runs, [runs[target][-1].id for target in compared], summary)


def _values(target, count, chance):
    found, labels, syllables = set(), _LABELS.split(), _SYLLABLES.split()
    while len(found) < count:
        label = f"{chance.choice(labels)}-{chance.choice(syllables)}{chance.randrange(count)}"
        if (roll := chance.random()) < 0.85:
            found.add(("hostname", f"{label}.{target}"))
        elif roll < 0.95:
            found.add(("ip", f"{chance.choice(['192.0.2', '198.51.100', '203.0.113'])}.{chance.randrange(256)}"))
        else:
            found.add(("email", f"{label}@{target}"))
    return sorted(found)


def _plan_runs(targets):
    runs, now = {}, timezone.now()
    for start in range(0, len(targets), 200):
        some = targets[start : start + 200]
        series = make_schedule(name=f"Group {start // 200}", targets=some).series
        batches = [str(uuid.uuid4()) for _ in range(10)]
        for place, target in enumerate(some, start):
            runs[target] = [
                SeededRun(uuid.uuid4(), now - timedelta(days=30 - 3 * turn, seconds=-20 * place), batch, series)
                for turn, batch in enumerate(batches)
            ]
    return runs


def _write_assets(values, chance):
    now = timezone.now()
    seen = connections["runs"].ops.adapt_datetimefield_value(now)
    checked_at = int(now.timestamp())
    sightings = json.dumps({name: [checked_at, 0, 0] for name in _SOURCES[:2]})
    states = ["present"] * 16 + ["unconfirmed"] * 3 + ["gone"]
    lives = {"hostname": ["live"] * 10 + ["dead"] * 37 + ["wildcard"] * 2 + ["dangling"]}
    columns = ("target", "type", "value", "search_text", "state", "first_seen", "last_seen", "sightings", "liveness")
    texts = {target: [search.text_for(value) for _, value in keys] for target, keys in values.items()}
    rows = (
        (
            *(target, *key, text, chance.choice(states), seen, seen, sightings, chance.choice(lives.get(key[0], [""]))),
            checked_at if key[0] == "hostname" else None,
        )
        for target, keys in values.items()
        for key, text in zip(keys, texts[target], strict=True)
    )
    columns = (*columns, "checked_at", "arrival")
    insert_prepared(connections["runs"], Asset._meta.db_table, columns, rows, ["baseline"])
    search.index_newest(sum(map(len, values.values())))
    pairs = ((target, search.with_pairs("", texts[target])) for target in values)
    summary = {"hostnames_live": 16, "hostnames_dead": 60, "hostnames_wildcard": 3, "hostnames_dangling": 2}
    times = {"answered_at": now, "complete_at": now, "resolved_at": checked_at}
    insert_rows(Target, ("name", "pairs"), pairs, version=1, position=10, **summary, **times)
    rows = (
        (uuid.uuid4(), target, check.name, check.severity, value, now - timedelta(minutes=chance.randrange(50_000)))
        for target, keys in values.items()
        for (_, value), check in zip(keys, chance.sample(list(CHECKS.values()), 2), strict=False)
    )
    shared = {"evidence": "It fails the check.", "last_seen": now, "run_id": uuid.uuid4(), "position": 10}
    insert_rows(Problem, ("id", "target", "check_name", "severity", "subject", "opened_at"), rows, **shared)


def _write_runs(runs):
    template = store_template({"sources": _SOURCES, "pages": []}, _SOURCES, ["P0"])
    every = [(run, target, place) for target, some in runs.items() for place, run in enumerate(some, 1)]
    times = ("created_at", "started_at", "completed_at")
    rows = ((run.id, target, place, run.batch, run.series, *[run.at] * 3) for run, target, place in every)
    shared = {"template": template, "status": "completed", "evidence_status": "complete", "result_count": 100}
    insert_rows(Run, ("id", "target", "inventory_position", "batch", "series", *times), rows, **shared)
    executions = ((run.id, position, name) for run, _, _ in every for position, name in enumerate(_SOURCES))
    insert_rows(Execution, ("run", "position", "name"), executions, kind="source", status="completed")


def _write_changes(runs, values, chance):
    changes, tallies = [], []
    every = [(run, target) for target, some in runs.items() for run in some]
    for run, target in sorted(every, key=lambda pair: pair[0].at):
        kinds = chance.choices(["new", "gone", "returned"], [14, 5, 1], k=2)
        changes += [(target, *run, kind, *chance.choice(values[target])) for kind in kinds]
        counts = (kinds.count(kind) for kind in ("new", "changed", "gone", "returned"))
        tallies.append((target, *run, int(run.at.timestamp()) // QUARTER_HOUR, *counts, 80, 15, 5))
    columns = ("target", "run_id", "at", "batch", "series", "kind", "type", "value")
    insert_rows(Change, columns, changes, reason="missing from crtsh's last 2 complete answers")
    insert_rows(Tally, ("target", *TALLY_COLUMNS), tallies)


def _write_triage(targets):
    """What a team would have said by now. Even one archived target or mute adds a condition to most queries."""
    now = timezone.now()
    described = [(target, f"Team {place % 20}", place % 500 == 499) for place, target in enumerate(targets)]
    insert_rows(Profile, ("target", "owner", "archived"), described)
    insert_rows(Tag, ("target", "name"), ((target, f"brand-{place % 10}") for place, target in enumerate(targets)))
    patterns = [("stage-*",), ("test-*",), ("*.dev.*",)]
    insert_rows(Mute, ("pattern",), patterns, created_by="alice", created_at=now)
    assets = Asset.objects.alias(rest=F("id") % 100)
    assets.filter(rest__lt=10).update(review="unreviewed")
    assets.filter(rest=10).update(review="investigate")
    accepted = Problem.objects.values_list("target", "check_name", "subject", "severity")[::100]
    said = {"note": "Known.", "accepted_by": "alice", "accepted_at": now}
    insert_rows(Acceptance, ("target", "check_name", "subject", "severity"), accepted, **said)
    opened = list(Problem.objects.values_list("id", "target", "run_id", "opened_at", "position", "severity"))
    names = ("problem", "target", "run_id", "at", "position", "severity")
    insert_rows(ProblemEvent, names, opened, kind="opened", evidence="It fails the check.")


@transaction.atomic(using="schedules")
def _write_dispatches(runs):
    """One run in a hundred has left its dispatch partial."""
    batches = defaultdict(list)
    for target, some in runs.items():
        for run in some:
            batches[run.series, run.batch].append((run, target))
    revisions = {schedule.series: schedule.revision_id for schedule in Schedule.objects.all()}
    Revision.objects.update(created_at=timezone.now() - timedelta(days=31))
    for (series, batch), own in batches.items():
        at = own[0][0].at
        Occurrence.objects.create(
            id=batch,
            schedule_id=series,
            revision_id=revisions[series],
            trigger="due",
            outcome="dispatched",
            dispatch_count=len(own),
            **dict.fromkeys(("scheduled_for", "submitted_at", "finished_at"), at),
        )
        rows = [(target, run.id, "complete" if run.id.int % 100 else "partial") for run, target in own]
        shared = {"occurrence": batch, "schedule": series, "state": "completed", "has_run": True}
        times = dict.fromkeys(("scheduled_for", "created_at", "updated_at"), at)
        insert_rows(Dispatch, ("target", "run_id", "evidence_status"), rows, **shared, **times)
    Occurrence.objects.update(created_at=F("scheduled_for"))
