"""Counts, lists and differences as a message gives them."""

from collections.abc import Sequence
from os.path import commonprefix


def counted(count: int, noun: str) -> str:
    """`1 run`, `1,200 runs`."""
    return f"{count:,} {noun}{'' if count == 1 else 'es' if noun.endswith('ss') else 's'}"


def listed(names: Sequence[str], most: int = 20) -> str:
    """Stays readable when there are thousands."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def shortened(text: str, most: int) -> str:
    """An ellipsis follows the first `most` characters. Unlike Django's `Truncator`, it counts combining marks too."""
    return text if len(text) <= most else f"{text[:most]}…"


def around_difference(old: str, new: str, most: int) -> tuple[str, str]:
    """Both cut to about `most` characters, so that the first place at which they differ is shown."""
    same = len(commonprefix([old, new]))  # noqa: RUF071 (characters are what is compared)
    start = same - most // 4 if max(len(old), len(new)) > most and same > most // 2 else 0

    def cut(text: str) -> str:
        return "…" * (start > 0) + text[start : start + most] + "…" * (len(text) > start + most)

    return cut(old), cut(new)
