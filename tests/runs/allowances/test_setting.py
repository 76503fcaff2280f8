"""A source's key and allowance, as an administrator sets them in the pages."""

import pytest
from django.db import connections

from harvestview.access.models import AuditEntry
from runs.models import SourceSetting
from tests.support.providers import Answer
from tests.support.visits import visit
from tests.support.work import finished_run, make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")

KEY = "typed-key-51c2"
PAGE = "/sources/bevigil/"


def ask(providers):
    """How bevigil's execution ends, and the keys that it sent."""
    providers.requests.clear()
    reason = finished_run(sources=["bevigil"]).executions.get().stop_reason
    return reason or None, {request.headers["X-Access-Token"] for request in providers.requests}


def test_a_key_works_at_once_is_never_shown_and_can_be_removed(administrator, providers, api, caplog):
    caplog.set_level("DEBUG", "runs")
    assert ask(providers) == ("missing-credentials", set())
    page = visit(administrator, PAGE).press("Save", key=f" {KEY}\n")
    assert ask(providers) == (None, {KEY})
    assert "bevigil" in make_schedule(run={"sources": ["urls"]}).revision.run["sources"]

    admin = "/admin/runs/sourcesetting/"
    replies = [administrator.get(path) for path in (PAGE, "/sources/", "/audit/", admin, f"{admin}bevigil/change/")]
    assert {reply.status_code for reply in replies} == {200}
    with connections["runs"].cursor() as cursor:
        cursor.execute("SELECT * FROM runs_sourcesetting")
        (row,) = cursor.fetchall()
    assert KEY not in repr([row, caplog.text, api.get("/sources").text, *(reply.text for reply in replies)])

    page = page.press("Save")
    assert ask(providers) == (None, {KEY})
    page.press("Remove the saved key").press("Remove")
    assert (ask(providers), SourceSetting.objects.count()) == (("missing-credentials", set()), 0)
    entries = AuditEntry.objects.filter(name="bevigil").order_by("id").values_list("actor", "action", "kind", "detail")
    assert list(entries) == [("administrator", action, "provider key", "") for action in ("set", "removed")]


def test_an_allowance_holds_at_once_and_blank_is_the_default(administrator, providers, configure):
    configure(HARVESTVIEW_SOURCE_BEVIGIL_RATE="")
    page = visit(administrator, PAGE).press("Save", key=KEY, allowance="10/Minute, 2/month")
    assert page.value("allowance") == "10/minute,2/month"
    assert [ask(providers)[0] for _ in range(2)] == [None, "allowance"]
    page.press("Save", allowance="")
    assert ask(providers)[0] is None


def test_the_environment_wins(administrator, providers, configure):
    SourceSetting.objects.create(name="bevigil", key=KEY, allowance="1/month")
    configure(HARVESTVIEW_SOURCE_BEVIGIL_KEY="from-the-environment")
    assert ask(providers) == (None, {"from-the-environment"})
    assert administrator.get(PAGE).text.count("which wins over this page") == 2
    administrator.post(PAGE, {"key": "another", "allowance": "9/day"})
    assert list(SourceSetting.objects.values_list("key", "allowance")) == [(KEY, "1/month")]


def test_a_test_says_how_it_went_and_a_new_key_ends_the_old_ones_pause(administrator, providers):
    providers.script("bevigil", Answer(401), Answer(429, headers={"Retry-After": 900}), Answer())

    def tested(key):
        return administrator.post(PAGE, {"key": key, "test": "1"}, follow=True).text

    assert "It was not tested. Get a key" in tested("")
    assert "The test failed. BeVigil denied access" in tested("wrong")
    assert "asked too often" in tested("spent")
    assert "BeVigil answered the test." in tested(KEY)
    assert [request.headers["X-Access-Token"] for request in providers.requests] == ["wrong", "spent", KEY]


@pytest.mark.parametrize(
    ("typed", "words"),
    [({"key": f"{KEY}\u200b"}, "outside ASCII"), ({"key": KEY, "allowance": "5/week"}, "is not an allowance")],
)
def test_a_mistake_is_explained_and_nothing_is_saved_or_echoed(administrator, configure, typed, words):
    configure(HARVESTVIEW_SOURCE_BEVIGIL_RATE="")
    text = administrator.post(PAGE, typed).text
    assert (words in text, KEY in text, SourceSetting.objects.count()) == (True, False, 0)


def test_it_is_for_administrators_alone(operator):
    replies = [operator.get(PAGE), operator.post(PAGE, {"key": KEY}), operator.post(f"{PAGE}remove-key/")]
    assert [reply.status_code for reply in replies] == [403] * 3
    assert PAGE not in operator.get("/sources/").text


def test_routeviews_has_its_key_set_and_tested_as_a_source_has(administrator, providers, configure):
    configure(HARVESTVIEW_SOURCE_ROUTEVIEWS_RATE="", HARVESTVIEW_SOURCE_ROUTEVIEWS_KEY="")
    page = visit(administrator, "/sources/").follow("RouteViews").press("Save and test", key=KEY)
    assert "RouteViews answered the test." in page.text
    assert "the default: 10 requests a second" in page.text
    finished_run("AS64500", sources=[], routeviews=True)
    assert [request.headers["Api-Key"] for request in providers.requests] == [KEY] * 3
    providers.script("routeviews", Answer(401))
    assert "The test failed. RouteViews denied access" in page.press("Save and test").text
