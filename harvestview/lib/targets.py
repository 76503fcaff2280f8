"""The one spelling of a target: a lower-case ASCII domain, an IP address in canonical form, or `AS` and a number."""

import ipaddress
import re
import unicodedata
from functools import cache

import idna
from publicsuffixlist import PublicSuffixList

_MAX_LENGTH = 253
_MAX_LABEL_LENGTH = 63
_LABEL = r"(?!-)[a-z0-9_-]{1,63}(?<!-)"
_DOMAIN = re.compile(rf"(?:{_LABEL}\.)+[a-z][a-z0-9-]{{0,61}}[a-z0-9]")
_ADDRESS_LIKE = re.compile(r"[0-9]+(?:\.[0-9]+){3}|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*")
_PUNYCODE_LABEL = re.compile(r"(?<![\w-])xn--[a-z0-9-]+")
_NOT_A_DOMAIN = (
    (re.compile(r"://"), "it is a URL; give only its host"),
    (re.compile(r"@"), "it is an e-mail address; give only its domain"),
    (re.compile(r"\s"), "it has a space in it"),
    (re.compile(r"^[0-9a-f:.]+/[0-9]+$"), "it is a network; give single addresses"),
    (re.compile(r"/"), "it has a path; give only the host"),
    (re.compile(r":[0-9]+$"), "it has a port; give only the host"),
    (re.compile(r"^\*\.[^*]+$"), "it is a wildcard; give the domain without '*.'"),
    (re.compile(r"\*"), "it is malformed: '*' cannot be part of a domain"),
)


class InvalidTarget(ValueError):
    """The message is a clause that says what is wrong, to follow the text that was refused."""


def normalise_target(text: str) -> str:
    name = text.strip()
    # Mapping Unicode is slow, so absurd lengths are refused before it.
    if len(name) > 4 * _MAX_LENGTH:
        raise InvalidTarget(f"it is longer than {_MAX_LENGTH} characters")
    name = (name.lower() if name.isascii() else _fold(name)).removesuffix(".")
    if _ADDRESS_LIKE.fullmatch(name):
        return _canonical_address(name)
    if asn := re.fullmatch(r"as([0-9]+)", name):
        if int(asn[1]) >= 2**32:
            raise InvalidTarget(f"no AS number is greater than {2**32 - 1}")
        return f"AS{int(asn[1])}"
    if not name.isascii() or "xn--" in name:
        _refuse_other_kinds(name)
        name = ".".join(_encode_label(label) for label in name.split("."))
    if len(name) > _MAX_LENGTH or not _DOMAIN.fullmatch(name):
        _refuse_other_kinds(name)
        raise InvalidTarget(_flaw(name))
    if _public_suffixes().is_public(to_unicode(name)):
        raise InvalidTarget("it is a public suffix, under which anyone can register a domain")
    return name


def is_address(target: str) -> bool:
    """Whether a normalised target is an IP address rather than a domain."""
    return _ADDRESS_LIKE.fullmatch(target) is not None


def is_asn(target: str) -> bool:
    """Whether a normalised target is an autonomous system. No other has a capital letter."""
    return target.startswith("AS")


def is_domain(target: str) -> bool:
    return _DOMAIN.fullmatch(target) is not None


def has_public_ending(domain: str) -> bool:
    """Whether a normalised domain ends as real ones do, unlike `report.pdf` or `larkfield.example`."""
    return _public_suffixes().publicsuffix(to_unicode(domain), accept_unknown=False) is not None


def is_apex(domain: str) -> bool:
    """Whether a normalised target lies directly under a public suffix, as `example.co.uk` does."""
    # A target is never a suffix itself, and reading the list takes longer than most runs.
    return domain.count(".") == 1 or _public_suffixes().is_public(to_unicode(domain.partition(".")[2]))


def registrable_domain(name: str) -> str | None:
    """The part of a normalised name that someone holds from a registry. None for a public suffix such as `co.uk`."""
    domain = _public_suffixes(only_icann=True).privatesuffix(to_unicode(name))
    return ".".join(name.split(".")[-domain.count(".") - 1 :]) if domain else None


def to_unicode(value: str) -> str:
    """A domain, e-mail address or URL as people read it. Labels that do not decode stay as they are."""
    if "xn--" not in value:
        return value
    return _PUNYCODE_LABEL.sub(lambda match: _decode_label(match[0]), value)


def search_forms(query: str) -> list[str]:
    """Lower-case substrings, any of which counts as a match for `query` in an ASCII or a Unicode name."""
    typed = unicodedata.normalize("NFC", query.strip().lower())
    forms = [typed, to_unicode(typed)]
    if not typed.isascii():
        try:
            labels = _fold(typed).split(".")
            encoded = [label if label.isascii() else _encode_label(label) for label in labels]
        except InvalidTarget:
            return list(dict.fromkeys(forms))
        forms.append(".".join(encoded))
        # Punycode keeps a label's ASCII letters in order at its front, so "bücher", the start of
        # "bücherhof", is found in "xn--bcherhof-65a" as "xn--bcher".
        letters = "".join(filter(str.isascii, labels[-1]))
        if len(letters) >= 2 and letters != labels[-1]:
            forms.append(".".join([*encoded[:-1], f"xn--{letters}"]))
    return [form for form in dict.fromkeys(forms) if form]


@cache
def _public_suffixes(*, only_icann: bool = False) -> PublicSuffixList:
    # The library's own encoding follows IDNA 2003, so names are looked up in their Unicode form.
    return PublicSuffixList(accept_encoded_idn=False, only_icann=only_icann)


def _canonical_address(text: str) -> str:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        raise InvalidTarget("it is not a valid IP address") from None
    # Python's spelling of these changed in 3.13; a stored target must not change with it.
    if isinstance(address, ipaddress.IPv6Address) and address.ipv4_mapped:
        return f"::ffff:{address.ipv4_mapped}"
    return str(address)


def _fold(name: str) -> str:
    try:
        return idna.uts46_remap(name, std3_rules=False)
    except UnicodeError:
        raise InvalidTarget("it has a character that no domain can have") from None


def _encode_label(label: str) -> str:
    if label.isascii() and not label.startswith("xn--"):
        return label
    try:
        return idna.alabel(idna.ulabel(label)).decode("ascii")
    except UnicodeError:
        raise InvalidTarget(f"{label!r} is not a valid international label") from None


def _decode_label(label: str) -> str:
    try:
        return idna.ulabel(label)
    except UnicodeError:
        return label


def _refuse_other_kinds(name: str) -> None:
    for pattern, reason in _NOT_A_DOMAIN:
        if pattern.search(name):
            raise InvalidTarget(reason)


def _flaw(name: str) -> str:
    labels = name.split(".")
    if not name:
        return "it is empty"
    if stray := re.search(r"[^a-z0-9._-]", name):
        return f"{stray[0]!r} cannot be part of a domain"
    if len(name) > _MAX_LENGTH:
        return f"it is longer than {_MAX_LENGTH} characters"
    if "" in labels:
        return "it has a dot too many"
    if len(labels) == 1:
        return "it is a single word or a public suffix, not a full domain such as example.com"
    if any(len(label) > _MAX_LABEL_LENGTH for label in labels):
        return f"a part of it is longer than {_MAX_LABEL_LENGTH} characters"
    if any(label.startswith("-") or label.endswith("-") for label in labels):
        return "a part of it starts or ends with a hyphen"
    return f"no domain ends in '.{labels[-1]}'"
