"""The wire: every request and reply as a type, from which the published schemas are generated."""

from typing import Literal

PROTOCOL = 1
MAX_REPLY_BYTES = 4 * 2**20 - 64  # With its packet, it fits the 4 MiB that a stock Python client accepts.

Code = Literal[
    "invalid",
    "protocol",
    "state_damaged",
    "state_newer",
    "walls_unknown",
    "limit",
    "unknown_event",
    "internal",
]


class MalformedError(ValueError):
    """A request that cannot be read."""

    def __init__(self, code: Code, path: str, message: str) -> None:
        super().__init__(message)
        self.code, self.path, self.message = code, path, message
