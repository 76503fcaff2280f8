"""Declarations that other packages offer through an entry point."""

import logging
from collections.abc import Callable
from importlib.metadata import entry_points
from typing import TypeVar

logger = logging.getLogger(__name__)

_T = TypeVar("_T")


def load(group: str, kind: type[_T], register: Callable[[_T], None]) -> None:
    """One that fails to load, or that `register` refuses by raising, is logged and left out."""
    for entry_point in entry_points(group=group):
        try:
            if not isinstance(declared := entry_point.load(), kind):
                raise TypeError(f"{entry_point.value} is not of the class {kind.__name__}")
            register(declared)
        except (Exception, SystemExit) as error:
            logger.warning("The plug-in %s of %s was left out: %r", entry_point.name, group, error)
