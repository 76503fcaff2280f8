"""The forgiving reader for pasted text and for text, CSV, TSV and xlsx files."""

from schedules.target_lists.reader import MAX_BYTES, read_targets
from schedules.target_lists.report import Line, Outcome, TargetList, UnreadableList

__all__ = ["MAX_BYTES", "Line", "Outcome", "TargetList", "UnreadableList", "read_targets"]
