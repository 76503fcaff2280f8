"""Keeping an installation running: probes, metrics, logs, backups, and the move to PostgreSQL."""
