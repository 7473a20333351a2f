"""Mistakes that a person can mend, and how their text is made safe to print."""

import unicodedata

_JOINERS = "\u200c\u200d"


class UserError(Exception):
    """Its message names the cause and what to do. A command prints it in one line and exits with 2."""


def printable(text: object) -> str:
    """The text with line breaks and terminal controls written as escapes."""
    return "".join(char if _harmless(char) else ascii(char)[1:-1] for char in str(text))


def _harmless(char: str) -> bool:
    return char.isprintable() or char in _JOINERS or unicodedata.category(char) == "Zs"
