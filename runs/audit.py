"""Released names, which now live in `harvestview.lib.audit`."""

from harvestview.lib.audit import SYSTEM, Actor, operation_performed, report

__all__ = ["SYSTEM", "Actor", "operation_performed", "report"]
