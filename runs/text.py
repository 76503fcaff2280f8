"""Released names, which now live in `harvestview.lib.fields`."""

from harvestview.lib.fields import CodePointText, Text

__all__ = ["CodePointText", "Text"]
