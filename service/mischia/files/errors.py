"""What is wrong with a file, and where."""

from ..errors import Text, UserError, WordedError, as_cause, joined


class FileError(UserError, WordedError):
    """`place` is such as `line 12` or `step 3`, or blank for the whole file."""

    def __init__(self, file: str, place: Text, cause: Text) -> None:
        super().__init__(joined(": ", (file, place, as_cause(cause))))
        self.file, self.place, self.cause = file, place, cause
