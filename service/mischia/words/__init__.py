"""Notes in English and Italian. The module and the board word them from the same JSON files.

A note's template is `notes[code]`. `{actor}`, `{others}` and `{zones}` take names, `{name}` the user's text,
and any other slot a number or a word from `terms`. `{slot|one|many}` picks a form by that slot's count.
`{metres}` is `{feet}` as the Italian books give it.
"""

import json
import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Literal

from ..errors import Cause, printable
from ..rules.outcomes import Note

Language = Literal["en", "it"]

_SLOT = re.compile(r"\{(\w+)(?:\|([^|}]*)\|([^|}]*))?\}")


@cache
def dictionary(language: Language) -> dict[str, dict[str, str]]:
    words: dict[str, dict[str, str]] = json.loads((files(__name__) / f"{language}.json").read_bytes())
    return words


def term(word: str, language: Language = "en") -> str:
    return dictionary(language)["terms"].get(word, word)


@cache
def metres_a_foot() -> float:
    return float(json.loads((files(__name__) / "units.json").read_bytes())["metres_a_foot"])


@cache
def causes_in_italian() -> dict[str, str]:
    causes: dict[str, str] = json.loads((files(__name__) / "causes.it.json").read_bytes())
    return causes


def explain(cause: Cause, language: Language) -> str:
    """Why a file cannot be read, safe to print."""
    return printable(cause.worded(causes_in_italian() if language == "it" else {}))


def say(
    note: Note,
    language: Language = "en",
    creature: Callable[[str], str] = str,
    zone: Callable[[str], str] = str,
) -> str:
    """Word a note; `creature` and `zone` turn an id into a name."""
    slots: dict[str, list[str] | float] = {
        "actor": [creature(note.actor)] if note.actor else [],
        "others": [creature(other) for other in note.others],
        "zones": [zone(each) for each in note.zones],
        "name": [note.name or ""],
    }
    for key, value in (note.values or {}).items():
        slots[key] = [term(value, language)] if isinstance(value, str) else value
    if isinstance(feet := slots.get("feet"), int | float):
        slots["metres"] = round(feet * metres_a_foot(), 2)

    def fill(match: re.Match[str]) -> str:
        value = slots[match[1]]
        if match[2] is not None:
            return match[2] if (len(value) if isinstance(value, list) else value) == 1 else match[3]
        if isinstance(value, list):
            return ", ".join(value)
        return f"{value:.10g}".replace(".", "," if language == "it" else ".")

    return _SLOT.sub(fill, dictionary(language)["notes"][note.code])
