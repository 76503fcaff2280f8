"""Two made-up weeks, lived through by the real scheduler, worker and alerts under a clock that jumps ahead."""

import secrets
from datetime import UTC, datetime, timedelta

import time_machine
from django.conf import settings

from harvestview.access import keys, users
from harvestview.lib.audit import Actor
from runs.engine.crawl.installation import browser_problem
from runs.inventory import reviews
from runs.inventory.models import Asset, Problem
from runs.models import Heartbeat
from runs.operations import submit_run
from runs.queue import health
from runs.queue.worker import drain
from runs.request import RunRequest
from runs.triage import mutes, profiles
from runs.triage.operations import AcceptRequest, accept
from schedules import operations
from schedules.alerts import channels, outbox, review
from schedules.dispatch.claim import tick
from schedules.models import Schedule
from schedules.reports import weekly
from schedules.request import ScheduleRequest
from tests.demo import estate
from tests.support.providers import Answer
from tests.support.site import Reply

DEMO = Actor("demo", "pages")
# A newcomer waits for each run of the history, so it is short, and the server itself checks the many other domains.
DAYS = 14
CRTSH_DOWN, SERVER_DOWN = range(4, 8), (9, 10)
THE_OTHERS = "All other domains, weekly"
SHOPS = ["larkfield.example", "xn--bcherhof-65a.example", "harbourlight.example", "tern.example"]
BRANDS = [f"{name}.example" for name in ("alder", "birch", "cedar")]
SOURCES = ["crtsh", "certspotter", "hackertarget"]
OFFICES = {"Bern": "Marktgasse 1", "Leeds": "2 Mill Hill", "Zürich": "Seeweg 3"}
FRONT_PAGE = """<body style="margin: 0; padding: 25vh 0; background: #17504a; color: white; font: 3em serif">
<center><h1>Larkfield</h1><p>A made-up company, with made-up offices.</p></center>"""


