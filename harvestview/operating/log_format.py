"""A log line as one JSON object. Logging is set up before the apps are, so this imports no model."""

import json
import logging
from datetime import UTC, datetime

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
