"""Why a page could not be read, in the few words by which failures are grouped."""

from runs.engine.stop import Stop

_TRANSPORT_CAUSES = frozenset({"dns", "tls", "timeout", "connection", "proxy"})
_CAUSE_BY_ERROR_TYPE = {
    "NameResolutionError": "dns",
    "SSLCertVerificationError": "tls",
    "SSLError": "tls",
    "TimeoutError": "timeout",
    "ProxyError": "proxy",
}


class PageFailure(Stop):
    """Its `cause` is an execution's `error_type`, and its `stop_reason` too unless there is a wider one."""

    def __init__(self, cause: str, detail: str, *, reason: str | None = None, retry_after: float | None = None) -> None:
        reason = reason or ("transport-error" if cause in _TRANSPORT_CAUSES else cause)
        super().__init__(reason, detail, retry_after, error_type=cause)
        self.cause = cause
        # The page as far as it was drawn, if it got that far.
        self.html: str | None = None

    @classmethod
    def of(cls, stop: Stop) -> "PageFailure":
        """The HTTP client's account of a failed request, given a cause."""
        if stop.reason.startswith("http-"):
            cause = "http-status"
        else:
            otherwise = "connection" if stop.reason == "transport-error" else stop.reason
            cause = _CAUSE_BY_ERROR_TYPE.get(stop.error_type or "", otherwise)
        return cls(cause, stop.detail, reason=stop.reason, retry_after=stop.retry_after)

    @classmethod
    def status_of(cls, url: str, status: int, retry_after: float | None = None) -> "PageFailure":
        detail = f"{url} answered with HTTP {status}."
        return cls("http-status", detail, reason=f"http-{status}", retry_after=retry_after)
