"""A log line as one JSON object. Logging is set up before the apps are, so this imports no model."""

import json
import logging
import time
from datetime import UTC, datetime

from harvestview.lib.reserve import is_full_disk

_EXTRAS = ("run_id", "schedule_id", "occurrence_id", "target", "status", "evidence_status", "outcome")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "process": record.process,
            "message": record.getMessage(),
        }
        line |= {name: str(value) for name in _EXTRAS if (value := getattr(record, name, None))}
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


class FullDiskFilter(logging.Filter):
    """A full disk fails every write in the same way, and the log may be on it. Each process says so once a minute."""

    _quiet_until = float("-inf")

    def filter(self, record: logging.LogRecord) -> bool:
        if not (record.exc_info and is_full_disk(error := record.exc_info[1])):
            return True
        if time.monotonic() < self._quiet_until:
            return False
        self._quiet_until = time.monotonic() + 60
        record.msg, record.args, record.exc_info = "%s (%s)", (record.getMessage(), error), None
        return True
