import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harvestview.lib.targets import (
    InvalidTarget,
    is_address,
    normalise_target,
    registrable_domain,
    search_forms,
    to_unicode,
)


@pytest.mark.parametrize(
    ("text", "target"),
    [
        (" Larkfield.Example.\n", "larkfield.example"),
        ("_dmarc.r3---sn.example.com", "_dmarc.r3---sn.example.com"),
        ("BÜCHERHOF.example", "xn--bcherhof-65a.example"),
        ("bu\u0308cherhof。example。", "xn--bcherhof-65a.example"),
        ("XN--BCHERHOF-65A.example", "xn--bcherhof-65a.example"),
        ("straße.example", "xn--strae-oqa.example"),
        ("192.0.2.1", "192.0.2.1"),
        ("2001:DB8:0:0:0:0:0:1", "2001:db8::1"),
        ("::ffff:c000:201", "::ffff:192.0.2.1"),
    ],
)
def test_a_target_has_one_spelling(text, target):
    assert normalise_target(text) == target


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" ", "empty"),
        ("com", "public suffix"),
        ("co.uk", "public suffix"),
        ("公司.cn", "public suffix"),
        ("localhost", "single word"),
        ("https://bücherhof.example/", "URL"),
        ("example.com:443", "port"),
        ("amy@example.com", "e-mail"),
        ("*.example.com", "wildcard"),
        ("api.*.example.com", "malformed"),
        ("192.0.2.0/24", "network"),
        ("192.0.2.256", "not a valid IP address"),
        ("192.0.02.1", "not a valid IP address"),
        ("192.0.2", "no domain ends in '.2'"),
        ("2001:db8::1%eth0", "cannot be part"),
        ("example..com", "dot too many"),
        ("-a.example", "hyphen"),
        ("xn--.example", "international"),
        ("xn--a.example", "international"),
        ("☃.example", "international"),
        ("a\0.example", "cannot be part"),
        ("a\ud800.example", "character"),
        ("a" * 64 + ".example", "longer than 63"),
        ("a." * 124 + "example", "longer than 253"),
        ("ü" * 100_000, "longer than 253"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_anything_else_is_refused_with_the_reason(text, reason):
    with pytest.raises(InvalidTarget, match=reason):
        normalise_target(text)


def test_it_tells_addresses_from_domains():
    assert [is_address(t) for t in ("192.0.2.1", "2001:db8::1", "1.2.3.example")] == [True, True, False]


def test_unicode_is_shown_wherever_a_label_decodes():
    assert to_unicode("amy@xn--bcherhof-65a.example") == "amy@bücherhof.example"
    assert to_unicode("xn--a.xn--bcherhof-65a.example") == "xn--a.bücherhof.example"


@pytest.mark.parametrize("query", ["Bücherhof", "bücher", "shop.bücherhof.ex", " XN--BCHERHOF-65A "])
def test_an_international_name_is_found_by_either_spelling(query):
    for name in ("shop.xn--bcherhof-65a.example", "shop.bücherhof.example"):
        assert any(form in name for form in search_forms(query))
    assert not any(form in "shop.bcherhof.example" for form in search_forms(query))


@settings(max_examples=300)
@given(st.lists(st.text(max_size=4) | st.sampled_from(["xn--", "ü", "ß", ".", "a", ":", "1"])).map("".join))
def test_any_text_is_refused_or_becomes_a_target_that_stays_the_same(text):
    assert all(search_forms(text))
    try:
        target = normalise_target(text + ".example")
    except InvalidTarget:
        return
    assert target.isascii()
    assert normalise_target(target) == normalise_target(to_unicode(target)) == target


@pytest.mark.parametrize(
    ("name", "domain"),
    [
        ("a.b.example.com", "example.com"),
        ("www.example.co.uk", "example.co.uk"),
        ("example.github.io", "github.io"),
        ("www.xn--bcherhof-65a.xn--55qx5d.cn", "xn--bcherhof-65a.xn--55qx5d.cn"),
        ("co.uk", None),
    ],
)
def test_the_registrable_domain_is_what_a_registry_holds(name, domain):
    assert registrable_domain(name) == domain
