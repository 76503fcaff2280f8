"""Released names, which now live in `harvestview.lib.errors`."""

from harvestview.lib.errors import BadFile, Conflict, Invalid, NotFound, Refused, TooLarge, Unavailable

__all__ = ["BadFile", "Conflict", "Invalid", "NotFound", "Refused", "TooLarge", "Unavailable"]
