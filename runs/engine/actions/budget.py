"""A bound on the requests and the time of one execution."""

import threading

from runs.engine.execution import Execution
from runs.engine.stop import Stop


class Spent(Stop):
    """Its `detail` names the limit, and the action adds what was left undone."""


class Budget:
    """Any thread may spend it."""

    def __init__(self, execution: Execution, most: int, seconds: float, *, of_queries: bool = False) -> None:
        self.spent = 0
        self._execution = execution
        self._most = most
        self._seconds = seconds
        self._reason, self._unit = ("query-limit", "queries") if of_queries else ("request-limit", "requests")
        self._lock = threading.Lock()

    def seconds_left(self) -> float:
        """Raises `Spent` if there are none."""
        if (left := self._seconds - self._execution.elapsed) <= 0:
            raise Spent("runtime-limit", f"It reached its limit of {self._seconds:,g} seconds.")
        return left

    def spend(self) -> None:
        """Call it before each request. Raises `Spent`."""
        self.seconds_left()
        with self._lock:
            if self.spent >= self._most:
                raise Spent(self._reason, f"It reached its limit of {self._most:,} {self._unit}.")
            self.spent += 1
