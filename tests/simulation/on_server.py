"""A world's runs through a real server, which asks stand-ins over HTTP and DNS and alerts a webhook.

The server's clock is the real one, so a day lasts as long as its runs do.
"""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from itertools import groupby

from tests.simulation import judge
from tests.simulation.runs import SCHEDULES
from tests.support.dns import ByName
from tests.support.installation import wait_for
from tests.support.providers import Answer
from tests.support.site import Reply, Site
from tests.support.work import DAILY

_ADD_CHANNEL = """
import django, sys
django.setup()
from harvestview.lib.audit import SYSTEM
from schedules.alerts import channels
channels.add("hook", "webhook", sys.argv[1], SYSTEM)
"""


def heard(runs, site):
    """What one webhook, which both schedules share, is told by the `Installation`."""
    with Site(fallback=Reply("ok")) as webhook:
        environment = site.environment | {"DJANGO_SETTINGS_MODULE": "harvestview.settings"}
        subprocess.run([sys.executable, "-c", _ADD_CHANNEL, webhook.url()], env=environment, check=True)
        site.serve(HARVESTVIEW_DNS_RATE="unlimited")
        schedules = {name: _create(site, name, schedule) for name, schedule in SCHEDULES.items()}
        # The stand-in for DNS must not answer the control when the world's resolver does not.
        site.dns.answers_control = False
        for day, of_day in groupby(runs.all, lambda run: run.day):
            site.dns.zone = {"*": ByName(lambda name, day=day: runs.resolve(name, day))}
            if day:
                born = (host.name for host in runs.world.hosts.values() if day in dict(host.lives()))
                site.providers.dates |= dict.fromkeys(born, datetime.now(UTC))
            for schedule, batch in groupby(of_day, lambda run: run.schedule):
                _execute(site, schedules.get(schedule), list(batch))
            for alert in (json.loads(request.body) for request in webhook.requests):
                if "changes" in alert:
                    yield from judge.read(day, alert)
            webhook.requests.clear()


def _options(sources, resolves):
    return {"sources": list(sources), "dns_resolve": resolves}


def _create(site, name, schedule):
    body = {"name": name, "targets": schedule.targets, "timing": DAILY, "alerts": {"channels": ["hook"]}}
    body["run"] = _options(schedule.sources, schedule.resolves)
    body["authorization"] = {"activity": "P1", "targets": schedule.targets}
    return site.api("POST", "/schedules", body)["schedule_id"]


def _execute(site, schedule_id, batch):
    site.providers.caps.clear()
    for run in batch:
        for source, reply in run.replies.items():
            site.providers.hosts(source, run.target, reply.held)
            # A 5xx would have the provider left alone for longer than all these days last.
            site.providers.script(source, Answer(400 if reply.fault == "fails" else 200), target=run.target)
            site.providers.caps |= {source: reply.cap} if reply.cap else {}
    if schedule_id:
        site.api("POST", f"/schedules/{schedule_id}/run-now")
        wait_for(lambda: _has_told_all(site), "the digest", pause=0.05)
    else:
        (run,) = batch
        body = {"target": run.target, "authorization": {"activity": "P1", "targets": [run.target]}}
        site.finished(site.api("POST", "/runs", body | _options(run.replies, run.resolves))["run_id"])


def _has_told_all(site):
    """No route says that an occurrence had nothing to tell."""
    with closing(sqlite3.connect(site.home / "schedules.sqlite")) as database:
        waiting = "SELECT 1 FROM schedules_occurrence WHERE NOT reviewed"
        return not database.execute(f"{waiting} UNION SELECT 1 FROM alerts_delivery WHERE sent_at IS NULL").fetchall()
