"""One reply of the stand-in, and the manner in which it is sent."""

import json
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Answer:
    status: int = 200
    # Bytes, text or JSON data. None with status 200 is the provider's usual answer.
    body: object = None
    headers: dict = field(default_factory=dict)
    # Seconds before the reply starts.
    delay: float = 0
    # Never replies.
    hang: bool = False
    # Sends a byte every so many seconds, for ever.
    drip: float = 0
    # Hangs up half-way through the body.
    cut: bool = False

    def encode(self):
        if self.body is None or isinstance(self.body, bytes):
            return self.body or b""
        return (self.body if isinstance(self.body, str) else json.dumps(self.body)).encode()
