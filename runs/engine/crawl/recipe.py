"""A page recipe: where to start, what to read there, and which links to follow."""

import hashlib
import json
import re
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from runs.engine.crawl import links
from runs.engine.crawl.installation import playwright_problem
from runs.engine.crawl.selectors import checked_css, checked_either, checked_xpath

MASK = "********"
MAX_PAGES = 10_000

_TARGET_AS_HOST = re.compile(r"(?<=://)\[?\{target\}\]?")
_HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]{1,100}")
# These say where a request goes or how its bytes are framed, which is not a recipe's to decide.
_RESERVED_HEADER = re.compile(
    r"host|connection|content-length|transfer-encoding|te|trailer|upgrade|expect|keep-alive|proxy-.*",
    re.IGNORECASE,
)


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("Use one line of text, without control characters")
    return text


def _header_name(name: str) -> str:
    if not _HEADER_NAME.fullmatch(name):
        raise ValueError("A header's name is up to 100 letters, digits and hyphens, such as Authorization")
    if _RESERVED_HEADER.fullmatch(name):
        raise ValueError(f"A recipe cannot set the {name} header")
    return name


def _header_value(value: str) -> str:
    if not (value.isascii() and value.isprintable()):
        raise ValueError("A header's value is one line of ASCII text")
    return value


_Trimmed = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
_Name = Annotated[_Trimmed, Field(max_length=64), AfterValidator(_printable)]
_Expression = Annotated[_Trimmed, Field(max_length=1000), AfterValidator(_printable)]
_Url = Annotated[_Trimmed, Field(max_length=2000), AfterValidator(_printable)]
_Selector = Annotated[_Expression, AfterValidator(checked_either)]
_HeaderName = Annotated[str, AfterValidator(_header_name)]
_HeaderValue = Annotated[str, StringConstraints(strip_whitespace=True, max_length=8192), AfterValidator(_header_value)]


class RecipeField(BaseModel):
    """One value of a record: the text, or an attribute, of the first element that the selector matches."""

    model_config = ConfigDict(extra="forbid")

    css: Annotated[_Expression, AfterValidator(checked_css)] | None = None
    xpath: Annotated[_Expression, AfterValidator(checked_xpath)] | None = None
    attribute: _Name | None = None
    required: bool = True

    @field_validator("attribute")
    @classmethod
    def _is_an_attribute_name(cls, attribute: str | None) -> str | None:
        if attribute and re.search(r"[\s\"'<>/={}]", attribute):
            raise ValueError("Give just the attribute's name, such as href")
        return attribute

    @model_validator(mode="after")
    def _has_one_selector(self) -> Self:
        if (self.css is None) == (self.xpath is None):
            raise ValueError("Give either css or xpath")
        return self


class Recipe(BaseModel):
    """What to read from a web site. Each item becomes a finding of type `record`."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    name: _Name
    url: Annotated[_Url, Field(description="The first page. May hold {target}.")]
    render: bool = False
    wait_for: _Selector | None = None
    fields: Annotated[dict[_Name, RecipeField], Field(min_length=1, max_length=50)]
    item: _Selector | None = None
    key: Annotated[_Name | None, Field(validate_default=True)] = None
    allow_empty: bool = False
    follow: _Selector | None = None
    max_pages: Annotated[int, Field(ge=1, le=MAX_PAGES)] = 50
    max_depth: Annotated[int, Field(ge=0, le=MAX_PAGES)] = 10
    targets: Annotated[
        list[str], Field(max_length=10_000, fail_fast=True, description="Empty means every target.")
    ] = []
    headers: Annotated[dict[_HeaderName, _HeaderValue], Field(max_length=20, repr=False)] = {}

    @field_validator("name")
    @classmethod
    def _can_start_a_record(cls, name: str) -> str:
        if ":" in name:
            raise ValueError("A name cannot hold a colon, which separates it from a record's key")
        return name

    @field_validator("url")
    @classmethod
    def _is_a_web_address(cls, url: str) -> str:
        sample = fill_in(url, "example.com")
        if placeholder := re.search(r"\{\w*\}", sample):
            raise ValueError(f"{placeholder[0]} is unknown: the only placeholder is {{target}}")
        if links.canonical(sample) is None:
            raise ValueError("Give a whole http or https URL, such as https://{target}/contact")
        if "@" in urlsplit(sample).netloc:
            raise ValueError("Put credentials in headers, where they are masked, and not in the URL")
        return url

    @field_validator("render")
    @classmethod
    def _can_render(cls, render: bool) -> bool:
        if render and (problem := playwright_problem()):
            raise ValueError(problem)
        return render

    @field_validator("wait_for")
    @classmethod
    def _has_a_browser_to_wait_in(cls, wait_for: str | None, info: ValidationInfo) -> str | None:
        if wait_for and info.data.get("render") is False:
            raise ValueError("wait_for needs render to be on")
        return wait_for

    @field_validator("key")
    @classmethod
    def _names_a_required_field(cls, key: str | None, info: ValidationInfo) -> str | None:
        fields = info.data.get("fields")
        if key is None and info.data.get("item"):
            raise ValueError("item needs key: the name of the field that tells one item from another")
        if key and fields and key not in fields:
            raise ValueError(f"key must name one of the fields: {', '.join(fields)}")
        if key and fields and not fields[key].required:
            raise ValueError(f"The field {key} is the key, so it must be required")
        return key

    @property
    def fingerprint(self) -> str:
        """Changes with every edit that starts a new baseline."""
        content = self.model_dump(exclude={"headers", "targets"}, exclude_defaults=True)
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]

    def applies_to(self, target: str) -> bool:
        return not self.targets or target in self.targets

    def url_for(self, target: str) -> str:
        return fill_in(self.url, target)

    def in_scope(self, target: str) -> bool:
        """Whether the first page is at or beneath the target."""
        url = links.canonical(self.url_for(target))
        return url is not None and links.within(url, target)


def fill_in(url: str, target: str) -> str:
    host = f"[{target}]" if ":" in target else target
    return _TARGET_AS_HOST.sub(lambda _: host, url).replace("{target}", target)
