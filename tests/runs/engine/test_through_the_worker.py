"""The engine in real child processes, with the real worker storing what it says."""

import json
import threading

import pytest

from runs.engine.messages import ScreenshotTaken
from runs.inventory.models import Asset
from runs.models import PageSnapshot, Run
from runs.operations import cancel_run, retry_run
from runs.queue import lifecycle
from runs.queue.job import plain_job, with_history
from runs.queue.worker import drain
from tests.support.dns import DnsServer
from tests.support.pages import LOOPBACK, offices, recipe
from tests.support.providers import KEY, Answer
from tests.support.site import Reply, Site
from tests.support.work import ALICE, finished_run, queued_run

pytestmark = pytest.mark.django_db(databases="__all__")

HOST = "127.0.0.1"
PATHS = [f"/{number}" for number in range(6)]
DOMAIN = {"authorization": {"activity": "P1", "targets": ["example.com"]}, "dns_resolve": True}


class Chain(Site):
    """Six pages, each linking to the next. The one at `stall_at` does not answer."""

    stall_at = None

    def __init__(self):
        super().__init__(dict.fromkeys(PATHS, self._page))
        self.stalled, self.released, self.served = threading.Event(), threading.Event(), []

    def _page(self, request):
        if request.path == self.stall_at:
            self.stalled.set()
            return str(self.released.wait(60))
        self.served.append(request.path)
        return offices(request.path, links=PATHS[PATHS.index(request.path) + 1 :][:1])


@pytest.fixture
def site(configure):
    configure(**LOOPBACK, HARVESTVIEW_SITE_RATE="unlimited")
    with Chain() as site:
        yield site
        site.released.set()


def crawl_of(site, **changes):
    pages = [recipe(site.url("/0"), follow="a", **changes)]
    return {"target": HOST, "sources": [], "pages": pages, "authorization": {"activity": "P2", "targets": [HOST]}}


def retry(run):
    return retry_run(run.id, ALICE, needs_worker=False)


def execute(run, **options):
    drain(only=run.id, **options)
    run.refresh_from_db()
    return run


def stop_at(path, run, site, how):
    def should_stop():
        if site.stalled.is_set() and how == "cancelled":
            cancel_run(run.id, ALICE)
        return site.stalled.is_set() and how == "interrupted"

    site.stall_at = path
    execute(run, should_stop=should_stop)
    site.stall_at = None
    site.stalled.clear()
    assert run.executions.values_list("status", "stop_reason").get() == ("partial", how)
    return run


def values(run, type):
    return list(run.findings.filter(type=type).values_list("value", flat=True))


def assert_whole_and_fetched_once(run, site):
    assert (run.evidence_status, run.result_count, run.executions.get().result_count) == ("complete", 6, 6)
    assert [finding.details["fields"]["city"] for finding in run.findings.all()] == site.served == PATHS


@pytest.mark.parametrize("how", ["cancelled", "interrupted"])
def test_a_retry_of_a_retry_carries_on_to_the_whole_result(site, how):
    first = stop_at("/2", queued_run(**crawl_of(site)), site, how)
    second = stop_at("/4", retry(first), site, how)
    assert (first.result_count, second.result_count) == (2, 4)
    assert_whole_and_fetched_once(execute(retry(second)), site)


def test_retries_that_never_got_going_lose_nothing(site):
    first = stop_at("/3", queued_run(**crawl_of(site)), site, "cancelled")
    never_claimed = cancel_run(retry(first).id, ALICE)
    abandoned = lifecycle.claim("dead worker", retry(never_claimed).id).run
    lifecycle.fail_abandoned(["dead worker"])
    assert_whole_and_fetched_once(execute(retry(abandoned)), site)


def test_a_retry_of_a_complete_crawl_starts_afresh(site):
    execute(retry(finished_run(**crawl_of(site))))
    assert site.served == PATHS * 2


def test_a_retry_takes_over_the_pictures_that_it_will_not_take_again():
    first = queued_run(sources=[], screenshot=True, authorization={"activity": "P2", "targets": ["example.com"]})
    lifecycle.claim("dead worker", first.id)
    first.executions.update(started_at=first.created_at)
    first.checkpoints.create(action="screenshot", data={"hostname": "example.com"})
    first.screenshots.create(hostname="example.com", url="u", png=b"png", size=3, taken_at=first.created_at)
    lifecycle.fail_abandoned(["dead worker"])
    second = retry(first)
    assert ScreenshotTaken("example.com", "u", b"png") in with_history(plain_job(second), second, [])[1]


