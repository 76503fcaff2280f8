import os

import pytest

pytest_plugins = ["tests.support.people", "tests.support.work", "tests.support.installation", "tests.support.commands"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is meant to be installed, a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("HARVESTVIEW_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"This test may not be skipped here. {report.longrepr[2]}"
    return report
