"""Mistakes that a person can mend, and how their text is made safe to print."""

import unicodedata
from collections.abc import Iterable, Mapping

_JOINERS = "\u200c\u200d"


class UserError(Exception):
    """Its message names the cause and what to do. A command prints it in one line and exits with 2."""


class Cause:
    """An English sentence and what fills its `{}`, kept apart so that it can be translated (`words.explain`).

    A slot is a user's text or a number, which stays as it is, or another Cause.
    """

    def __init__(self, template: str, *slots: object) -> None:
        self.template, self.slots = template, slots

    def __str__(self) -> str:
        return self.worded({})

    def worded(self, translations: Mapping[str, str]) -> str:
        slots = (slot.worded(translations) if isinstance(slot, Cause) else slot for slot in self.slots)
        template = translations.get(self.template, self.template)
        return template.format(*slots) if self.slots else template


Text = str | Cause
"""Where a cause is expected, a plain string is a sentence without slots."""


def as_cause(text: Text) -> Cause:
    return text if isinstance(text, Cause) else Cause(text)


def joined(separator: str, parts: Iterable[object]) -> Cause:
    """The parts that are not blank."""
    kept = [part for part in parts if part]
    return Cause(separator.join(["{}"] * len(kept)), *kept)


class WordedError(ValueError):
    """A value that cannot be read. Its `message` can be translated."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = as_cause(message)

    def __str__(self) -> str:
        return printable(self.message)


def printable(text: object) -> str:
    """The text with line breaks and terminal controls written as escapes."""
    return "".join(char if _harmless(char) else ascii(char)[1:-1] for char in str(text))


def _harmless(char: str) -> bool:
    return char.isprintable() or char in _JOINERS or unicodedata.category(char) == "Zs"
