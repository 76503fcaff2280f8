from tests.support.clock import pass_time  # noqa: F401
