"""One module of another package adds an action, with an option and a new type of finding."""

import json
import re

import pytest
import requests

from runs.engine import actions
from tests.support.installation import ROOT, Installation
from tests.support.site import Reply, Site

MANUAL = (ROOT / "docs/architecture.md").read_text()
BROKEN = """
from dataclasses import replace
from pydantic import create_model
from banners import ACTION

TAKEN = replace(ACTION, name="screenshot", options=create_model("Options", screenshot=(bool, False)))
STRAY_OPTION = replace(ACTION, name="stray", options=create_model("Options", stray=(bool, False), limit=(int, 1)))
CIRCULAR = replace(ACTION, name="circle", options=create_model("Options", circle=(bool, False)), after=("circle",))
"""


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    """The manual's example, installed."""
    folder = tmp_path_factory.mktemp("package")
    (folder / "banners.py").write_text(re.search(r"## Adding an action.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1])
    (folder / "broken.py").write_text(BROKEN)
    (metadata := folder / "banners-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: banners\nVersion: 1.0\n")
    broken = "".join(f"{name.lower()} = broken:{name}\n" for name in ("TAKEN", "STRAY_OPTION", "CIRCULAR"))
    (metadata / "entry_points.txt").write_text(f"[harvestview.actions]\nbanner = banners:ACTION\n{broken}")
    return folder


@pytest.fixture(scope="module")
def world(package):
    web = Site({"/": Reply("Hello", headers={"X-Powered-By": "Tea 1.2"})})
    with web, Installation(PYTHONPATH=str(package), HARVESTVIEW_ALLOW_NETWORKS="127.0.0.0/8") as site:
        site.server = site.serve()
        yield site, web


def request_for(web, **more):
    authorization = {"activity": "P2", "targets": [web.address]}
    return {"target": web.address, "banner": True, "banner_port": web.port, "authorization": authorization, **more}


def found(run):
    return [(finding["type"], finding["value"], finding["actions"]) for finding in run["results"]]


BANNER = [("banner", "Tea 1.2", ["banner"])]


def test_the_api_takes_its_options_and_follows_its_findings(world):
    site, web = world
    run = site.finished(site.api("POST", "/runs", request_for(web))["run_id"])
    assert (found(run), run["activities"], run["request"]["banner_port"]) == (BANNER, ["P2"], web.port)
    assert {"name": "banner", "activity": "P2"} in site.api("GET", "/sources")["actions"]
    assert "Tea 1.2" in site.request("GET", f"/runs/{run['run_id']}/export").text
    narrow = site.request("GET", f"/runs/{run['run_id']}/export", params={"format": "theharvester"})
    assert ("Tea 1.2" in narrow.text, narrow.headers["X-Records-Left-Out"]) == (False, "1")
    assert found(site.finished(site.api("POST", f"/runs/{run['run_id']}/retry")["run_id"])) == BANNER
    assert [asset["value"] for asset in site.api("GET", "/assets?type=banner")] == ["Tea 1.2"]


@pytest.mark.parametrize(("change", "word"), [({"banner_port": 0}, "banner_port"), ({"authorization": None}, "P2")])
def test_the_api_refuses_a_bad_option_and_work_that_is_not_authorized(world, change, word):
    site, web = world
    reply = site.request("POST", "/runs", request_for(web, **change))
    assert (reply.status_code, word in reply.text) == (422, True)


def test_the_command_has_its_flags(world):
    site, web = world
    done = site.command("harvest", web.address, "--banner", "--banner-port", web.port, "--authorize", "P2", "--json")
    assert found(json.loads(done.stdout)) == BANNER


def test_the_form_has_its_fields(world):
    site, web = world
    browser = requests.Session()
    browser.trust_env = False

    def post(url, **fields):
        browser.get(url)
        return browser.post(url, {"csrfmiddlewaretoken": browser.cookies["harvestview_csrf"], **fields})

    post(site.server.first_account_url, username="ada", password1="a made-up password", password2="a made-up password")
    form = browser.get(f"{site.url}/runs/new/").text
    assert ("Read the banner" in form, 'name="banner_port" value="80"' in form) == (True, True)
    assert 'value="banner"' in browser.get(f"{site.url}/schedules/new/").text

    fields = {"target": web.address, "banner": "on", "banner_port": web.port}
    question = post(f"{site.url}/runs/new/", **fields).text
    fields |= {"authorization-note": "", "authorize": re.search(r'name="authorize" value="(\w+)"', question)[1]}
    started = post(f"{site.url}/runs/new/", **fields)
    assert found(site.finished(started.url.split("/")[-2])) == BANNER
    assert f"Banner port: {web.port}" in browser.get(f"{started.url}request/").text


def test_a_broken_declaration_is_left_out_with_its_reason(world):
    site, _ = world
    assert len(site.api("GET", "/sources")["actions"]) == len(actions.registry()) + 1
    for name, reason in (("taken", "is taken"), ("stray_option", "must begin with"), ("circular", "cycle")):
        assert re.search(f"plug-in {name} .* left out: .*{reason}", site.output)


def test_installing_it_changes_no_stored_template_and_removing_it_fails_its_runs(package):
    count = "from runs.models import RunTemplate; print(RunTemplate.objects.count())"
    with Installation() as site, Site() as web:
        site.providers.hosts("crtsh", "example.com", ["www.example.com"])
        for more in ({}, {"PYTHONPATH": str(package)}):
            site.command("harvest", "example.com", "-s", "crtsh", **more).check_returncode()
        assert site.command("shell", "-v0", "-c", count).stdout == "1\n"

        site.serve(PYTHONPATH=str(package), HARVESTVIEW_RUN_WORKER="disabled", HARVESTVIEW_SCHEDULER="disabled")
        site.start("worker")
        (execution,) = site.finished(site.api("POST", "/runs", request_for(web))["run_id"])["action_executions"]
        assert (execution["action"], execution["stop_reason"]) == ("banner", "unknown-action")
