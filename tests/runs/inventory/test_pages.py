from uuid import uuid4

import pytest
from django.core.management import call_command
from django.db import connections
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from lxml import html

from runs.inventory import counts, projection
from runs.inventory.comparison import compare
from runs.models import Resolution
from tests.support.evidence import Gave, record, recorded
from tests.support.work import make_schedule

pytestmark = pytest.mark.django_db(databases="__all__")


def read(client, url, query=None, **options):
    reply = client.get(url, query, **options)
    assert reply.status_code == 200
    return html.fromstring(reply.content.decode())


def texts(page, css):
    return [" ".join(element.text_content().split()) for element in page.cssselect(css)]


def test_pages_need_a_sign_in_and_say_what_to_do_when_empty(viewer, stranger):
    for url in ("/changes/", "/assets/", "/compare/", "/targets/example.com/"):
        assert stranger.get(url).status_code == 302
        assert texts(read(viewer, url), ".empty")
    assert stranger.get("/assets.csv").status_code == 302


def test_the_feed_is_filtered_by_target_schedule_batch_run_kind_type_and_day(viewer):
    series, batch = make_schedule(name="Shops").series, str(uuid4())
    recorded(crtsh="www old", days_ago=9)
    first = recorded(crtsh="www a", days_ago=5, run={"series": series, "batch": batch})
    recorded(crtsh="www a amy@example.com")
    day = timezone.localdate(first.completed_at)

    def listed(**query):
        return [text.partition(".")[0] for text in texts(read(viewer, "/changes/", query), "td.break .name")]

    assert listed() == listed(target="EXAMPLE.com") == ["amy@example", "old", "a"]
    assert listed(schedule_id=series) == listed(occurrence_id=batch) == ["a"]
    assert listed(run=first.id) == listed(since=day, until=day) == ["a"]
    assert (listed(kind="gone"), listed(type="email"), listed(target="exam")) == (["old"], ["amy@example"], [])
    page = read(viewer, "/changes/", {"schedule_id": series})
    assert texts(page, "option[selected]")[0] == "Shops"
    assert page.cssselect(f'a[href="{reverse("runs:detail", args=[first.id])}"]')
    first.delete()
    assert "Its run has been pruned" in read(viewer, "/changes/").text_content()


def test_what_was_found_late_is_listed_and_counted_only_when_asked_for(viewer, api, capsys):
    recorded(crtsh=Gave("www", "partial"))
    run = recorded(crtsh="www dusty")
    for url in ("/", "/changes/", "/targets/example.com/"):
        assert "dusty" not in read(viewer, url).text_content()
    call_command("changes")
    assert "dusty" not in capsys.readouterr().out
    assert (api.get("/changes").json(), counts.of_runs([run.id])[run.id].total) == ([], 0)

    assert texts(read(viewer, "/changes/", {"kind": "late"}), "td.break .name") == ["dusty.example.com"]
    assert [change["kind"] for change in api.get("/changes?kind=late").json()] == ["late"]
    call_command("changes", "--kind", "late")
    assert "dusty" in capsys.readouterr().out


def test_a_change_of_the_target_itself_shows_old_and_new_and_links_to_its_page(viewer):
    for mail in ("10 one.test", "10 <b>two.test"):
        run = recorded(**{"dns-resolve": ""}, signal=False)
        Resolution.objects.create(run=run, name="example.com", status="no-data", records={"MX": [mail]})
    projection.catch_up()
    page = read(viewer, "/changes/")
    assert texts(page, "del, ins") == ["10 one.test", "10 <b>two.test"]
    assert page.cssselect("td.break a")[0].get("href") == "/targets/example.com/"


def test_a_bad_filter_is_explained(viewer):
    for url in ("/changes/?run=x", "/changes/?until=9999-12-31", "/changes/?schedule_id=%00", "/assets/?q=%00"):
        assert texts(read(viewer, url), "[role=alert] p"), url
    assert viewer.get("/assets/timeline/?target=%00").status_code == viewer.get("/compare/?a=x").status_code == 404


def test_a_changed_record_shows_its_old_and_new_fields_as_text(viewer):
    key = "<script>&a=/?#"
    recorded(page_offices=[record(key, city="Bern", phone="=1+1")])
    recorded(page_offices=[record(key, city="Bern", phone="<b>2</b>")])
    feed = read(viewer, "/changes/")
    timeline = read(viewer, feed.cssselect("td.break > a")[0].get("href"))
    for page in (feed, timeline):
        assert texts(page, ".side-by-side tbody tr > *") == ["phone", "=1+1", "<b>2</b>", "city", "Bern", "Bern"]
    assert texts(timeline, "h1 .name") == [f"offices: {key}"]


