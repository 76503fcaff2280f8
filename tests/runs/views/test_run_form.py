import pytest

from runs.models import Grant, PageSnapshot, Run
from runs.queue.worker import drain
from tests.support.pages import LOOPBACK, offices
from tests.support.site import Site
from tests.support.visits import visit

pytestmark = [pytest.mark.django_db(databases="__all__"), pytest.mark.usefixtures("worker")]

RECIPE = {
    "recipe-name": "offices",
    "recipe-url": "https://{target}/contact",
    "recipe-item": "ul.offices li",
    "recipe-key": "city",
    "field-0-name": "city",
    "field-0-selector": "h3",
}


@pytest.fixture
def form(operator):
    return visit(operator, "/runs/new/")


def test_a_target_is_enough(form):
    page = form.press("Start run", target=" Example.COM. ")

    run = Run.objects.get()
    assert page.path == f"/runs/{run.id}/"
    assert (run.target, run.template.sources, run.get_priority_display()) == ("example.com", ["crtsh"], "high")


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"target": ""}, "Target: Fill this in."),
        ({"target": "co.uk"}, "Target: This is not a target"),
        ({"limit": "0"}, "Results per source: This should be greater than or equal to 1."),
        ({"limit": "many"}, "Results per source: Enter a whole number."),
        ({"dns_resolvers": "nowhere"}, "DNS resolvers: "),
        ({"sources": None}, "Choose at least one source or action."),
    ],
)
def test_a_fault_names_its_field_and_keeps_the_typing(form, typed, error):
    page = form.press("Start run", {"target": "example.com", "start": "7"} | typed)

    [shown] = page.errors
    assert shown.startswith(error)
    assert page.value("start") == "7"
    assert not Run.objects.exists()


def test_dns_work_waits_for_a_confirmation_of_the_target_shown(form):
    asked = form.press("Start run", target="example.com", dns_resolve="on")
    assert asked.texts("#authorization li") == ["example.com"]

    asked_again = asked.press("I am authorized", {"authorization-note": "Contract 7"}, target="other.example")
    assert asked_again.texts("#authorization li") == ["other.example"]
    expired = asked_again.press("I am authorized", {"authorization-expires_at": "2001-01-01T00:00"})
    assert "has expired" in expired.text
    assert not Run.objects.exists()

    expired.press("I am authorized", {"authorization-expires_at": ""})
    grant = Run.objects.get().grant
    assert (grant.target, grant.activity) == ("other.example", "P1")
    assert (grant.note, grant.granted_by) == ("Contract 7", "operator")


def test_a_recipe_is_built_from_fields(form):
    editor = form.press("Add a recipe", target="example.com").press("Add a field", RECIPE)
    link = {"field-1-name": "map", "field-1-language": "xpath", "field-1-selector": ".//a", "field-1-optional": "on"}
    asked = editor.press("Start run", link | {"field-1-attribute": "href", "recipe-headers": "X-Key: a:b"})
    page = asked.press("I am authorized")

    [recipe] = Run.objects.get().template.options["pages"]
    assert recipe["fields"] == {
        "city": {"css": "h3", "xpath": None, "attribute": None, "required": True},
        "map": {"css": None, "xpath": ".//a", "attribute": "href", "required": False},
    }
    assert recipe["headers"] == {"X-Key": "a:b"}
    request = page.follow("Request")
    assert "X-Key" in request.text
    assert "a:b" not in request.html


@pytest.mark.parametrize(
    ("field", "typed", "error"),
    [
        ("field-0-selector", "h3[", "not a usable CSS selector"),
        ("field-0-selector", "", "Fill this in."),
        ("field-0-attribute", "a b", "just the attribute's name"),
        ("recipe-key", "town", "must name one of the fields"),
        ("recipe-url", "contact", "whole http or https URL"),
        ("recipe-targets", "co.uk", "not a target"),
        ("recipe-headers", "X-Key", "Line 1 needs a colon"),
        ("recipe-headers", "X-Key: ********", "Give its real value"),
    ],
)
def test_a_fault_in_a_recipe_is_shown_at_its_field(form, field, typed, error):
    page = form.press("Add a recipe", target="example.com").press("Start run", RECIPE | {field: typed})

    assert error in page.texts(f"#id_{field}_error")[0]
    assert (page.value(field) or "").strip() == typed
    assert not Run.objects.exists()


def test_damaged_recipes_are_a_bad_request(operator):
    for data in ({"recipes": "[1]"}, {"recipes": "[]", "open_recipe": "3"}, {"recipe": "edit:0"}):
        assert operator.post("/runs/new/", data).status_code == 400


def test_a_trial_reads_one_page_and_explains_a_broken_one(operator, form, configure):
    configure(**LOOPBACK)
    with Site({"/": offices("Berlin", "Zürich", links=["/2"])}) as site:
        typed = RECIPE | {"recipe-url": site.url("/", "{target}"), "recipe-follow": "a"}
        asked = form.press("Add a recipe", target="127.0.0.1").press("Try it", typed)
        assert not Grant.objects.exists()

        waiting = asked.press("I am authorized")
        assert waiting.poll == 1
        drain()
        worked = waiting.press("Look for the result")
        assert (worked.rows("#trial"), worked.poll) == ([["Berlin"], ["Zürich"]], None)
        assert site.paths == ["/"]
        assert Run.objects.get().trial

        site.pages["/"] = "<script>alert(1)</script>"
        waiting = worked.press("Try it")
        drain()

    broken = waiting.press("Look for the result")
    assert "matched nothing" in broken.texts("#trial")[0]
    stored = broken.follow("Open the run").follow("Broken pages").follow("Read its HTML")
    assert stored.texts("pre")[0] == "<script>alert(1)</script>"
    assert "Berlin" in stored.texts("pre")[1]
    download = operator.get(f"/runs/snapshots/{PageSnapshot.objects.get(worked=False).id}.txt")
    assert download["Content-Type"] == "text/plain; charset=utf-8"


def test_a_trial_keeps_to_the_targets_of_the_form(form):
    editor = form.press("Add a recipe")
    assert "First give a target" in editor.press("Try it", RECIPE).errors[0]
    elsewhere = editor.press("Try it", RECIPE, target="example.com", trial_target="other.example")
    assert "such as example.com" in elsewhere.errors[0]
