"""The pages for schedules and their occurrences."""
