"""`python -m tests.upgrades VERSION` saves a small, full data folder and the interfaces as text, for later releases."""

import json
import sys
import time

from tests.benchmarks.harness import in_own_process, installation, use_databases_of
from tests.demo.__main__ import made_up_installation
from tests.support.providers import Answer
from tests.upgrades.folders import DATABASES, FOLDERS, PASSWORD, STILL, answers, dump


def add_what_the_demo_lacks(site):
    """What people said of their targets, a key, a screenshot, a checkpoint and a held follow-up. Gives the key."""
    from datetime import timedelta

    from django.contrib.auth.models import User
    from django.db import connections
    from django.utils import timezone

    from harvestview.access import keys, users
    from harvestview.lib.audit import SYSTEM
    from runs import compaction
    from runs.models import Run, Screenshot
    from schedules.alerts.models import FollowUpDigest
    from schedules.models import Schedule
    from tests.demo.history import triage

    user = User.objects.get()
    users.set_password(user, PASSWORD, SYSTEM)
    key = keys.create(user, "script", SYSTEM)
    triage()
    run = Run.objects.latest("created_at")
    picture = {"url": "https://www.larkfield.example/", "png": b"\x89PNG", "size": 4, "sha256": "0" * 64}
    Screenshot.objects.create(run=run, hostname="www.larkfield.example", taken_at=run.completed_at, **picture)
    parked = Schedule.objects.get(enabled=False)
    FollowUpDigest.objects.create(schedule=parked, made_at=timezone.now() - timedelta(days=2))
    site.command("prune", "--older-than", "10d").check_returncode()

    site.providers.script("crtsh", Answer(429, headers={"Retry-After": 3600}))
    server = site.serve(HARVESTVIEW_SCHEDULER="disabled")
    site.finished(site.api("POST", f"/schedules/{parked.id}/run-now")["run_ids"][0])
    zone = "@ IN SOA ns hostmaster 1 2 3 4 5\nwww IN A 192.0.2.1\nintranet IN CNAME www\n"
    site.api("PUT", "/targets/larkfield.example/zone", data=zone)
    server.stop()
    compaction.compact()
    connections.close_all()
    return key


def save_interfaces(folder):
    """Of an empty installation, as in the test. A page's forms depend on what is stored."""
    with installation() as site:
        use_databases_of(site)
        from tests.support.people import make_user
        from tests.upgrades.interfaces import describe

        (folder / "interfaces.txt").write_text("".join(f"{line}\n" for line in describe(make_user("administrator"))))


if __name__ == "__main__":
    folder = FOLDERS / sys.argv[1]
    folder.mkdir(parents=True)
    in_own_process(save_interfaces, folder)
    with made_up_installation(days=(0, 13, 14), most_targets=1) as (site, _):
        key = add_what_the_demo_lacks(site)
        for name in DATABASES:
            (folder / f"{name}.sql").write_text(dump(site.home / f"{name}.sqlite"))
        site.session.headers["X-API-Key"] = key
        site.serve(**STILL)
        saved = {"key": key, "encryption_key": (site.home / "encryption-key").read_text().strip(), "at": time.time()}
        (folder / "answers.json").write_text(json.dumps(saved | {"answers": answers(site)}, indent=1) + "\n")
