"""Outbound HTTP for sources and actions."""
