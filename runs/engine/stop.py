"""The two ways in which an execution ends early."""

from runs.engine.messages import Status

THROTTLED = frozenset({"http-429", "quota-exhausted", "allowance"})
# Skipped because there is nothing to ask, which no retry or setting would change.
NOTHING_TO_ASK = frozenset(
    {"unsupported-target", "not-listed", "no-registry", "no-input", "no-candidates", "no-endpoints"}
)
_SKIPPED = NOTHING_TO_ASK | {"missing-credentials"}


class Stop(Exception):
    """Ends one execution. `reason` is its `stop_reason`, and `detail` a plain sentence for the operator."""

    def __init__(
        self, reason: str, detail: str, retry_after: float | None = None, *, error_type: str | None = None
    ) -> None:
        super().__init__(detail)
        self.reason = reason
        self.detail = detail
        self.retry_after = retry_after
        self.error_type = error_type

    def status(self, has_findings: bool) -> Status:
        if has_findings:
            return "partial"
        if self.reason in THROTTLED:
            return "rate-limited"
        return "skipped" if self.reason in _SKIPPED else "failed"


class Interrupted(BaseException):
    """The whole run is being stopped. Not an `Exception`, so that no source or library swallows it."""
