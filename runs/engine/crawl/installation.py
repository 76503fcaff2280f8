"""Whether this machine can render pages, found out without importing Playwright."""

from __future__ import annotations

import shutil
import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING

from runs.engine.crawl.failure import PageFailure

if TYPE_CHECKING:
    from runs.engine.config import EngineConfig

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def playwright_problem() -> str | None:
    if sys.modules.get("playwright") or find_spec("playwright"):
        return None
    return (
        "Rendered pages and screenshots need Playwright, which is in the browser extra: "
        'run pip install ".[browser]" in the folder with the source of HarvestView, and install Chromium.'
    )


def _find_browser(config: EngineConfig) -> str:
    return next(filter(None, map(shutil.which, [config.browser] if config.browser else _PROGRAMS)), "")


def browser_problem(config: EngineConfig) -> str | None:
    """Say what is missing and how to get it, or None if pages can be rendered."""
    if problem := playwright_problem():
        return problem
    if _find_browser(config):
        return None
    if config.browser:
        return f"HARVESTVIEW_BROWSER is {config.browser}, which is not a program. Set it to Chromium's path."
    return "Chromium is not on PATH. Install it, or set HARVESTVIEW_BROWSER to its path."


def check_browser(config: EngineConfig) -> str:
    """The browser's path, for an execution that cannot go on without one."""
    if problem := browser_problem(config):
        raise PageFailure("browser-unavailable", problem)
    return _find_browser(config)
