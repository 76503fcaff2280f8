import pytest

from runs.engine.crawl.document import decode, parse
from runs.engine.crawl.extraction import Extractor
from runs.engine.crawl.failure import PageFailure
from runs.engine.crawl.links import canonical
from runs.engine.crawl.recipe import Recipe
from tests.support.pages import offices, recipe

URL = "https://larkfield.example/about/contact"


def extract(html, **changes):
    return Extractor(Recipe.model_validate(recipe(URL, **changes))).extract(parse(html), URL)


def value(html, **field):
    return extract(html, item=None, key=None, fields={"it": field}).items[0].fields["it"]


@pytest.mark.parametrize(
    ("head", "encoding", "charset"),
    [
        ('<meta charset="utf-8">', "utf-8", ""),
        ("", "cp1252", "windows-1252"),
        ("", "cp1252", "ISO-8859-1"),
        ("", "utf-8", "nonsense"),
        ("", "cp1252", "nonsense"),
        ("", "utf-8", "rot13"),
        ('<meta charset="utf-8">', "cp1252", '"latin1"'),
        ('<meta http-equiv="Content-Type" content="text/html; charset=macintosh">', "mac-roman", ""),
        ('<!-- <meta charset="koi8-r"> -->', "utf-8", ""),
        ('<meta charset="utf-16">', "utf-8", ""),
        ('<?xml version="1.0" encoding="iso-8859-1"?>', "cp1252", ""),
        ("", "utf-8-sig", "windows-1252"),
        ("", "utf-16", "utf-8"),
    ],
)
def test_text_reads_the_same_in_every_encoding(head, encoding, charset):
    _, html = decode(f"{head}<h3>Zürich Büro €</h3>".encode(encoding), f"text/html; charset={charset}")
    assert value(html, css="h3") == "Zürich Büro €"


@pytest.mark.parametrize("text", ["£5", "naïve", "Genève µm"])
def test_a_few_western_letters_in_an_undeclared_encoding_are_read_as_such(text):
    assert decode(f"<p>{text}".encode("cp1252"), "text/html") == ("cp1252", f"<p>{text}")


@pytest.mark.parametrize(
    "html",
    [
        "<UL class=offices><li><h3>Bern</h3><li></b><h3>Os\0lo",
        f"<html><body>{offices('Bern')}</body></html>{offices('Oslo')}",
        "<div>" * 500 + offices("Bern", "Oslo"),
    ],
    ids=["unclosed", "after the end", "deep"],
)
def test_broken_html_is_read_whole(html):
    assert [item.key for item in extract(html).items] == ["Bern", "Oslo"]


def test_a_page_too_deep_to_read_whole_is_an_error():
    with pytest.raises(PageFailure) as raised:
        parse(offices("Bern") + "<div>" * 5000 + offices("Oslo"))
    assert (raised.value.cause, "nested too deeply" in raised.value.detail) == ("invalid-response", True)


@pytest.mark.parametrize(
    ("html", "field", "expected"),
    [
        ("<p> a\n\t<b>b</b>c&nbsp;<!-- x -->d<br>e<script>x()</script>f</p>g", {"css": "p"}, "a bc d ef"),
        ("<div><p>a</p><p>b</p></div>", {"css": "div"}, "a b"),
        ("<p> </p><p>a</p><p>b</p>", {"css": "p"}, "a"),
        ("<p>&lt;script&gt;=1+1</p>", {"css": "p"}, "<script>=1+1"),
        ('<p title="\ta">', {"css": "p", "attribute": "TITLE"}, "\ta"),
        ('<a href=" ../map ">', {"css": "a", "attribute": "href"}, "https://larkfield.example/map"),
        ('<base href="/en/"><a href="map">', {"xpath": "//a/@href"}, "https://larkfield.example/en/map"),
        ("<p>a <b>b</b></p>", {"xpath": "//p/text()"}, "a"),
        ("<p><p>", {"xpath": "count(//p)"}, "2"),
    ],
)
def test_a_field_has_the_value_that_a_reader_would_expect(html, field, expected):
    assert value(html, **field) == expected


def test_a_page_without_item_is_one_item_keyed_by_its_url():
    assert extract(offices("Bern"), item=None, key=None).items == [(URL, {"city": "Bern"})]


def test_a_css_field_can_be_the_item_itself_but_prefers_what_is_inside():
    html = "<div class=o>Office <div>Bern</div></div><div class=o>Oslo</div>"
    items = extract(html, item=".o", fields={"city": {"css": "div"}}).items
    assert [item.key for item in items] == ["Bern", "Oslo"]


def test_an_optional_field_may_be_absent():
    found = extract(offices("Bern"), fields={"city": {"css": "h3"}, "map": {"css": "a", "required": False}})
    assert (found.items, found.missing) == ([("Bern", {"city": "Bern", "map": None})], [])


def test_an_item_without_a_required_field_is_left_out_and_reported():
    found = extract(offices("Bern", " "))
    assert [item.key for item in found.items] == ["Bern"]
    assert found.missing == ["The selector 'h3' found no city in 1 of 2 items."]


@pytest.mark.parametrize("shape", [{}, {"item": None, "key": None}])
def test_an_empty_page_is_a_failure_unless_allowed(shape):
    assert extract("", **shape).missing
    assert not extract("", allow_empty=True, **shape).missing


@pytest.mark.parametrize("follow", ["nav a", "nav", "//nav/a/@href"])
def test_follow_takes_links_or_what_holds_them(follow):
    found = extract('<nav><a href="?page=2">2</a></nav><a href="/x">x</a>', follow=follow)
    assert found.links == [f"{URL}?page=2"]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("HTTP://Example.COM:80", "http://example.com/"),
        (
            "https://me@example.com/a/./b/../%7e%2fü c?q=%c3%a9#top",
            "https://example.com/a/~%2F%C3%BC%20c?q=%C3%A9",
        ),
        ("http://[2001:DB8:0::1]:81/", "http://[2001:db8::1]:81/"),
        ("http://other.test\\@example.com/", None),
        ("http://example.com:99999/", None),
        ("http://example.com/" + "a" * 5000, None),
        ("mailto:me@example.com", None),
    ],
    ids=range(7),
)
def test_a_url_has_one_spelling(url, expected):
    assert canonical(url) == expected
