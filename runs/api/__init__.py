"""The API for runs."""