def test_resolutions_are_stored_even_for_names_that_a_source_gave_two_retries_ago(providers):
    providers.hosts("crtsh", "example.com", ["www.example.com", "old.example.com", "gone.example.com"])
    with DnsServer({"*": "SERVFAIL"}) as dns:
        first = finished_run(dns_resolvers=[dns.address], **DOMAIN)
        second = execute(retry(first))
        dns.zone = {"www.example.com": ["A 192.0.2.1", "AAAA 2001:db8::1"], "old.example.com": "CNAME nothing.test"}
        third = execute(retry(second))
    assert (len(providers.requests), second.evidence_status, third.evidence_status) == (1, "failed", "complete")
    rows = third.resolutions.exclude(name="example.com").order_by("name")
    assert list(rows.values_list("status", "a", "aaaa", "cname", "dangling")) == [
        ("nxdomain", [], [], [], False),
        ("resolved", [], [], ["nothing.test"], True),
        ("resolved", ["192.0.2.1"], ["2001:db8::1"], [], False),
    ]


def test_a_page_on_which_a_selector_broke_is_kept_beside_the_last_that_worked(site):
    for html in (offices("Bern"), offices("Oslo"), "<p>Redesigned"):
        site.pages["/0"] = html
        run = finished_run(**crawl_of(site))
    assert run.executions.values_list("status", "error_type").get() == ("failed", "selector-missing")
    assert dict(PageSnapshot.objects.values_list("worked", "html")) == {True: offices("Oslo"), False: "<p>Redesigned"}

    for site.pages["/0"] in (offices("Trial"), "<p>Broken trial"):
        Run.objects.filter(id=queued_run(**crawl_of(site)).id).update(trial=True)
        drain()
    assert set(PageSnapshot.objects.values_list("html", flat=True)) > {offices("Oslo"), "<p>Redesigned"}


def test_nul_and_lone_surrogates_are_stored_as_something_else(site, providers):
    site.pages["/0"] = Reply(
        (offices("A\0B&#0;&#xd800;", links=["/\0", "/file"]) + "\ud800").encode("utf-16", "surrogatepass")
    )
    site.pages["/file"] = Reply(status=302, headers={"Location": "/\0\xed\xa0\x80"})
    page = finished_run(**crawl_of(site))
    assert [value[:10] for value in values(page, "record")] == ["offices: A"]
    assert page.page_snapshots.get().html.endswith("\ufffd")

    providers.script("shodanct", Answer(body=["a\0.example.com", "\ud800.example.com", "ok.example.com"]))
    breach = {"Name": "Leak\0\ud800", "Title": "\0", "Domain": "example.com", "DataClasses": ["\udc00"]}
    providers.script("haveibeenpwned", Answer(body=[breach]))
    run = finished_run(sources=["shodanct", "haveibeenpwned"])
    assert (page.status, run.evidence_status) == ("completed", "complete")
    assert (values(run, "hostname"), values(run, "breach")) == (["ok.example.com"], ["Leak\ufffd\ufffd"])
    assert run.executions.get(name="shodanct").rejected == {"invalid": 2}


def test_keys_and_recipe_headers_reach_no_event_error_or_log(site, providers, configure, caplog, capfd):
    configure(**providers.environment(keys=True))
    echo = {"error": f"The key {KEY} is wrong"}
    answers = {
        "shodan": Answer(401, echo),
        "whoisxml": Answer(302, headers={"Location": f"http://other.test/?apiKey={KEY}"}),
        "hackertarget": Answer(body=f"error {KEY}"),
        "hunter": Answer(body=echo),
        "virustotal": Answer(404, echo),
    }
    for source, answer in answers.items():
        providers.script(source, answer)
    site.pages["/1"] = lambda request: Reply(f"Bad token {request.headers['X-Token']}", status=403)
    runs = [
        finished_run(sources=list(answers), authorization=DOMAIN["authorization"]),
        finished_run(**crawl_of(site, headers={"X-Token": KEY})),
    ]

    assert [run.evidence_status for run in runs] == ["failed", "partial"]
    assert {request.query.get("apikey") for request in providers.requests} == {KEY, None}
    assert site.requests[-1].headers["X-Token"] == KEY
    tables = [rows.values() for run in runs for rows in (run.events, run.executions, run.checkpoints, run.findings)]
    stored = json.dumps([list(rows) for rows in (*tables, Run.objects.values())], default=str)
    assert "request.failed" in stored
    assert KEY not in stored + caplog.text + "".join(capfd.readouterr())


@pytest.mark.parametrize("change", ["a wildcard", "other labels"])
def test_a_name_that_dns_brute_found_is_not_gone_while_it_resolves(configure, tmp_path, change):
    (labels := tmp_path / "labels.txt").write_text("www")
    with DnsServer({"www.example.com": "A 192.0.2.2"}) as dns:
        configure(HARVESTVIEW_DNS_RESOLVERS=dns.address, HARVESTVIEW_DNS_LABELS_FILE=str(labels))
        for _ in range(3):
            finished_run(sources=[], dns_brute=True, authorization=DOMAIN["authorization"])
            if change == "a wildcard":
                dns.zone["*.example.com"] = "A 192.0.2.2"
            else:
                labels.write_text("mail")
    assert Asset.objects.get(type="hostname").state == "present"
