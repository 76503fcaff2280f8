"""Bounds on what a request can cost: a value takes up to a hundred times the room of its text, and an error more."""

from typing import Any

MOST_VALUES = 500_000
# No map in a valid request has half as many.
_MOST_KEYS = 128


def holds_too_many_values(json_text: str) -> bool:
    """Judged by its punctuation, before anything is built."""
    return len(json_text) > MOST_VALUES and sum(map(json_text.count, ",[{")) > MOST_VALUES


def refuse_wide_maps(data: Any) -> Any:
    """Goes before a request's own validation, where Pydantic would make an error of every key, however many."""
    waiting = [("the request", data)]
    while waiting:
        name, value = waiting.pop()
        if isinstance(value, dict):
            if len(value) > _MOST_KEYS:
                raise ValueError(f"There are {len(value):,} keys in {name}, more than the limit of {_MOST_KEYS}")
            waiting += [(key, each) for key, each in value.items() if each and isinstance(each, dict | list)]
        elif isinstance(value, list):
            waiting += [(name, each) for each in value if each and isinstance(each, dict | list)]
    return data
