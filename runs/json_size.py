"""A bound on what parsing can cost: a value takes up to a hundred times the room of its text."""

MOST_VALUES = 500_000


def holds_too_many_values(json_text: str) -> bool:
    """Judged by its punctuation, before anything is built."""
    return len(json_text) > MOST_VALUES and sum(map(json_text.count, ",[{")) > MOST_VALUES