class Internet:
    """What the stand-ins answer on each day."""

    def __init__(self, providers, dns, site):
        self._providers, self._dns, self._site = providers, dns, site
        estate.populate(providers, dns)

    def become(self, day):
        for index, target in enumerate(SHOPS + BRANDS):
            labels = ["www", "mail", "api", "cdn"]
            appearing = enumerate(("shop", "vpn", "staging", "sso", "status", "grafana"))
            labels += [label for step, label in appearing if day >= 1 + step * 2 + index % 4]
            labels += ["legacy"] if not 2 + index * 2 <= day < 11 + index * 4 else []
            labels += [f"pr-{number}.preview" for number in range(day // 2)] if target == SHOPS[-1] else []
            names = [f"{label}.{target}" for label in labels]
            for source in (*SOURCES, "urlscan"):
                self._providers.hosts(source, target, names)
            self._dns.zone.pop(f"legacy.{target}", None)
            self._dns.zone |= {name: f"A 192.0.2.{10 + number}" for number, name in enumerate(names)}
            self._dns.zone[target] = ["A 192.0.2.10", *estate.APEX]
            # Every other target repairs it.
            dangles = 8 <= day < (DAYS - 2 if index % 2 else DAYS + 1)
            self._dns.zone[f"cdn.{target}"] = f"CNAME {'retired' if dangles else 'edge'}.cdn.test"

        self._dns.zone[f"mail.{SHOPS[0]}"] = "A 192.168.1.25"
        self._providers.script("crtsh", Answer(body="<html>Too busy</html>") if day in CRTSH_DOWN else Answer())
        self._providers.script("urlscan", Answer(403) if day > DAYS - 6 else Answer())

        offices = OFFICES | ({"Oslo": "Kaigata 4"} if day >= 9 else {})
        offices |= {"Leeds": "40 Canal Wharf"} if day >= DAYS - 1 else {}
        items = "".join(f"<li><h3>{city}</h3><p>{street}</p></li>" for city, street in offices.items())
        self._site.pages["/offices"] = f'<h1>Offices</h1><ul class="offices">{items}</ul>'
        jobs = "jobs" if day < DAYS - 3 else "vacancies"
        self._site.pages["/jobs"] = f'<h1>Jobs</h1><ul class="{jobs}"><li><h3>Night porter</h3></li></ul>'
        self._site.pages["/"] = FRONT_PAGE
        self._site.pages["/alerts"] = Reply("ok")


def _schedules(start, site, most_targets):
    def daily(hour):
        return {"frequency": "daily", "start_at": start + timedelta(hours=hour), "timezone": "Europe/Berlin"}

    def recipe(name, **fields):
        fields = {field: {"css": selector} for field, selector in fields.items()}
        return {
            "name": name,
            "url": site.url(f"/{name}"),
            "item": f"ul.{name} li",
            "key": min(fields),
            "fields": fields,
        }

    alerts = {"channels": ["Security team", "Shop team"]}
    soon = start + timedelta(days=DAYS + 10)
    return [
        {
            "name": "Shops, daily with DNS",
            "targets": SHOPS[:most_targets],
            "run": {"sources": SOURCES, "dns_resolve": True},
            "timing": daily(0),
            "authorization": {
                "activity": "P1",
                "targets": SHOPS[:most_targets],
                "note": "Our own zones",
                "expires_at": soon,
            },
            "alerts": alerts,
        },
        {
            "name": "Brand domains, weekly",
            "targets": BRANDS[:most_targets],
            "run": {"sources": ["crtsh", "urlscan"]},
            "timing": daily(1) | {"frequency": "weekly", "timezone": "America/New_York"},
            "alerts": alerts,
        },
        {
            "name": "Company site",
            "targets": [site.address],
            "run": {"pages": [recipe("offices", city="h3", street="p"), recipe("jobs", title="h3")]},
            "timing": daily(2),
            "authorization": {"activity": "P2", "targets": [site.address], "note": "The demo's own site"},
            "alerts": alerts,
        },
        {
            "name": THE_OTHERS,
            "targets": estate.DOMAINS[:most_targets],
            "run": {"sources": estate.SOURCES, "dns_resolve": True, "registration": True},
            "timing": daily(24 * (DAYS + 6)) | {"frequency": "weekly"},
            "authorization": {"activity": "P1", "targets": estate.DOMAINS[:most_targets], "note": "Our own zones"},
            "alerts": alerts,
        },
        {
            "name": "Cloud sites",
            "targets": [estate.CLOUD],
            "run": {"sources": ["crtsh"], "dns_resolve": True, "registration": True, "web": True},
            "timing": daily(24 * (DAYS - 2) + 2),
            "authorization": {"activity": "P2", "targets": [estate.CLOUD], "note": "The demo's own sites"},
            "alerts": alerts,
        },
        {
            "name": "Parked domains",
            "targets": ["parked.example"],
            "run": {"sources": ["crtsh"]},
            "timing": daily(3) | {"frequency": "monthly"},
            "enabled": False,
        },
    ]


def _profiles(most_targets):
    owners = ["Web team", "Marketing", "IT operations", "Legal"]
    described = {
        domain: profiles.ProfileRequest(owner=owners[index % 4], tags=["acquired", *["payments"] * ("-pay" in domain)])
        for index, domain in enumerate(estate.DOMAINS[:most_targets])
        if index % 7
    }
    described |= dict.fromkeys(SHOPS[:most_targets], profiles.ProfileRequest(owner="Shop team", tags=["shop", "eu"]))
    described |= dict.fromkeys(BRANDS[:most_targets], profiles.ProfileRequest(owner="Marketing", tags=["brand"]))
    return described | {"sold.example": profiles.ProfileRequest(note="Sold with the hotels.", archived=True)}


def live_through(providers, dns, site, days=range(DAYS + 1), most_targets=None):
    """Ends a few hours ago. The server is down on two of the days, so that there are missed times to explain."""
    start = datetime.now(UTC).replace(minute=0, second=0, microsecond=0) - timedelta(days=DAYS, hours=4)
    internet = Internet(providers, dns, site)
    with time_machine.travel(start - timedelta(hours=1)) as clock:
        channels.add("Security team", "webhook", site.url("/alerts"), DEMO, weekly_report=True)
        channels.add("Shop team", "webhook", site.url("/alerts"), DEMO, tags=["shop"], weekly_report=True)
        profiles.describe(_profiles(most_targets), DEMO)
        for body in _schedules(start, site, most_targets):
            operations.create_schedule(ScheduleRequest.model_validate(body), DEMO)
        for day in (day for day in days if day not in SERVER_DOWN):
            internet.become(day)
            for hour in range(3):
                clock.move_to(start + timedelta(days=day, hours=hour))
                health.beat("demo")
                tick()
                drain()
                review.review()
                weekly.send_due()
                outbox.deliver()
            if day == CRTSH_DOWN[-1]:
                providers.script("crtsh")
                last = Schedule.objects.get(name="Shops, daily with DNS").occurrences.latest("scheduled_for")
                health.beat("demo")
                operations.retry_occurrence(last.schedule_id, last.id, DEMO)
                drain()
        health.beat("demo")
        submit_run(RunRequest(target=SHOPS[0], sources=[*SOURCES, "urlscan", "virustotal"]), DEMO)
        drain()
    Heartbeat.objects.all().delete()


def triage():
    """An accepted problem, a mute and some reviews."""
    known = Problem.objects.filter(subject=f"mail.{SHOPS[0]}")
    accept(list(known), AcceptRequest(note="The office's mail server, which staff reach over the VPN."), DEMO)
    mutes.add(mutes.MuteRequest(pattern=f"pr-*.preview.{SHOPS[-1]}", note="One for each pull request"), DEMO)
    for start, verdict, note in (("shop.", "expected", ""), ("grafana.", "investigate", "Should this be public?")):
        assets = Asset.objects.filter(type="hostname", value__startswith=start).values_list(*reviews.KEY)
        reviews.review(list(assets), reviews.ReviewTerms(verdict=verdict, note=note), DEMO)


def fill_the_other_pages():
    """Triage, a colleague, a key, and a screenshot run for the server to execute."""
    triage()
    keys.create(users.add("exporter", secrets.token_urlsafe(), "viewer", DEMO), "Nightly export", DEMO)
    if not browser_problem(settings.ENGINE):
        company = Schedule.objects.get(name="Company site").revision
        # The recipe tells the screenshot which port the site is on.
        run = {"target": company.targets[0], "pages": company.run["pages"][:1], "screenshot": True}
        authorization = {"activity": "P2", "targets": company.targets, "note": "The demo's own site"}
        submit_run(RunRequest.model_validate(run | {"authorization": authorization}), DEMO, needs_worker=False)


def check_the_other_domains():
    operations.run_now(Schedule.objects.get(name=THE_OTHERS).id, DEMO)
