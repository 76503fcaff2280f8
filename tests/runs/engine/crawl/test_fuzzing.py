"""Generated recipes, pages and links. The seed is fixed, so a failure repeats."""

from urllib.parse import urlsplit

import urllib3
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from harvestview.lib.text import storable_data
from runs.engine.crawl import links
from runs.engine.crawl.document import decode, parse
from runs.engine.crawl.extraction import Extractor
from runs.engine.crawl.failure import PageFailure
from runs.engine.crawl.feeds import parse_xml
from runs.engine.crawl.recipe import Recipe
from tests.support.engine import TARGET
from tests.support.pages import recipe

URL = f"https://{TARGET}/a/b"
repeatable = settings(max_examples=100, suppress_health_check=list(HealthCheck))


def strung(*pieces, max_size=12):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=max_size).map("".join)


def one_of(words):
    return st.sampled_from(words.split())


steps = one_of("* li a h3 . .. @href @* text() node() comment() processing-instruction() namespace::* ancestor::*")
predicates = one_of("1 last() @href count(1) contains(.) not(a) sum('a') 1|2 .//a id(.) @href!=1and(name(1)) $x f(1)")
paths = st.builds("{}{}{}".format, one_of("// .// ./ / //li/"), steps, st.just("") | predicates.map("[{}]".format))
xpaths = paths | st.builds(str.format, one_of("string({}) count({}) ({})[2] boolean({}) 1div(count({}))"), paths)
css = st.lists(one_of("li a * .x #y [href] :not(a) :nth-child(2n) :has(a) :contains('é') ::text a|b > :lang(x)"))
css = css.map(lambda parts: " ".join(parts[:3]))
fields = st.fixed_dictionaries({"xpath": xpaths}, optional={"attribute": one_of("href title a:b é")})
fields |= st.fixed_dictionaries({"css": css})
recipes = st.builds(
    lambda selectors, field: recipe(URL, **{"item": "li", **selectors}, fields={"city": field}),
    st.dictionaries(one_of("item follow"), st.none() | paths | css, max_size=1),
    fields,
)
markup = strung(
    *("<li>", "</li>", "<h3>", "<a href='", "'>", "<!--", "-->", "<?x ", "<script>", "</html>", "<base href='//["),
    *("<meta charset=", "utf-16", "x-user-defined", "&#0;", "&#xd800;", "\0", "\ufeff", "<table>", "<svg:a>", "Bern"),
    max_size=30,
)
xml = strung(
    *("<rss>", "</rss>", "<A b='", "'/>", "<p:A p:B='1'/>", "<a xmlns='}'/>", "<![CDATA[", "]]>", "<!--", "<?xml ?>"),
    *("&", "&#0;", "&#xd800;", "&nbsp;", "\0", "\ud800", "<İ İ='1'/>"),
    max_size=4,
)
urls = strung(
    *("http://", "https:", "//", "/", "\\", "@", ":", "80", ".", "..", "%2e", "%", "#", "?", "[", "::1]", "\t", "ß"),
    *(TARGET, "other.test", "。", "\ud800", "\0"),
)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | urls | xpaths
anything = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(urls, inner), max_leaves=4)


@repeatable
@given(st.dictionaries(st.sampled_from(list(Recipe.model_fields)), anything, max_size=2))
def test_any_recipe_is_refused_or_else_can_be_stored_and_read_back(changes):
    try:
        stored = Recipe.model_validate(recipe(URL) | changes).model_dump(mode="json")
    except ValidationError:
        return
    assert storable_data(stored) == stored == Recipe(**stored).model_dump(mode="json")


@repeatable
@given(recipes, markup)
def test_a_saved_recipe_gives_text_or_names_its_fault_on_any_page(data, html):
    try:
        extractor = Extractor(Recipe.model_validate(data))
    except ValidationError:
        return
    try:
        extraction = extractor.extract(parse(f"<li><!--c--><a href=x title=y>A</a><h3>B</h3></li>{html}"), URL)
    except PageFailure as failure:
        assert failure.cause == "selector-invalid"  # noqa: PT017
        return
    assert extraction.items or extraction.missing
    assert all(item.key.strip() and item.fields["city"].strip() for item in extraction.items)
    assert all(isinstance(link, str) for link in extraction.links)


@repeatable
@given(markup, st.binary(max_size=20), one_of("utf-8 utf-16 cp1252 shift_jis"), markup)
def test_any_bytes_under_any_charset_become_text_that_can_be_stored(html, junk, encoding, charset):
    _, source = decode(html.encode(encoding, "replace") + junk, f"text/html; charset={charset}")
    text = "".join(parse(source).itertext())
    assert storable_data(text) == text


@repeatable
@given(one_of("{} <rss>{}</rss> {}<a/>"), xml)
def test_any_xml_becomes_text_that_can_be_stored_or_names_its_fault(frame, content):
    try:
        root = parse_xml(frame.format(content), "text/xml")
    except PageFailure as failure:
        text = failure.detail
    else:
        text = "" if root is None else "".join(root.itertext())
    assert storable_data(text) == text


@repeatable
@given(urls)
def test_a_links_scope_is_judged_on_the_host_that_would_be_contacted(link):
    if url := links.canonical(links.absolute(URL, link)):
        assert links.canonical(url) == url
        assert links.host_of(url) == urlsplit(url).hostname == urllib3.util.parse_url(url).host.strip("[]")
