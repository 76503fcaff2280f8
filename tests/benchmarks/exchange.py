"""Evidence files of 250,000 findings, and /metrics with 100,000 runs."""

import ctypes
import json
import re
import sqlite3
import uuid
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from unittest import mock

from tests.benchmarks.harness import (
    Stopwatch,
    for_each_database,
    in_own_process,
    installation,
    percentile,
    report,
    use_databases_of,
)
from tests.support.evidence_files import finding, jsonl
from tests.support.installation import API_KEY

FINDINGS = 250_000
RUNS = 100_000


def _megabytes(name):
    return int(re.search(rf"{name}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


@contextmanager
def measured(what, baseline=""):
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = _megabytes("VmRSS")
    with Stopwatch() as watch:
        yield
    report(what, watch.seconds, "s", baseline=baseline)
    report(f"{what}: extra memory", _megabytes("VmHWM") - before, "MB", at_most=100)


def write_file(path):
    hosts = [finding("hostname", f"host-{number}.larkfield.example") for number in range(FINDINGS)]
    path.write_bytes(jsonl(hosts))


def bare_import(path):
    with Stopwatch() as watch, closing(sqlite3.connect(path.with_name("bare.sqlite"))) as database, database:
        database.execute("CREATE TABLE findings (value UNIQUE, line)")
        with path.open() as lines:
            rows = ((json.loads(line).get("value"), line) for line in lines)
            database.executemany("INSERT INTO findings VALUES (?, ?)", rows)
    return f"bare parse and insert: {watch.seconds:.2f} s"


def measure_files(site, database):
    from django.db import connections

    from harvestview.lib.audit import SYSTEM
    from runs import signals
    from runs.exchange import exporting, importing, storing
    from runs.models import Finding, Run

    in_own_process(write_file, path := site.folder / "large.jsonl")
    size, store = f"{FINDINGS:,} findings ({database})", storing.store

    def timed_store(*arguments):
        with Stopwatch() as watch:
            stored = store(*arguments)
        report(f"Write lock held to import {size}", watch.seconds, "s")
        return stored

    with mock.patch.object(signals.run_finished, "receivers", []):
        with measured(f"Import JSONL, {size}", bare_import(path)), mock.patch.object(storing, "store", timed_store):
            importing.import_path(path, SYSTEM)
        for format in ("jsonl", "csv"):
            with measured(f"Export {format.upper()}, {size}"):
                assert (
                    sum(piece.count(b"\n") for piece in exporting.export_run(Run.objects.get(), format).content)
                    > FINDINGS
                )
        with measured(f"Export SQLite, {size}"):
            file = exporting.export_database().file
        with connections["runs"].cursor() as cursor:
            cursor.execute("DELETE FROM runs_plainfinding")
        Run.objects.all().delete()
    with measured(f"Import SQLite and update the inventory, {size}"), file:
        importing.import_stream(file, "large.sqlite", SYSTEM)
    assert Finding.objects.count() == FINDINGS


def measure_metrics(database):
    from django.db import transaction
    from django.test import Client
    from django.utils import timezone

    from harvestview.lib.bulk import insert_rows
    from runs.models import Run

    now, template = timezone.now(), Run.objects.get().template_id
    with transaction.atomic(using="runs"):
        ended = {"status": "completed", "evidence_status": "complete", "completed_at": now, "template": template}
        rows = ((uuid.uuid4(), now - timedelta(minutes=age / 2)) for age in range(RUNS, 0, -1))
        insert_rows(Run, ("id", "created_at"), rows, target="example.com", **ended)
    times = []
    for _ in range(11):
        with Stopwatch() as watch:
            assert Client().get("/metrics", headers={"X-API-Key": API_KEY}).status_code == 200
        times.append(watch.seconds * 1000)
    report(f"/metrics with {RUNS:,} runs over 35 days, median ({database})", percentile(times, 0.5), "ms")


def measure(database):
    with installation(database) as site:
        use_databases_of(site)
        measure_files(site, database)
        measure_metrics(database)


if __name__ == "__main__":
    for_each_database(measure)
