"""Running a page recipe through the engine against a loopback site."""

from runs.engine.messages import Checkpointed
from tests.support.engine import run_job

ACTION = "page:offices"
LOOPBACK = {"HARVESTVIEW_ALLOW_NETWORKS": "127.0.0.1/32"}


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
