"""The lowest layer: plumbing that knows nothing of runs or schedules."""
