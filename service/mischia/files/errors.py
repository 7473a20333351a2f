"""What is wrong with a file, and where."""

from ..errors import UserError, printable


class FileError(UserError, ValueError):
    """`place` is such as `line 12` or `step 3`, or blank for the whole file. The message is printable."""

    def __init__(self, file: str, place: str, cause: str) -> None:
        super().__init__(printable(": ".join(part for part in (file, place, cause) if part)))
        self.file, self.place, self.cause = file, place, cause
