import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from harvestview.access.models import AuditEntry
from runs.inventory.models import Asset, Change
from runs.models import Run
from tests.support.evidence_files import (
    HOSTS,
    RICH,
    RUN_ID,
    another_run,
    exported,
    exported_database,
    finding,
    imported,
    jsonl,
    objects_in,
    record,
)
from tests.support.work import queued_run

pytestmark = pytest.mark.django_db(databases="__all__")


def send(api, route, content, **options):
    return api.post(f"/runs/{route}?filename=a.file", content, "application/x-www-form-urlencoded", **options)


def upload(client, content):
    return client.post(reverse("exchange:import"), {"file": SimpleUploadedFile("a.file", content)}, follow=True)


def test_jsonl_through_the_api(api):
    first = send(api, "import", RICH)
    run = first.json()
    assert (first.status_code, run["run_id"], run["status"], run["origin"]) == (201, RUN_ID, "completed", "imported")
    assert (run["request"]["filename"], run["request"]["source_run_id"]) == ("a.file", RUN_ID)
    assert run["results"][2]["scope"] == "external-relationship"
    assert [send(api, "import", body).status_code for body in (RICH, jsonl(HOSTS), b"no", b"")] == [200, 409, 400, 400]

    export = api.get(f"/runs/{RUN_ID}/export")
    assert (export.getvalue(), export["Content-Type"]) == (RICH, "application/x-ndjson")
    assert export["Content-Disposition"] == f'attachment; filename="larkfield.example-{RUN_ID}.jsonl"'
    assert api.get(f"/runs/{RUN_ID}/export", {"format": "csv"}).getvalue().startswith(b"\xef\xbb\xbftype,value")
    assert api.get(f"/runs/{RUN_ID}/export", {"format": "xml"}).status_code == 422
    assert api.get(f"/runs/{queued_run().id}/export").status_code == 409
    assert api.get(f"/runs/{RUN_ID[:-1]}f/export").status_code == 404


def test_a_database_through_the_api(api):
    imported(jsonl([*HOSTS, record("Leeds")]))
    export = api.get("/runs/export-database")
    database = export.getvalue()
    assert export["X-Records-Left-Out"] == "1"

    again = send(api, "import-database", database)
    assert again.status_code == 201
    assert again.json() == {"filename": "a.file", "imported_run_ids": [], "skipped_run_ids": [RUN_ID]}
    assert "import-database" in send(api, "import", database).json()["detail"]
    assert send(api, "import-database", RICH).status_code == 400
    Run.objects.all().delete()
    imported(RICH)
    assert send(api, "import-database", database).status_code == 409


@pytest.mark.parametrize(
    ("route", "limit", "words"), [("import", 100 << 20, "100 MiB"), ("import-database", 1 << 30, "1 GiB")]
)
def test_a_file_past_its_limit_is_refused_unread(api, route, limit, words):
    reply = send(api, route, RICH, CONTENT_LENGTH=str(limit + 1))
    assert (reply.status_code, words in reply.json()["detail"]) == (413, True)


def test_a_viewer_exports_but_does_not_import(viewer, viewer_api):
    imported(RICH)
    assert send(viewer_api, "import", RICH).status_code == send(viewer_api, "import-database", RICH).status_code == 403
    assert upload(viewer, RICH).status_code == 403
    assert viewer.get(reverse("exchange:run", args=[RUN_ID])).getvalue() == RICH
    assert viewer.get(reverse("exchange:database")).getvalue().startswith(b"SQLite format 3")


def test_the_page_takes_either_format_and_says_what_came_of_it(operator):
    assert "Imported 1 run from a.file." in upload(operator, RICH).text
    imported(another_run(HOSTS))
    database = exported_database()
    assert "nothing that is not here already" in upload(operator, database).text
    Run.objects.filter(id=RUN_ID).delete()
    assert "Imported 1 run from a.file. 1 more was here already." in upload(operator, database).text

    refused = upload(operator, jsonl(HOSTS, target="<b> x"))
    assert refused.status_code == 400
    assert "Line 1: target: &#x27;&lt;b&gt; x" in refused.text


def test_a_download_that_is_not_ready_says_why(operator):
    url = reverse("exchange:run", args=[queued_run().id])
    assert "still queued" in operator.get(url, follow=True).text
    assert operator.get(url, {"format": "xml"}).status_code == 400


def test_an_import_reaches_the_audit_and_the_inventory_and_announces_nothing(operator):
    upload(operator, jsonl(HOSTS))
    assert AuditEntry.objects.filter(action="imported", actor="operator", door="pages", identifier=RUN_ID).exists()
    assert set(Asset.objects.values_list("value", flat=True)) == {host["value"] for host in HOSTS}
    assert not Change.objects.exists()


def test_an_imported_execution_records_that_its_source_is_a_sampler():
    imported(jsonl([finding("hostname", "www.larkfield.example", ["crtsh", "subdomaincenter"])]))
    assert dict(Run.objects.get().executions.values_list("name", "sampler")) == {
        "crtsh": False,
        "subdomaincenter": True,
    }


def test_what_theharvester_lacks_is_left_out_and_named_everywhere(viewer, viewer_api, harvestview):
    lacking = ["from-a-plug-in", "record", "registration", "site", "zone-record"]
    details = {"details": {"status": 200}}
    imported(jsonl([HOSTS[0] | details, *(finding(kind, "larkfield.example") for kind in lacking)]))

    narrow = viewer_api.get(f"/runs/{RUN_ID}/export", {"format": "theharvester"})
    database = viewer_api.get("/runs/export-database")
    assert narrow["X-Records-Left-Out"] == database["X-Records-Left-Out"] == "5"
    assert objects_in(narrow.getvalue())[1:] == HOSTS[:1]
    for url in (reverse("exchange:export"), reverse("exchange:export-run", args=[RUN_ID])):
        page = viewer.get(url).text
        assert all(f"{kind}</dt><dd>1 finding<" in page for kind in lacking)
    named = f"Left out: {', '.join(f'{kind} (1)' for kind in lacking)}."
    assert named in harvestview("runs", "export", "-o", "all.sqlite").err
    assert named in harvestview("runs", "export", RUN_ID, "--format", "theharvester", "-o", "one.jsonl").err
    assert "give --format theharvester" in harvestview("runs", "export", RUN_ID, "-o", "whole.jsonl").err

    Run.objects.all().delete()
    imported(database.getvalue())
    assert objects_in(exported())[1:] == HOSTS[:1]
