"""What came of the schedules."""
