"""Running a page recipe through the engine against a loopback site."""

import pytest

from runs.engine.config import EngineConfig
from runs.engine.crawl.installation import browser_problem, check_browser
from runs.engine.messages import Checkpointed
from tests.support.engine import run_job

ACTION = "page:offices"
LOOPBACK = {"HARVESTVIEW_ALLOW_NETWORKS": "127.0.0.1/32"}

_BROWSER_PROBLEM = browser_problem(EngineConfig())
needs_chromium = pytest.mark.skipif(bool(_BROWSER_PROBLEM), reason=_BROWSER_PROBLEM or "")


def offices(*cities, links=()):
    items = "".join(f"<li><h3>{city}</h3></li>" for city in cities)
    anchors = "".join(f'<a href="{link}">more</a>' for link in links)
    return f'<ul class="offices">{items}</ul>{anchors}'


def recipe(url, **changes):
    fields = {"city": {"css": "h3"}}
    return {"name": "offices", "url": url, "item": "ul.offices li", "key": "city", "fields": fields} | changes


def crawl(site, *, job=None, **changes):
    """Runs the recipe on the site's front page, under the target's name unless `url` says otherwise."""
    pages = [recipe(**{"url": site.url("/", "{target}"), "follow": "a", **changes})]
    return run_job(**{"environment": LOOPBACK, "pages": pages, **(job or {})})


def cities(transcript):
    return [value.removeprefix("offices: ") for value in transcript.values("record")]


def ending(transcript, action=ACTION):
    return *transcript.outcome(action), transcript.finished[action].error_type


def failures(transcript):
    """The cause for each page that failed, by path."""
    events = [event.data for event in transcript.events if event.type == "page.failed"]
    return {"/" + data["url"].split("/", 3)[3]: data["cause"] for data in events}


def carried(*transcripts, action=ACTION):
    """What the worker hands to the retry of these runs."""
    return {
        "carried_findings": [finding for transcript in transcripts for finding in transcript.findings],
        "checkpoints": {action: [saved.data for each in transcripts for saved in each.of(Checkpointed)]},
    }


def logging_browser(folder):
    """A program that starts Chromium, and the file to which it adds its process ID each time."""
    program, launches = folder / "browser", folder / "launches"
    program.write_text(f'#!/bin/sh\necho "$$" >> {launches}\nexec {check_browser(EngineConfig())} "$@"\n')
    program.chmod(0o700)
    return program, launches
