"""A recipe's CSS and XPath selectors, checked when it is saved and compiled when it runs."""

import re
from collections.abc import Iterator
from functools import lru_cache

from cssselect import HTMLTranslator, SelectorError
from lxml import etree

# libxml2 notices an unknown function, variable or prefix only on a page where that step is reached.
_LITERAL = re.compile(r"\"[^\"]*\"|'[^']*'")
# Names are in lower case in every tree. Quoted text keeps its case, unless it is compared with a name.
_NAME = re.compile(rf"name\(\.?\)\s*!?=\s*(?:{_LITERAL.pattern})|({_LITERAL.pattern})|[^\W_]")
_CALL = re.compile(r"([A-Za-z_][\w.-]*)\s*\(")
_VARIABLE_OR_PREFIX = re.compile(r"\$|(?<!:):(?!:)")
_CALLABLE = re.compile(
    r"and|or|div|mod|comment|node|text|processing-instruction|boolean|ceiling|concat|contains|count|false"
    r"|floor|id|lang|last|local-name|name|namespace-uri|normalize-space|not|number|position|round"
    r"|starts-with|string|string-length|substring|substring-after|substring-before|sum|translate|true"
)
# Tags, classes and IDs, which need no parser to be known good. A schedule may hold thousands of selectors.
_COMPOUND = r"(?:[a-z][a-z0-9]*|[.#][a-z_][\w-]*)(?:[.#][a-z_][\w-]*)*"
_PLAIN_CSS = re.compile(rf"{_COMPOUND}(?:(?: | ?[>+~,] ?){_COMPOUND})*", re.ASCII | re.IGNORECASE)


def is_xpath(selector: str) -> bool:
    """Tell the two apart where a recipe takes either. No CSS selector starts like this."""
    return selector.startswith(("/", "./", "("))


@lru_cache(maxsize=1024)
def compile_css(selector: str) -> etree.XPath:
    try:
        path = etree.XPath(HTMLTranslator().css_to_xpath(selector), regexp=False, smart_strings=False)
        path(etree.Element("html"))
    except (SelectorError, etree.XPathError, ValueError, RecursionError) as error:
        raise ValueError(f"{selector!r} is not a usable CSS selector: {error}") from None
    return path


@lru_cache(maxsize=1024)
def compile_xpath(selector: str) -> etree.XPath:
    code = _LITERAL.sub("''", selector)
    try:
        path = etree.XPath(_NAME.sub(lambda name: name[1] or name[0].lower(), selector), regexp=False)
        if _VARIABLE_OR_PREFIX.search(code):
            raise ValueError("variables and namespace prefixes are not available; write dc:date as *[name()='dc:date']")
        for name in _CALL.findall(code):
            if not _CALLABLE.fullmatch(name):
                raise ValueError(f"XPath 1.0 has no function {name}()")
        path(etree.Element("html"))
        for predicate in _predicates(code):
            etree.Element("html").xpath(f"self::*{predicate}")
    except (etree.XPathError, ValueError) as error:
        raise ValueError(f"{selector!r} is not a usable XPath expression: {error}") from None
    return path


def _predicates(code: str) -> Iterator[str]:
    """Each `[...]`, nested ones too. Trying them alone finds wrong arguments where an empty page would not."""
    starts = []
    for bracket in re.finditer(r"[][]", code):
        if bracket[0] == "[":
            starts.append(bracket.start())
        else:
            yield code[starts.pop() : bracket.end()]


def compile_either(selector: str) -> etree.XPath:
    return compile_xpath(selector) if is_xpath(selector) else compile_css(selector)


def checked_css(selector: str) -> str:
    if not _PLAIN_CSS.fullmatch(selector):
        compile_css(selector)
    return selector


def checked_xpath(selector: str) -> str:
    compile_xpath(selector)
    return selector


def checked_either(selector: str) -> str:
    if not is_xpath(selector):
        return checked_css(selector)
    if not isinstance(compile_xpath(selector)(etree.Element("html")), list):
        raise ValueError(f"{selector!r} gives a value, but it must select parts of the page")
    return selector
