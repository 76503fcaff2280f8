"""The API for schedules."""
