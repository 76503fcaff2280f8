import csv
import io
import json

import pytest
from django.utils import timezone

from harvestview.lib.errors import Conflict
from runs.models import Screenshot
from runs.operations import cancel_run
from runs.queue.worker import drain
from schedules.models import Dispatch
from schedules.operations import run_now
from tests.support.evidence_files import (
    HOSTS,
    RUN_ID,
    exported,
    exported_database,
    finding,
    imported,
    jsonl,
    objects_in,
    record,
)
from tests.support.work import ALICE, make_schedule, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")

AWKWARD = ["=1+1", "+tag@larkfield.example", "-2+3", "@SUM(1,2)", "\tindented", "<script>", "a\u2028b"]


def table():
    return list(csv.DictReader(io.StringIO(exported(format="csv").decode("utf-8-sig"), newline="")))


def test_awkward_values_are_exact_in_json_and_text_in_csv():
    imported(jsonl([finding("breach", value) for value in AWKWARD]))
    assert [each["value"] for each in objects_in(exported())[1:]] == sorted(AWKWARD)
    assert [each["value"] for each in json.loads(exported(format="json"))["results"]] == sorted(AWKWARD)
    assert {row["value"] for row in table()} == {*(f"'{value}" for value in AWKWARD[:5]), *AWKWARD[5:]}


def test_csv_has_a_column_for_each_field_of_the_records():
    imported(jsonl([HOSTS[0], record("Leeds", city="Leeds", value="=2"), record("York", city="York", map=None)]))
    host, leeds, york = table()
    assert list(host) == [
        "type",
        "value",
        "sources",
        "actions",
        "target",
        "page",
        "city",
        "map",
        "fields.value",
        "details",
    ]
    assert (host["sources"], host["city"]) == ("certspotter, crtsh", "")
    assert (leeds["value"], leeds["city"], leeds["fields.value"], leeds["details"]) == (
        "offices: Leeds",
        "Leeds",
        "'=2",
        "",
    )
    assert (york["page"], york["map"]) == ("https://larkfield.example/contact", "")


def test_the_file_for_theharvester_has_nothing_that_it_refuses():
    imported(jsonl([HOSTS[0] | {"note": "kept"}, record("Leeds")]))
    assert objects_in(exported())[1]["note"] == "kept"

    summary, *findings = objects_in(narrow := exported(format="theharvester"))
    assert findings == HOSTS[:1]
    assert (summary["result_count"], summary["counts"]) == (1, {"hostname": 1})
    assert summary["action_executions"][0]["result_count"] == 0
    assert imported(narrow).skipped_run_ids


def test_screenshots_of_findings_are_artifacts():
    imported(jsonl([HOSTS[1] | {"actions": ["screenshot"]}]))
    for hostname in ("larkfield.example", "www.larkfield.example"):
        picture = {"size": 1, "sha256": "0" * 64, "png": b"x", "taken_at": timezone.now()}
        Screenshot.objects.create(run_id=RUN_ID, hostname=hostname, **picture)
    (artifact,) = objects_in(exported())[0]["artifacts"]
    assert artifact["file"]["path"] == "screenshots/www.larkfield.example.png"
    assert b"screenshots/www.larkfield.example.png" in exported_database()


def test_a_run_without_evidence_is_not_exported():
    run = queued_run()
    with pytest.raises(Conflict, match="still queued"):
        exported(run.id)
    cancel_run(run.id, ALICE)
    with pytest.raises(Conflict, match="no evidence"):
        exported(run.id)
    assert str(run.id).encode() not in exported_database()


def test_no_export_holds_anything_of_schedules_claims_the_queue_or_keys(providers, configure, worker, settings, api):
    configure(HARVESTVIEW_SOURCE_VIRUSTOTAL_KEY="provider-key-canary")
    providers.hosts("virustotal", "example.com", ["www.example.com"])
    schedule = make_schedule(name="Schedule canary", run={"sources": ["virustotal"]})
    occurrence = run_now(schedule.id, ALICE, idempotency_key="idempotency-canary")
    drain()
    run_id = Dispatch.objects.get().run_id
    waiting = queued_run("waiting-canary.example")

    files = [exported(run_id, format) for format in ("jsonl", "theharvester", "json", "csv")] + [exported_database()]
    ids = [form for each in (schedule, occurrence, waiting) for form in (str(each.id), each.id.hex)]
    words = ["schedule", "occurrence", "dispatch", "series", "batch", "claim", "lease", "slot", "queue", "priority"]
    for content in files:
        assert b"www.example.com" in content
        secrets = [*ids, *words, "canary", ALICE.name, settings.SECRET_KEY, api.key]
        assert [secret for secret in secrets if secret.lower().encode() in content.lower()] == []
    assert imported(files[0]).skipped_run_ids == imported(files[-1]).skipped_run_ids == [run_id]
