import json
import socket
from uuid import uuid4

import pytest
from django.utils import timezone

from harvestview.lib.web.tags import duration
from runs.models import Finding, Resolution, Run, Screenshot
from runs.queue import lifecycle
from runs.views.detail import FURTHER_TABS
from tests.support.evidence_files import finding, imported, jsonl
from tests.support.providers import Answer
from tests.support.visits import query_count, visit
from tests.support.work import finished_run, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")


def test_each_source_says_how_it_went(viewer, providers, configure):
    providers.hosts("crtsh", "example.com", ["www.example.com", "a.other.test", "b.other.test"])
    providers.script("hackertarget", Answer(429, headers={"Retry-After": "7200"}))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        configure(HARVESTVIEW_SOURCE_RAPIDDNS_URL=f"http://127.0.0.1:{deaf.getsockname()[1]}")
        run = finished_run(sources=["crtsh", "hackertarget", "rapiddns"])

    page = visit(viewer, f"/runs/{run.id}/")

    answered, throttled, unreachable = page.texts("#executions tbody tr")
    assert "Rejected values: 2 outside the target." in answered
    assert "asked too often" in throttled
    assert "(in 2 hours)" in throttled
    assert "RapidDNS could not be reached" in unreachable
    assert page.rows("#evidence") == [["www.example.comhostname", "hostname", "crtsh"]]
    assert page.poll is None
    timeline = [row[2] for row in page.follow("Timeline").rows("#evidence")]
    assert timeline[0] == "Queued with high priority."
    assert "crtsh reported findings: 1." in timeline
    assert timeline[-1] == "Ended. Its evidence is partial."


def test_a_running_source_says_when_its_allowance_has_room(viewer, providers, configure):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/hour")
    run = finished_run()
    assert "next turn" not in visit(viewer, f"/runs/{run.id}/").text

    waiting = queued_run()
    lifecycle.claim("tests")
    waiting.executions.update_or_create(name="crtsh", defaults={"status": "running"})
    assert "Its next turn is in 60 minutes." in visit(viewer, f"/runs/{waiting.id}/").text


@pytest.mark.parametrize(("seconds", "words"), [(0.9994, "999 ms"), (0.9996, "1.0 s"), (9.96, "10 s"), (59.6, "1 min")])
def test_a_duration_that_rounds_up_takes_the_next_unit(seconds, words):
    assert duration(seconds) == words


def test_a_run_is_cancelled_and_retried(operator, worker):
    run = queued_run()
    page = visit(operator, f"/runs/{run.id}/")
    assert page.poll == 2

    cancelled = page.press("Cancel run")
    assert cancelled.texts("h1") == ["example.com cancelled"]
    assert cancelled.poll is None

    assert cancelled.press("Retry").path == f"/runs/{Run.objects.get(retry_of=run.id).id}/"
    retried = visit(operator, page.path)
    assert "Taken up again: Retry queued" in retried.text
    assert (retried.poll, retried.texts("main .primary")) == (2, [])


def test_a_retry_without_a_worker_is_explained(operator):
    page = visit(operator, f"/runs/{queued_run().id}/").press("Cancel run").press("Retry")
    assert "No worker is available" in page.errors[0]
    assert Run.objects.count() == 1


def test_findings_are_paged_and_searched(viewer):
    run = queued_run()
    values = [f"host{number:03}.example.com" for number in range(150)] + ["xn--bcher-kva.example.com"]
    Finding.objects.bulk_create(Finding(run=run, type="hostname", value=value) for value in values)
    Finding.objects.create(run=run, type="breach", value="<script>alert(1)</script>")
    path = f"/runs/{run.id}/"

    first = visit(viewer, path)
    assert "of 152 findings" in first.text
    assert "<script>alert" not in first.html
    assert len(first.follow("Next").rows("#evidence")) == 52
    assert len(visit(viewer, path, {"type": "breach"}).rows("#evidence")) == 1
    fragment = visit(viewer, path, {"q": "Bücher"}, fill="evidence")
    assert fragment.texts("bdi") == ["bücher.example.com"]
    assert not fragment.texts("h1")
    assert "Nothing matches" in visit(viewer, path, {"q": "\x00"}).text


def test_dns_answers_flag_wildcards_and_dangling_names(viewer):
    run = queued_run()
    Resolution.objects.create(run=run, name="a.example.com", status="resolved", a=["192.0.2.1"], wildcard=True)
    Resolution.objects.create(run=run, name="b.example.com", status="nxdomain", cname=["gone.test"], dangling=True)
    page = visit(viewer, f"/runs/{run.id}/").follow("DNS")

    assert [row[1] for row in page.rows("#evidence")] == ["wildcard match", "dangling CNAME"]
    assert visit(viewer, page.path, {"answer": "dangling"}).texts("#evidence .name") == ["b.example.com"]
    assert visit(viewer, page.path, {"q": "192.0.2"}).texts("#evidence .name") == ["a.example.com"]


