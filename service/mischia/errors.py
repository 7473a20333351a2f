"""Mistakes that a person can mend, and how their text is made safe to print."""


class UserError(Exception):
    """Its message names the cause and what to do. A command prints it in one line and exits with 2."""


def printable(text: object) -> str:
    """The text with line breaks and terminal controls written as escapes."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(text))
