"""Keeps every run of an installation, together, inside what each provider allows."""
