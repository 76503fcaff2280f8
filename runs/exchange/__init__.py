"""Evidence in and out: JSONL, portable SQLite, JSON and CSV."""
