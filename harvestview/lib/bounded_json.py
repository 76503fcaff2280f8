"""JSON at a bounded cost: a value takes up to a hundred times the room of its text, and an error more."""

from typing import Any

import pydantic_core

MOST_VALUES = 500_000
# No map in a valid request has half as many.
_MOST_KEYS = 128


class TooManyValues(ValueError):
    pass


def parse_json(text: str) -> Any:
    """Raises ValueError for what is not JSON or would swell in memory."""
    # Judged by the punctuation, before anything is built.
    if len(text) > MOST_VALUES and sum(map(text.count, ",[{")) > MOST_VALUES:
        raise TooManyValues(f"it holds more than the limit of {MOST_VALUES:,} values")
    # Unlike the standard parser, this one bounds nesting and refuses lone surrogates.
    return pydantic_core.from_json(text.encode(), allow_inf_nan=False)


def holds_nul(json_text: str) -> bool:
    """PostgreSQL cannot store that character."""
    return "\\u0000" in json_text and "\\u0000" in json_text.replace("\\\\", "")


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
