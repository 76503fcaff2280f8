"""Turns a schedule that is due into runs, and follows them to their end."""
