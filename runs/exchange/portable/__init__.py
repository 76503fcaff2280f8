"""Portable SQLite: many runs in one file, in the tables that theHarvester reads and writes."""
