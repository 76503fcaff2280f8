import subprocess
import sys

import pytest
from pydantic import ValidationError

from runs.engine.config import EngineConfig
from runs.engine.crawl.installation import browser_problem
from runs.engine.crawl.recipe import Recipe
from tests.support.pages import recipe


def make(url="https://{target}/contact", **changes):
    return Recipe.model_validate(recipe(url, **changes))


@pytest.mark.parametrize(
    ("changes", "location"),
    [
        ({"item": "li["}, ("item",)),
        ({"item": "//ul[li[contains(@class)]]"}, ("item",)),
        ({"follow": "//a[@"}, ("follow",)),
        ({"follow": "(1 + 1)"}, ("follow",)),
        ({"fields": {"city": {"css": "h3::text"}}}, ("fields", "city", "css")),
        ({"fields": {"city": {"xpath": ".//a[ends-with(., 'x')]"}}}, ("fields", "city", "xpath")),
        ({"fields": {"city": {"xpath": ".//a[@id=$id]"}}}, ("fields", "city", "xpath")),
        ({"fields": {"city": {"css": "a", "xpath": "a"}}}, ("fields", "city")),
        ({"fields": {"city": {"css": "a", "required": False}}}, ("key",)),
        ({"fields": {}}, ("fields",)),
        ({"key": None}, ("key",)),
        ({"key": "town"}, ("key",)),
        ({"name": "a: b"}, ("name",)),
        ({"name": "a\0"}, ("name",)),
        ({"url": "file:///contact.html"}, ("url",)),
        ({"url": "https://{domain}/"}, ("url",)),
        ({"url": "https://me:secret@{target}/"}, ("url",)),
        ({"wait_for": "ul"}, ("wait_for",)),
        ({"max_pages": 10_001}, ("max_pages",)),
        ({"headers": {"Host": "other.test"}}, ("headers", "Host", "[key]")),
        ({"headers": {"X-Key": "a\r\nX-Other: b"}}, ("headers", "X-Key")),
        ({"selector": "li"}, ("selector",)),
    ],
)
def test_a_mistake_is_refused_at_its_field(changes, location):
    with pytest.raises(ValidationError) as raised:
        make(**changes)
    assert [error["loc"] for error in raised.value.errors()] == [location]


def test_rendering_without_playwright_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright", None)
    with pytest.raises(ValidationError, match=r'pip install "\.\[browser\]"'):
        make(render=True)


def test_a_browser_setting_that_names_no_program_is_explained():
    assert "HARVESTVIEW_BROWSER is /no/such" in browser_problem(EngineConfig(browser="/no/such"))


def test_importing_a_recipe_leaves_playwright_alone():
    code = "import sys, runs.engine.crawl.recipe; sys.exit('playwright' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("url", "target", "expected"),
    [
        ("https://www.{target}/", "larkfield.example", True),
        ("https://LARKFIELD.example./", "larkfield.example", True),
        ("https://bücher.example/", "xn--bcher-kva.example", True),
        ("http://{target}:8080/", "2001:db8::1", True),
        ("https://not{target}/", "larkfield.example", False),
        ("https://{target}.other.test/", "larkfield.example", False),
        ("https://other.test/?site={target}", "larkfield.example", False),
        ("https://www.{target}/", "192.0.2.1", False),
    ],
)
def test_the_first_page_is_in_scope_at_or_beneath_the_target(url, target, expected):
    assert make(url).in_scope(target) is expected


def test_targets_limit_where_a_recipe_applies():
    assert make().applies_to("a.example")
    assert make(targets=["a.example"]).applies_to("a.example")
    assert not make(targets=["a.example"]).applies_to("b.example")


def test_the_fingerprint_follows_what_is_read_but_not_headers_or_targets():
    assert make(headers={"X-Key": "1"}, targets=["a.example"], max_pages=50).fingerprint == make().fingerprint
    assert make(item="li").fingerprint != make().fingerprint


def test_header_values_are_not_shown():
    secretive = make(headers={"X-Key": "hunter2"})
    assert "hunter2" not in repr(secretive)


def test_a_recipe_has_the_fingerprint_that_release_1_0_0_gave_it():
    assert Recipe(**recipe("https://{target}/", item="li", follow="a")).fingerprint == "a9ed9c31e2425e3d"
