"""Text that both databases can store, and text without a terminal's colours."""

import re
from typing import Any

# PostgreSQL refuses NUL, and a lone surrogate has no UTF-8 form.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")


def storable(text: str) -> str:
    """For text that must be kept whatever it holds."""
    return text if text.isprintable() else _UNSTORABLE.sub("\ufffd", text)


def storable_data(data: Any) -> Any:
    """The same for all the text in JSON-like data."""
    if isinstance(data, str):
        return storable(data)
    if isinstance(data, dict):
        return {storable_data(key): storable_data(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [storable_data(item) for item in data]
    return data


def without_colour(text: str) -> str:
    return _COLOUR.sub("", text)
