"""When a schedule is due. Pure calculation: every function is handed the time that it works from."""

from schedules.recurrence.timing import Frequency, Timing, timezone_names

__all__ = ["Frequency", "Timing", "timezone_names"]
