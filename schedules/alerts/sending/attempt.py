"""What one try to deliver an alert reports."""

from dataclasses import dataclass, field

# For the whole try. The other side's silence is given up on sooner.
MOST_SECONDS = 30.0
SILENT_SECONDS = 15


class NotSent(Exception):
    """The message is a sentence for the delivery log. Another try may succeed."""


@dataclass
class Recipients:
    """Who needs no further try. It is filled in as the try goes on, so that a fault half-way repeats nothing."""

    reached: list[str] = field(default_factory=list)
    # Those who were refused for good, each with a sentence that says so.
    refused: dict[str, str] = field(default_factory=dict)

    def __contains__(self, recipient: str) -> bool:
        return recipient in self.reached or recipient in self.refused
