"""A browser puts a table's rows in a `tbody` that the page's source may lack, and selectors are written for either."""

from lxml import etree

_SECTIONS = ("thead", "tbody", "tfoot", "caption", "colgroup")


def add_bodies(root: etree._Element) -> None:
    for table in list(root.iter("table")):
        # A browser lets no form stand between a table and its rows.
        for form in table.findall("form"):
            for child in reversed(form):
                form.addnext(child)
        _wrap(table, ("td", "th"), "tr", until=("tr", *_SECTIONS))
        _wrap(table, ("tr",), "tbody", until=_SECTIONS)


def remove_bodies(root: etree._Element) -> None:
    etree.strip_tags(root, "tbody")


def _wrap(table: etree._Element, tags: tuple[str, ...], parent: str, until: tuple[str, ...]) -> None:
    wrapper = None
    for child in list(table):
        if child.tag in until:
            wrapper = None
        elif child.tag in tags:
            if wrapper is None:
                child.addprevious(wrapper := table.makeelement(parent))
            wrapper.append(child)
