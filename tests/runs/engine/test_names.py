import html
import json
from urllib.parse import quote

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from runs.engine.names import beneath, extract, normalise_hostname
from runs.engine.pipeline import MAX_VALUE_BYTES, Rejected, admit
from tests.support.engine import TARGET as D

repeatable = settings(max_examples=100)

labels = st.text("abfz0259_", min_size=1, max_size=8)
hostnames = st.lists(labels, min_size=1, max_size=3).map(lambda parts: ".".join([*parts, D]))
fragments = st.sampled_from([D, f".{D}", "https://", "\0", "\ud800", "%2", "\\u", "&#", "ü", *".@*-_%:/ '+\n"])
noise = st.lists(fragments | st.text(max_size=3), max_size=12).map("".join)
# Noise alone is hardly ever taken, which would leave nothing to assert on.
values = st.builds(str.format, st.sampled_from(["{}", "{}.", "info@{}", "https://{}/a"]), hostnames)


NEARLY_RIGHT = {
    "hostname": f"www.{D}",
    "email": f"info@{D}",
    "url": f"https://www.{D}/a?b=c",
    "ip": "192.0.2.1",
    "asn": "AS64496",
    "breach": "Larkfield",
}


def nearly_right(type):
    """A good value with one fragment put into it."""
    good = NEARLY_RIGHT[type]
    return st.builds(lambda at, odd: (good[:at] + odd + good[at:], type), st.integers(0, len(good)), fragments)


def found(text, target=D):
    return [value for _, value in extract(text, target)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"_sip._tls.{D}, dev_api.{D}", [f"_sip._tls.{D}", f"dev_api.{D}"]),
        (f"not{D} {D}.cdn.test amy@not{D} VPN.Larkfield.Example.", [f"vpn.{D}"]),
        (f"?u=https%253A%252F%252Fshop.{D} and 2fa.{D}", [f"shop.{D}", f"2fa.{D}"]),
        (f"*.{D}\nmail.{D}\nadmin@corp.{D}", [f"mail.{D}", f"admin@corp.{D}"]),
        (rf"one\nmail.{D} \u002Fcdn.{D} \x2fapi.{D}", [f"mail.{D}", f"cdn.{D}", f"api.{D}"]),
        (f"info&#64;{D} &quot;www.{D}&quot;", [f"info@{D}", f"www.{D}"]),
        (f"'o'brien+x@{D}', 'www.{D}'", [f"o'brien+x@{D}", f"www.{D}"]),
        (f"see...www.{D}...or q=go+to+api.{D}", [f"www.{D}", f"api.{D}"]),
        (f"https://admin:hunter2@git.{D}/", [f"git.{D}"]),
        (f"www.{D}@other.test www.{D}-cdn.test www.{D}s", []),
        (f"bücher.{D} 访问shop.{D}获取", [f"xn--bcher-kva.{D}", f"shop.{D}"]),
        (f"{'a' * 64}.{D}", []),
    ],
)
def test_text_gives_whole_names_in_scope_and_nothing_else(text, expected):
    assert found(text) == expected


def test_an_international_target_is_found_in_either_spelling():
    target = "xn--bcherhof-65a.example"
    assert found(f"a.Bücherhof.example b.{target}", target) == [f"a.{target}", f"b.{target}"]


def test_nothing_is_beneath_an_address():
    assert not beneath("www.192.0.2.1", "192.0.2.1")


def test_a_very_long_word_is_passed_over():
    assert found("a." * 200_000 + D + " " + "://" * 50_000 + f" www.{D}") == [f"www.{D}"]


@repeatable
@given(hostnames, st.lists(st.sampled_from([lambda text: quote(text, safe=""), html.escape]), max_size=4))
def test_a_name_survives_any_nesting_of_escapes(name, escapes):
    text = f'<a href="https://{name}/?a=1">'
    for escape in escapes:
        text = escape(text)
    assert found(text) == found(json.dumps(f"\n{text}")) == [name]


@repeatable
@given(hostnames, labels)
def test_a_name_that_only_contains_the_target_is_never_taken(name, label):
    assert found(f"{name}.{label} {name}{label} {name.replace(D, label + D)}") == []


@repeatable
@given(noise, values, noise)
def test_whatever_is_extracted_passes_the_pipeline_unchanged(before, value, after):
    extracted = list(extract(f"{before}{value}{after} {value}", D))
    assume(extracted)
    for type, value in extracted:
        assert admit(type, value, D) == value


@repeatable
@given(
    st.tuples(noise, st.sampled_from(["hostname", "email", "url", "ip", "asn", "breach", "record"]))
    | st.sampled_from(list(NEARLY_RIGHT)).flatmap(nearly_right)
)
def test_any_value_is_rejected_or_else_can_be_stored(case):
    text, type = case
    try:
        value = admit(type, text, D)
    except Rejected:
        return
    assert "\0" not in value
    assert len(value.encode()) <= MAX_VALUE_BYTES
    assert admit(type, value, D) == value


@pytest.mark.parametrize("text", ["", "a..b", "-a.b", "a-.b", "a b.c", "a.*.b", "a.b\nc.d", "a." * 127 + "b"])
def test_a_malformed_name_is_no_hostname(text):
    assert normalise_hostname(text) is None
