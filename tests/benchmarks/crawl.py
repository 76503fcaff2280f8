"""Crawling a local site and storing a large answer, both as real runs, and what a run's child costs by itself."""

import multiprocessing
import statistics
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urljoin

import lxml.html
import psutil
import requests

from runs.engine import forkserver
from tests.benchmarks.harness import Stopwatch, for_each_database, installation, report, use_databases_of
from tests.support.engine import Transcript, listen, make_job
from tests.support.providers import StandIn
from tests.support.site import Reply, Site

TARGET = "127.0.0.1"
FANOUT = 10
TEXT = "".join(f'<div class="text"><p>Paragraph {n} has <em>some</em> words, as pages do.</p></div>' for n in range(60))


def page(request, count):
    """About 5 KB: one record, some text, and links to the front page and to ten pages beneath it."""
    if not request.path[1:].isdigit():
        return Reply(status=404)
    number = int(request.path[1:])
    beneath = range(number * FANOUT + 1, min(count, (number + 1) * FANOUT + 1))
    links = "".join(f'<a href="/{link}">more</a>' for link in (0, *beneath))
    return f'<html><body><ul class="offices"><li><h3>City {number}</h3></li></ul>{TEXT}{links}</body></html>'


@contextmanager
def site_of(count):
    """In a process of its own, so that it takes the interpreter lock from neither contestant."""
    ours, theirs = multiprocessing.Pipe()

    def serve():
        with Site(fallback=lambda request: page(request, count)) as site:
            theirs.send(site.url("/0"))
            theirs.recv()

    server = multiprocessing.get_context("fork").Process(target=serve, daemon=True)
    server.start()
    try:
        yield ours.recv()
    finally:
        ours.send(None)
        server.join()


def bare_crawl(start, count):
    waiting, known, records = [start], {start}, []
    with Stopwatch() as watch, requests.Session() as session:
        # Otherwise requests searches the environment for proxies on every call, which flatters us.
        session.trust_env = False
        for url in waiting:
            root = lxml.html.fromstring(session.get(url).content)
            records += root.xpath("//ul[@class='offices']/li/h3/text()")
            for link in (urljoin(url, href) for href in root.xpath("//a/@href")):
                if link not in known:
                    known.add(link)
                    waiting.append(link)
    assert len(records) == count
    return watch.seconds


def timed_run(count, target, **fields):
    """Seconds from submitting the run to its end, with all stored, and until the inventory has followed it too."""
    from tests.support.work import finished_run

    with Stopwatch() as watch:
        run = finished_run(target, **fields)
    assert (run.evidence_status, run.findings.count()) == ("complete", count), list(run.executions.values())
    return (run.completed_at - run.created_at).total_seconds(), watch.seconds


def real_crawl(start, count):
    fields = {"city": {"css": "h3"}}
    recipe = {"name": "offices", "url": start, "item": "ul.offices li", "key": "city", "fields": fields}
    pages = [recipe | {"follow": "a", "max_pages": count}]
    return timed_run(count, TARGET, sources=[], pages=pages, authorization={"activity": "P2", "targets": [TARGET]})[1]


@contextmanager
def child_memory():
    """Gives a list that gains the resident size of the fork server's children, in MB, twenty times a second."""
    sizes, is_over = [], threading.Event()
    (server,) = (process for process in psutil.Process().children() if forkserver.__name__ in process.cmdline())

    def watch():
        while not is_over.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                sizes.extend(child.memory_info().rss / 1e6 for child in server.children())

    threading.Thread(target=watch, daemon=True).start()
    yield sizes
    is_over.set()


def measure(database):
    settings = {"HARVESTVIEW_ALLOW_NETWORKS": TARGET, "HARVESTVIEW_SITE_RATE": "unlimited"}
    with site_of(1000) as small, site_of(10_000) as large, installation(database, **settings) as site:
        use_databases_of(site)
        with forkserver.running():
            timed_run(3, "example.com")
            turns = [(bare_crawl(small, 1000), real_crawl(small, 1000)) for _ in range(5)]
            bare, ours = map(statistics.median, zip(*turns, strict=True))
            baseline = f"{ours:.2f} s; bare requests and lxml: {bare:.2f} s"
            report(f"Speed of a 1,000-page crawl ({database})", bare / ours, "x", at_least=0.7, baseline=baseline)

            with child_memory() as sizes:
                seconds = real_crawl(large, 10_000)
            what = f"Time a page at 10,000 pages, against 1,000 ({database})"
            report(what, seconds / 10 / ours, "x", at_most=1.2, baseline=f"{seconds:.1f} s in all")
            report(f"The child's memory at 10,000 pages ({database})", max(sizes), "MB", at_most=150)

            site.providers.hosts("crt-name", "example.com", [f"h{number}.example.com" for number in range(10_000)])
            turns = [timed_run(10_000, "example.com", sources=["crt-name"]) for _ in range(3)]
            stored, followed = map(statistics.median, zip(*turns, strict=True))
            baseline = f"with the inventory's update: {followed:.2f} s"
            report(f"A run that stores 10,000 hostnames ({database})", stored, "s", at_most=1, baseline=baseline)


def measure_child():
    def once():
        with Stopwatch() as watch, forkserver.Child() as child:
            child.pipe.send(job)
            listen(child.pipe, transcript := Transcript())
        assert transcript.outcome("crtsh") == ("completed", None)
        return watch.seconds * 1000

    with StandIn() as providers, forkserver.running():
        job = make_job(providers.environment(), sources=["crtsh"])
        report("A child that makes one request, from fork to done", statistics.median(once() for _ in range(200)), "ms")


if __name__ == "__main__":
    for_each_database(measure)
    measure_child()
