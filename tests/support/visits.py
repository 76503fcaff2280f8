"""Using the pages through Django's client, as a browser without JavaScript would.

form = visit(operator, "/runs/new/")
run = form.press("Start run", target="example.com")
assert "Waiting for a free slot" in run.text
"""

from contextlib import ExitStack
from urllib.parse import urldefrag, urljoin

import lxml.html
from django.db import connections
from django.test.utils import CaptureQueriesContext


class Visit:
    def __init__(self, client, response):
        assert response.status_code == 200, (response.status_code, response.request["PATH_INFO"])
        self._client = client
        self.html = response.text
        self.path = response.request["PATH_INFO"]
        self.root = lxml.html.fromstring(self.html)
        self.text = _words(self.root)

    def texts(self, selector):
        return [_words(element) for element in self.root.cssselect(selector)]

    def rows(self, selector):
        return [[_words(cell) for cell in row] for row in self.root.cssselect(f"{selector} tbody tr")]

    def value(self, name):
        return self.root.cssselect(f'[name="{name}"]')[0].value

    @property
    def errors(self):
        return self.texts("[role=alert] p, p[role=alert]")

    @property
    def poll(self):
        """Seconds until the page asks again, or None if it never will."""
        return next((int(element.get("data-poll")) for element in self.root.cssselect("[data-poll]")), None)

    def follow(self, label):
        return visit(self._client, urljoin(self.path, self._labelled("main a", label).get("href")))

    def press(self, label, changes=None, **more):
        """Sends the button's form, with these changes. None unticks a box."""
        button = self._labelled("button", label)
        form = next(button.iterancestors("form"))
        data = {}
        for box in form.cssselect("input:not([value]):not([type=checkbox]):not([type=file])"):
            box.value = ""
        for name, value in form.form_values():
            # A browser drops the line break that follows <textarea>.
            data.setdefault(name, []).append((value or "").removeprefix("\n"))
        changes = (changes or {}) | more
        assert set(changes) <= set(form.inputs.keys()), "The form has no such field."
        data |= changes | ({button.get("name"): button.get("value", "")} if button.get("name") else {})
        action = urldefrag(button.get("formaction") or form.get("action") or self.path).url
        sent = {name: value for name, value in data.items() if value is not None}
        return Visit(self._client, self._client.post(action, sent, follow=True))

    def _labelled(self, selector, label):
        found = [each for each in self.root.cssselect(selector) if label in each.get("aria-label", _words(each))]
        assert found, f"Nothing is labelled {label!r} in: {self.text}"
        return found[0]


def visit(client, path, query=None, *, fill=None):
    """With `fill`, asks as htmx does for the element of that ID."""
    headers = {"HX-Request": "true", "HX-Target": fill, "HX-Trigger": fill} if fill else {}
    return Visit(client, client.get(urldefrag(path).url, query, follow=True, headers=headers))


def query_count(client, path):
    with ExitStack() as stack:
        captured = [stack.enter_context(CaptureQueriesContext(connections[alias])) for alias in connections]
        visit(client, path)
    return sum(map(len, captured))


def _words(element):
    return " ".join(element.text_content().split())
