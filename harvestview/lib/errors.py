"""Why an operation said no. The pages, the API, the admin and the commands show the message as it is."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

# Enough to name every target of the largest schedule, and what else is wrong with it.
_MOST_PROBLEMS = 10_100


class Refused(Exception):
    """The message is a sentence for the operator."""


class NotFound(Refused):
    pass


class Conflict(Refused):
    """The request does not fit the present state of the thing."""


class Unavailable(Refused):
    """Nothing was done, and the same request may work later."""


class Invalid(Refused):
    """A request that is well formed, but wrong in a way that only the stored data can show."""


class BadFile(Refused):
    pass


class TooLarge(Refused):
    pass


def problems_of(error: ValidationError) -> list[ErrorDetails]:
    """Pydantic lists all of them or none, and listing a flood would take gigabytes."""
    if (count := error.error_count()) <= _MOST_PROBLEMS:
        return error.errors(include_url=False)
    message = f"There are {count:,} problems, which is more than the limit of {_MOST_PROBLEMS:,} that can be listed"
    return [{"type": "too_many_problems", "loc": (), "msg": message, "input": None}]


def summarise(error: ValidationError) -> str:
    """A validation error on one line."""
    parts = []
    for problem in problems_of(error)[:5]:
        place = ".".join(map(str, problem["loc"]))
        parts.append(f"{place}{': ' if place else ''}{problem['msg'].removeprefix('Value error, ')}")
    return "; ".join(parts)
