import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from runs.allowances.coverage import estimate
from runs.allowances.source_health import health_of_sources
from runs.engine.sources import registry
from tests.support.providers import KEY, Answer
from tests.support.work import finished_run

pytestmark = pytest.mark.django_db(databases="__all__")
# `check` works in threads, which see only what is committed.
committing = pytest.mark.django_db(databases="__all__", transaction=True)


@pytest.fixture
def history(providers, configure):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="2/hour", HARVESTVIEW_SOURCE_SHODAN_KEY=KEY)
    providers.script("rapiddns", Answer(), Answer(403))
    for _ in range(4):
        finished_run(sources=["crtsh", "rapiddns"])


def test_the_api_and_the_page_say_how_each_source_stands(history, viewer_api, viewer):
    reply = viewer_api.get("/sources")
    sources = {source["name"]: source for source in reply.json()["sources"]}
    assert list(sources) == list(registry())
    assert {"name": "dns-brute", "activity": "P1"} in reply.json()["actions"]
    original = {"activity": "P0", "credentials": ["api-key"], "ready": False, "capabilities": ["subdomains", "urls"]}
    assert sources["bevigil"].items() >= original.items()
    assert (sources["certspotter"]["credentials"], sources["shodan"]["ready"]) == ([], True)

    crtsh, rapiddns = sources["crtsh"], sources["rapiddns"]
    assert crtsh["allowance"] == {"requests": 2, "seconds": 3600, "left": 0, "share": 1}
    assert (crtsh["state"], crtsh["success_rate"], crtsh["last_error"]) == ("used-up", 1, None)
    assert crtsh["next_try_at"].endswith("+00:00")
    assert (rapiddns["state"], rapiddns["success_rate"], rapiddns["allowance"]) == ("failing", 0.25, None)
    assert rapiddns["latency_ms"] > 0
    assert [health.source.name for health in health_of_sources() if health.state == "failing"] == ["rapiddns"]

    page = viewer.get(reverse("sources:list")).text
    for words in ("of 2 requests an hour", "25%", "denied access (HTTP 403)", "HARVESTVIEW_SOURCE_BEVIGIL_KEY"):
        assert words in page
    assert KEY not in page + reply.text


def test_the_window_that_is_used_up_decides(providers, configure, viewer_api, viewer):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="10/minute,2/month")
    assert [finished_run().executions.get().stop_reason for _ in range(3)][-1] == "allowance"
    (crtsh,) = (source for source in viewer_api.get("/sources").json()["sources"] if source["name"] == "crtsh")
    assert (crtsh["state"], crtsh["allowance"]["left"], len(providers.requests)) == ("used-up", 0, 2)
    assert [(window["requests"], window["left"]) for window in crtsh["windows"]] == [(10, 8), (2, 0)]
    assert "0 left of 2 requests a month" in viewer.get(reverse("sources:list")).text
    assert "allows 2 requests a month, so full coverage of 5 targets takes about 62 days" in str(
        *estimate(["crtsh"], 5)
    )


def test_the_page_is_filtered_and_needs_a_sign_in(viewer, stranger):
    url = reverse("sources:list")
    page = viewer.get(url, {"gives": "breaches"}).text
    assert ("source-haveibeenpwned" in page, "source-crtsh" in page) == (True, False)
    assert "No source matches" in viewer.get(url, {"q": "nothing like it", "gives": "nonsense"}).text
    assert stranger.get(url).status_code == 302


def sources_command(*arguments):
    """What it printed, and why it failed, if it did."""
    output = StringIO()
    try:
        call_command("sources", *arguments, stdout=output, stderr=StringIO())
    except CommandError as error:
        return output.getvalue(), str(error)
    return output.getvalue(), None


def test_the_command_lists_sources():
    assert "HARVESTVIEW_SOURCE_BEVIGIL_KEY" in sources_command()[0]
    assert [row["name"] for row in json.loads(sources_command("list", "CRTSH", "--json")[0])] == ["crtsh"]
    assert "no source 'nonsense'" in sources_command("check", "nonsense")[1]


@committing
def test_check_asks_every_provider_exactly_once(providers, configure):
    configure(**providers.environment(keys=True))
    providers.page_size = 1
    output, error = sources_command("check", "--json")
    assert ({row["outcome"] for row in json.loads(output)}, error) == ({"ok"}, None)
    assert sorted(request.source for request in providers.requests) == sorted(registry())


@committing
def test_check_says_what_is_wrong_and_keeps_to_the_allowance(providers, configure):
    configure(HARVESTVIEW_SOURCE_CRTSH_RATE="1/hour")
    finished_run()
    providers.script("rapiddns", Answer(503))
    providers.script("certspotter", Answer(body="<html>Sorry</html>"))
    output, error = sources_command("check", "crtsh,rapiddns", "certspotter", "bevigil")
    assert error == "Not working: rapiddns, certspotter, bevigil."
    for words in ("used up for now. Next try", "HTTP 503", "a web page", "HARVESTVIEW_SOURCE_BEVIGIL_KEY"):
        assert words in output
    assert sorted(request.source for request in providers.requests) == ["certspotter", "crtsh", "rapiddns"]


@pytest.mark.parametrize(("name", "requests", "seconds"), [("hackertarget", 20, 86_400), ("virustotal", 4, 60)])
def test_a_further_window_leaves_the_allowance_that_the_api_gave(configure, viewer_api, name, requests, seconds):
    configure(**{f"HARVESTVIEW_SOURCE_{name.upper()}_RATE": ""})
    (source,) = (each for each in viewer_api.get("/sources").json()["sources"] if each["name"] == name)
    assert len(source["windows"]) > 1
    assert source["allowance"] == {"requests": requests, "seconds": seconds, "left": requests, "share": 1}
