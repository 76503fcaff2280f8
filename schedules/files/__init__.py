"""Exporting schedules to a file, and applying such a file."""
