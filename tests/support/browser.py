"""Chromium for tests. A page fails its test on a console error, which includes every CSP violation."""

import os
import shutil
from unittest import mock

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from runs.engine.crawl.browser import UNWANTED_FEATURES

_FLAGS = [
    UNWANTED_FEATURES,
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-sandbox",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
_WIDE = {"width": 1280, "height": 900}
NARROW = {"width": 390, "height": 844}
# Sifted in the page, because bringing axe's whole report over to Python takes longer than making it.
_SERIOUS_FINDINGS = """async () => (await axe.run({resultTypes: ["violations"], preload: false})).violations
    .filter(violation => ["serious", "critical"].includes(violation.impact))
    .flatMap(violation => violation.nodes.map(node => [violation.id, node.html, node.failureSummary]))"""

expect.set_options(timeout=30_000)


# Playwright keeps an event loop running in this thread, which other tests must not inherit.
@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not on PATH.")
    with mock.patch.dict(os.environ, DJANGO_ALLOW_ASYNC_UNSAFE="1"), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def console_errors():
    """A test that provokes an error clears this list."""
    errors = []
    yield errors
    assert not errors, errors


@pytest.fixture
def open_page(chromium, console_errors):
    """Opens a page in a new profile, made with Playwright's context options."""
    contexts = []

    def open_page(**options):
        contexts.append(chromium.new_context(**{"viewport": _WIDE, "timezone_id": "UTC"} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: console_errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and console_errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(open_page):
    return open_page()


def sign_in(page, server_url, user):
    """Gives the page a session, for tests that are not about signing in."""
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": server_url}])


def check_page(page):
    """Fails on serious accessibility findings (wide and light, narrow and dark) and on overflow at 390 px."""
    size = page.viewport_size
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for viewport, scheme in ((_WIDE, "light"), (NARROW, "dark")):
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        page.evaluate("new Promise(requestAnimationFrame)")
        serious = page.evaluate(_SERIOUS_FINDINGS)
        assert not serious, f"{page.url} ({scheme}): {serious[:5]}"
    overflow = page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert overflow <= 0, f"{page.url} is {overflow} px too wide at 390 px"
    page.set_viewport_size(size)
    page.emulate_media(color_scheme="light")
