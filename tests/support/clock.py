"""time-machine cannot reach the database's clock, which allowances go by."""

import pytest

from runs.allowances import clock


@pytest.fixture
def pass_time(monkeypatch):
    """`pass_time(seconds)` moves the allowances' clock ahead."""
    real, ahead = clock.now, []
    monkeypatch.setattr(clock, "now", lambda: real() + sum(ahead))
    return ahead.append
