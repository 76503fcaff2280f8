import socket
import ssl
import struct
import sys
from types import SimpleNamespace

import pytest
import trustme

from runs.engine.messages import Finding, ScreenshotTaken
from tests.support.engine import TARGET, run_job
from tests.support.pages import LOOPBACK, ending, needs_chromium, recipe
from tests.support.site import Site

pytestmark = pytest.mark.usefixtures("resolver")


@needs_chromium
def test_each_host_with_a_site_gets_a_picture_and_the_others_a_cause(resolver, monkeypatch):
    monkeypatch.setattr("runs.engine.crawl.visit._SETTLE_SECONDS", 0.01)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    trustme.CA().issue_cert(TARGET).configure_cert(tls)
    with (
        Site({"/": "<h1>Untrusted"}, tls=tls) as untrusted,
        Site({"/": "<h1>Plain"}) as plain,
        Site(address="127.0.0.2") as private,
        socket.socket() as deaf,
    ):
        deaf.bind(("127.0.0.1", 0))
        resolver.names = {TARGET: untrusted, f"plain.{TARGET}:80": plain, f"private.{TARGET}": private}
        resolver.names[f"plain.{TARGET}:443"] = SimpleNamespace(address="127.0.0.1", port=deaf.getsockname()[1])
        known = [Finding("hostname", f"{label}.{TARGET}") for label in ("plain", "private", "gone")]
        run = run_job(screenshot=True, carried_findings=known, environment=LOOPBACK)
    pictures = run.of(ScreenshotTaken)
    assert [picture.url for picture in pictures] == [f"https://{TARGET}/", f"http://plain.{TARGET}/"]
    assert [struct.unpack(">4s12xII", picture.png[:24]) for picture in pictures] == [(b"\x89PNG", 1280, 800)] * 2
    assert pictures[0].png != pictures[1].png
    causes = {event.data["hostname"].partition(".")[0]: event.data["cause"] for event in run.events}
    assert causes == {"gone": "dns", "private": "address-refused"}
    assert ending(run, "screenshot") == ("partial", "address-refused", "address-refused")
    assert private.connections == []


@pytest.mark.parametrize("work", [{"screenshot": True}, {"pages": [recipe("http://{target}/", render=True)]}])
def test_a_worker_without_the_extra_says_how_to_install_it(work, monkeypatch, resolver):
    monkeypatch.setitem(sys.modules, "playwright", None)
    (finished,) = run_job(**work).finished.values()
    assert (finished.status, finished.stop_reason) == ("failed", "browser-unavailable")
    assert 'pip install ".[browser]"' in finished.detail
    assert resolver.asked == []


@needs_chromium
def test_a_program_that_is_no_browser_is_named():
    finished = run_job(screenshot=True, environment={"HARVESTVIEW_BROWSER": "false"}).finished["screenshot"]
    assert finished.stop_reason == "browser-unavailable"
    assert "false did not start" in finished.detail