def test_long_fields_are_shown_where_they_differ(viewer):
    for days in (30, 90):
        recorded(page_offices=[record("Bern", terms=f"{'word ' * 600}within {days} days")])
    old, new = texts(read(viewer, "/changes/"), ".side-by-side td")
    assert (old[-14:], new[-14:], len(old) < 2000) == ("within 30 days", "within 90 days", True)


def test_an_assets_page_says_what_each_source_holds(viewer):
    recorded(crtsh="www", rapiddns="www", thc="www", waybackarchive="www", days_ago=1)
    recorded(crtsh="www", rapiddns="mail", thc="", waybackarchive="")
    page = read(viewer, "/assets/timeline/", {"target": "example.com", "type": "hostname", "value": "www.example.com"})
    assert texts(page, "td.toned") == [
        "Vouches for it.",
        "Missing from its last complete answer.",
        "Missing from its latest answer, which is in doubt.",
        "Not a witness: its silence says nothing.",
    ]
    assert texts(page, "#timeline .badge") == ["first seen"]


def test_a_targets_page_shows_the_holes_in_its_coverage(viewer):
    target = "xn--bcherhof-65a.example"
    recorded(target, crtsh="www old", rapiddns=Gave("", "failed", "http-503"), days_ago=2)
    recorded(target, crtsh="www", days_ago=1)
    recorded(target, crtsh="www", rapiddns=Gave("www", "partial"))
    page = read(viewer, "/targets/bücherhof.example/")
    assert texts(page, ".coverage td.nowrap") == ["✓✓✓", "½·✕"]
    assert "failed (http-503)" in page.cssselect(".coverage .tone-bad")[0].get("title")
    assert (texts(page, "#states dd"), texts(page, "#hostnames dt")) == (["1", "0", "1"], ["Unchecked hosts"])
    assert len(page.cssselect("svg.chart polygon")) == 2


def test_comparing_keeps_not_known_apart_from_absent(viewer):
    earlier = recorded(
        crtsh="same dropped shared",
        rapiddns="shared unasked dead",
        waybackarchive="archived",
        thc=Gave("", "rate-limited", "http-429"),
        page_offices=[record("Bern", phone="1")],
    )
    later = recorded(
        crtsh="same added",
        rapiddns=Gave("", "failed", "http-503"),
        waybackarchive="",
        thc="late",
        page_offices=[record("Bern", phone="2")],
    )
    Resolution.objects.create(run=later, name="dead.example.com", status="nxdomain")
    rows = {row.value.partition(".")[0]: row for row in compare(earlier, later)}
    assert {label: row.outcome for label, row in rows.items()} == {
        "added": "added",
        "dropped": "absent",
        "dead": "absent",
        "offices: Bern": "changed",
        "same": "same",
    } | dict.fromkeys(["shared", "unasked", "archived", "late"], "not-known")
    assert rows["shared"].later.reason == "rapiddns failed (http-503)"
    assert rows["late"].earlier.reason == "thc was throttled (http-429)"

    for query in ({"b": later.id}, {"a": later.id, "b": earlier.id}):
        page = read(viewer, "/compare/", query | {"show": "absent"})
        assert texts(page, "td .name") == ["dead.example.com", "dropped.example.com"]
    assert texts(read(viewer, "/compare/", {"b": earlier.id}), "tbody tr") == texts(
        read(viewer, "/compare/", {"b": later.id}), "tbody tr"
    )
    assert texts(read(viewer, "/compare/", {"b": recorded("alone.example", crtsh="www").id}), ".empty")
    assert viewer.get("/compare/", {"a": earlier.id, "b": recorded("other.example", crtsh="").id}).status_code == 400


def test_a_narrowed_run_or_an_edited_recipe_shows_nothing_absent():
    earlier = recorded(crtsh="www", page_offices=[record("Bern")], fingerprints={"offices": "one"})
    narrowed = recorded(crtsh="", page_offices=[], fingerprints={"offices": "one"}, options={"start": 5})
    edited = recorded(crtsh="www", page_offices=[], fingerprints={"offices": "two"})
    assert [row.outcome for row in compare(earlier, narrowed)] == ["not-known", "not-known"]
    assert [row.outcome for row in compare(earlier, edited)] == ["not-known", "same"]


def test_the_number_of_queries_does_not_grow_with_the_rows(viewer):
    def queries():
        with CaptureQueriesContext(connections["runs"]) as captured:
            for url in ("/changes/", "/assets/?q=host", "/targets/example.com/"):
                read(viewer, url)
        return len(captured)

    recorded(crtsh="host")
    recorded(crtsh="host0")
    few = queries()
    for number in range(1, 9):
        recorded(crtsh=f"host{number}", rapiddns="host")
    assert queries() == few
