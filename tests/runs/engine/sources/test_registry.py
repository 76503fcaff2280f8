import re
import sys
from pathlib import Path

import pytest

from runs.engine.config import EngineConfig, rates_of
from runs.engine.messages import Checkpointed, Rate
from runs.engine.sources import find, registry, why_left_out
from runs.engine.sources.left_out import LEFT_OUT
from tests.support.engine import TARGET, run_job
from tests.support.providers import Answer

ROOT = Path(__file__).parents[4]

PLUG_IN = """
from dataclasses import replace
from runs.engine.sources import Source

GOOD = Source(
    name="inventory", title="Our inventory", description="Our own hosts.", url="https://inventory.example",
    collect=lambda execution: execution.add("hostname", f"plug.{execution.target}"),
)
CRASHING = replace(GOOD, name="crashing", collect=lambda execution: {}[execution.key])
TAKEN = replace(GOOD, name="CRT_NAME")
SELECTOR = replace(GOOD, name="all")
NOT_A_SOURCE = 7
"""

PAGING_PLUG_IN = """
from runs.engine.sources import Source
from runs.engine.sources.paging import Pages, note_cap

def collect(execution):
    pages = Pages(execution, "start")
    for cursor in pages:
        reply = execution.http.get("/hosts", params={"page": cursor})
        body, names = reply.listing("data", "hosts")
        for name in names:
            execution.add("hostname", name)
        if body.get("capped"):
            note_cap(execution, reply, 2)
        elif "next" in body:
            pages.continue_at(body["next"], reply)

SOURCE = Source(name="cmdb", title="Our CMDB", description="Our hosts.", url="https://cmdb.example", collect=collect)
"""


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a package whose entry points are these names in its code, and gives the sources that it added."""

    def install(code, *names):
        (tmp_path / "our_sources.py").write_text(code)
        package = tmp_path / "our_sources-1.0.dist-info"
        package.mkdir()
        (package / "METADATA").write_text("Name: our-sources\nVersion: 1.0\n")
        lines = "".join(f"{name.lower()} = our_sources:{name}\n" for name in names)
        (package / "entry_points.txt").write_text(f"[harvestview.sources]\n{lines}")
        built_in = set(registry())
        monkeypatch.syspath_prepend(tmp_path)
        registry.cache_clear()
        return set(registry()) - built_in

    yield install
    sys.modules.pop("our_sources", None)
    registry.cache_clear()


@pytest.fixture
def plug_ins(install):
    return install(PLUG_IN, "MISSING", "GOOD", "CRASHING", "TAKEN", "SELECTOR", "NOT_A_SOURCE")


def ask_the_cmdb(providers, *bodies):
    providers.script("cmdb", *(Answer(body=body) for body in bodies))
    environment = {"HARVESTVIEW_SOURCE_CMDB_URL": f"{providers.url}/cmdb", "HARVESTVIEW_SOURCE_CMDB_KEY": "our-key"}
    return run_job(sources=["cmdb"], environment=environment)


def test_a_source_is_found_in_any_letter_case():
    assert find("SECURITYTRAILS").name == "securityTrails"
    assert find("nothing") is None


def test_a_rate_setting_replaces_the_default_allowance():
    config = EngineConfig.from_environment({"HARVESTVIEW_SOURCE_CRT_NAME_RATE": "unlimited"})
    assert (find("crt-name").rate(config), find("crtsh").rate(config)) == (None, Rate(5, 60))


def test_capabilities_use_the_selectors_words():
    assert find("urlscan").capabilities == ("asns", "ips", "subdomains", "urls")


def test_a_package_adds_a_source_and_its_broken_ones_are_left_out(plug_ins, caplog):
    assert plug_ins == {"inventory", "crashing"}
    assert len(caplog.get_records("setup")) == 4
    assert run_job(sources=["inventory"]).values() == [f"plug.{TARGET}"]


def test_a_source_that_crashes_fails_alone_and_logs_no_key(plug_ins, caplog):
    environment = {"HARVESTVIEW_SOURCE_CRASHING_KEY": "s3cret-key"}
    transcript = run_job(sources=["crashing", "inventory"], source_workers=1, environment=environment)
    assert transcript.outcome("crashing") == ("failed", "internal-error")
    assert transcript.outcome("inventory") == ("completed", None)
    assert "crashing raised KeyError" in caplog.text
    assert "s3cret-key" not in caplog.text + repr(transcript.messages)


def test_the_manuals_example_source_works(install, providers):
    install(re.search(r"```python\n(.*?)```", (ROOT / "docs/sources.md").read_text(), re.DOTALL)[1], "SOURCE")
    transcript = ask_the_cmdb(providers, {"hosts": [f"WWW.{TARGET}", "elsewhere.test"]})
    assert (transcript.values(), transcript.outcome("cmdb")) == ([f"www.{TARGET}"], ("completed", None))
    (request,) = providers.requests
    assert (request.path, request.query, request.headers["X-Key"]) == ("/hosts", {"domain": TARGET}, "our-key")


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [
        ({}, ("completed", None)),
        ({"capped": True}, ("partial", "result-limit")),
        ({"next": "second"}, ("partial", "repeated-cursor")),
    ],
)
def test_a_packages_source_pages_and_says_when_its_answer_is_cut_off(install, providers, ending, outcome):
    install(PAGING_PLUG_IN, "SOURCE")
    first, second = ({"data": {"hosts": [f"{label}.{TARGET}"]}} for label in "ab")
    transcript = ask_the_cmdb(providers, first | {"next": "second"}, second | ending)
    assert (transcript.values(), transcript.outcome("cmdb")) == ([f"a.{TARGET}", f"b.{TARGET}"], outcome)
    assert [request.query["page"] for request in providers.requests] == ["start", "second"]


def test_the_manuals_paged_example_stores_its_cursor_and_notices_a_cap(install, providers):
    declaration, paging = re.findall(r"```python\n(.*?)```", (ROOT / "docs/sources.md").read_text(), re.DOTALL)[:2]
    install(declaration.replace("SOURCE =", f"{paging}\nSOURCE ="), "SOURCE")
    first, second = ({"hosts": [f"{label}.{TARGET}"], "total": 3} for label in "ab")
    transcript = ask_the_cmdb(providers, first | {"more": True}, second)
    assert (len(transcript.values()), transcript.outcome("cmdb")) == (2, ("partial", "result-limit"))
    assert transcript.of(Checkpointed)[0].data["cursor"] == 2


def test_the_manual_lists_every_source_as_it_is_declared():
    def row(source):
        key = "no" if not source.credentials else "optional" if source.key_optional else "needed"
        periods = {1: "second", 2: "2 seconds", 60: "minute", 3600: "hour", 86400: "day", 31 * 86400: "month"}
        allowance = ", ".join(f"{requests}/{periods[seconds]}" for requests, seconds in rates_of(source.allowance))
        kind = "witness" if source.witness else "sampler" if source.sampler else "-"
        cells = [f"`{source.name}`", source.description, ", ".join(source.capabilities), source.activity]
        return f"| {' | '.join([*cells, key, allowance, kind])} |"

    rows = re.findall(r"^\| `[a-z].* \| P[012] \|.*$", (ROOT / "docs/sources.md").read_text(), re.MULTILINE)
    assert rows == [row(source) for source in registry().values()]


def test_the_manual_names_every_source_that_is_left_out():
    section = (ROOT / "docs/sources.md").read_text().partition("## Left out on purpose")[2].partition("\n## ")[0]
    assert {name for cell in re.findall(r"(?m)^\| (`.*?) \|", section) for name in re.findall(r"\w+", cell)} == {
        *LEFT_OUT
    }


def test_a_package_may_offer_a_source_that_is_left_out(install):
    assert why_left_out("yahoo")
    install(PLUG_IN.replace('"inventory"', '"yahoo"'), "GOOD")
    assert why_left_out("yahoo") is None
