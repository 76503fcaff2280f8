"""Marks the slow tests by what they use, so that a new one is marked without anyone remembering to.

A test that is slow for another reason, such as a large input, carries `pytest.mark.slow` itself.
"""

import inspect
from functools import cache

import pytest
from hypothesis import is_hypothesis_test

from tests.support.pages import needs_chromium

# The fixtures, modules, classes and functions that make a test slow.
COSTLY = {
    *("Installation", "Postgres", "postgres_url"),  # an installation or a database server
    *("chromium", "live_server"),  # a browser
    *("subprocess", "forkserver", "drain"),  # a child process
    "routes",  # a walk of every URL
    "Random",  # many random inputs
    "CaptureQueriesContext",  # enough rows to show that queries do not grow
}


def names_in(code):
    yield from code.co_names
    for inner in filter(inspect.iscode, code.co_consts):
        yield from names_in(inner)


@cache
def uses_something_costly(function):
    """Whether it names something costly, or calls a function of the tests that does."""
    seen, waiting = set(), [function]
    while waiting:
        function = inspect.unwrap(waiting.pop())
        if function not in seen and inspect.isfunction(function) and function.__module__.startswith("tests."):
            seen.add(function)
            names = set(names_in(function.__code__))
            if names & COSTLY:
                return True
            waiting += filter(inspect.isfunction, map(function.__globals__.get, names))
    return False


def is_slow(item):
    fixtures = [fixture.func for overrides in item._fixtureinfo.name2fixturedefs.values() for fixture in overrides]
    return (
        not COSTLY.isdisjoint(item.fixturenames)
        or any(map(uses_something_costly, (item.function, *fixtures)))
        or is_hypothesis_test(item.function)
        # All three databases are emptied after such a test.
        or any(mark.kwargs.get("transaction") for mark in item.iter_markers("django_db"))
        or needs_chromium.mark in item.iter_markers()
    )


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    for item in filter(is_slow, items):
        item.add_marker(pytest.mark.slow)
