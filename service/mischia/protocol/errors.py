"""A request that cannot be read."""

from typing import Literal

Code = Literal["invalid", "protocol", "state_damaged", "state_newer", "limit", "unknown_event", "internal"]


class MalformedError(ValueError):
    def __init__(self, code: Code, path: str, message: str) -> None:
        super().__init__(message)
        self.code, self.path, self.message = code, path, message
