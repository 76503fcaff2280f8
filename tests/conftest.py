import gc
import os

import pytest
from django.db import connections
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.people",
    "tests.support.work",
    "tests.support.installation",
    "tests.support.commands",
    "tests.support.slow",
]

# The same examples every time, and no verdict that depends on how busy the machine is.
settings.register_profile("repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("repeatable")


def pytest_collection_finish():
    # Otherwise every full collection walks all the modules and tests that have just been loaded.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is meant to be installed, a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("HARVESTVIEW_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"This test may not be skipped here. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """No migration makes the table of stamps, and SQLite cannot make it inside the transaction that wraps a test."""
    from harvestview.operating import stamps

    with django_db_blocker.unblock():
        for alias in connections:
            stamps.clear(alias)
