import pytest

from tests.support.engine import run_job


@pytest.fixture
def ask(providers):
    """Runs one source against the stand-in. `settings` are added to the environment."""

    def ask(source, settings=None, keys=True, **fields):
        environment = providers.environment(keys=keys) | (settings or {})
        return run_job(sources=[source], environment=environment, **fields)

    return ask