def test_records_are_a_table_with_the_key_first(viewer):
    run = queued_run()
    for city, phone in (("Berlin", None), ("Zürich", "044")):
        details = {"url": "https://example.com/", "fields": {"a": phone, "items": city}}
        Finding.objects.create(run=run, type="record", value=f"offices: {city}", details=details)
    Finding.objects.create(run=run, type="record", value="imported: odd", details=[1])
    page = visit(viewer, f"/runs/{run.id}/").follow("Records")

    assert page.texts("#evidence caption") == ["imported", "offices"]
    assert [row[:2] for row in page.rows("#evidence")] == [["odd", ""], ["Berlin", "—"], ["Zürich", "044"]]
    assert len(visit(viewer, page.path, {"q": "044"}).rows("#evidence")) == 1


def test_screenshots_are_a_gallery_that_needs_a_sign_in(viewer, stranger):
    run = queued_run()
    Screenshot.objects.create(run=run, hostname="www.example.com", size=3, taken_at=timezone.now(), png=b"PNG")
    [image] = visit(viewer, f"/runs/{run.id}/").follow("Screenshots").root.cssselect(".gallery img")

    picture = viewer.get(image.get("src"))
    assert (picture.content, picture["Content-Type"]) == (b"PNG", "image/png")
    assert "private" in picture["Cache-Control"]
    assert stranger.get(image.get("src")).status_code == 302


def test_an_imported_run_opens_on_every_tab_and_is_exported_again(operator):
    imported(jsonl([finding("person", "Amy")]))
    page = visit(operator, "/runs/", {"kind": "imported"}).follow(Run.objects.get().target)

    assert page.texts("#evidence .name") == ["Amy"]
    assert not page.texts("#retry")
    for tab in FURTHER_TABS:
        assert visit(operator, f"{page.path}{tab}/").texts("#evidence") != [""]
    assert b"Amy" in operator.get(page.root.cssselect("#export a")[0].get("href")).getvalue()


def test_a_viewer_gets_no_controls(viewer):
    for path in ("/runs/", f"/runs/{queued_run().id}/"):
        page = visit(viewer, path)
        assert not page.texts("main form[method=post], main .primary")


def test_an_unknown_run_is_not_found(operator):
    assert operator.get(f"/runs/{uuid4()}/").status_code == 404
    assert operator.post(f"/runs/{uuid4()}/cancel/").status_code == 404


def test_the_list_is_filtered(operator):
    queued_run("xn--bcherhof-65a.example")
    visit(operator, f"/runs/{queued_run().id}/").press("Cancel run")

    assert visit(operator, "/runs/", {"q": "bücherhof"}).texts("tbody bdi") == ["bücherhof.example"]
    cancelled = visit(operator, "/runs/", {"status": "cancelled"})
    assert (cancelled.texts("tbody .name"), cancelled.poll) == (["example.com"], 15)
    assert "No run matches" in visit(operator, "/runs/", {"kind": "trial"}).text


def test_the_list_takes_as_many_queries_for_twenty_runs_as_for_one(viewer):
    queued_run()
    for_one = query_count(viewer, "/runs/")
    for number in range(19):
        queued_run(f"site{number}.example")
    assert query_count(viewer, "/runs/") == for_one


def test_a_page_that_polls_hears_that_the_worker_has_gone(viewer, worker):
    queued_run()
    assert not visit(viewer, "/runs/").texts(".banner")
    worker.delete()
    assert "The worker is down." in visit(viewer, "/runs/", fill="runs").texts("#health[hx-swap-oob]")[0]


@pytest.mark.parametrize("odd", [5, "text", [5, None, {"type": 1}], {"a": 1}])
def test_imported_evidence_of_an_odd_shape_opens_on_the_actions_tabs(viewer, odd):
    findings = [
        finding("shodan-host", "192.0.2.1", details={"services": odd}),
        finding("prefix", "192.0.2.0/24", observations=odd),
        finding("hostname", "www.example.com", observations=odd),
        finding("dns-recursive-classification", json.dumps({"hostname": odd, "addresses": odd})),
        finding("dns-recursive-classification", "{not JSON"),
    ]
    imported(jsonl(findings))
    path = f"/runs/{Run.objects.get().id}/"
    tabs = ("ports", "networks", "virtual-hosts", "recursive-dns")
    assert [len(visit(viewer, f"{path}{tab}/").rows("#evidence")) for tab in tabs] == [1, 1, 1, 2]
