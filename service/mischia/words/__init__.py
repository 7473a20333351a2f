"""All that people read, in English and Italian. service/web/words.js reads the same two files the same way.

A key is a group and a code, as in `notes.engaged`. `{slot}` takes a text, a number or a list of names, and
`{slot|one|many}` picks a form by that slot's count. `{metres}` is `{feet}` as the Italian books give it.
"""

import json
import re
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:  # Importing the rules would slow every command's start.
    from ..rules.outcomes import Note

Language = Literal["en", "it"]
METRES_A_FOOT = 0.3  # The books' rounding: 1.5 m is 5 ft.

_SLOT = re.compile(r"\{(\w+)(?:\|([^|}]*)\|([^|}]*))?\}")


@cache
def catalogue(language: Language) -> Mapping[str, Mapping[str, str]]:
    groups: dict[str, dict[str, str]] = json.loads((files(__name__) / f"{language}.json").read_bytes())
    return groups


def text(key: str, language: Language = "en", /, **slots: object) -> str:
    if isinstance(feet := slots.get("feet"), int | float):
        slots["metres"] = round(feet * METRES_A_FOOT, 2)

    def fill(match: re.Match[str]) -> str:
        value = slots[match[1]]
        if match[2] is not None:
            return match[2] if (len(value) if isinstance(value, list) else value) == 1 else match[3]
        if isinstance(value, list):
            return ", ".join(value)
        return figure(value, language) if isinstance(value, int | float) else str(value)

    group, _, code = key.partition(".")
    return _SLOT.sub(fill, catalogue(language)[group][code])


def figure(number: float, language: Language, sign: str = "") -> str:
    return f"{number:{sign}.15g}".replace(".", "," if language == "it" else ".")


def term(word: str, language: Language = "en") -> str:
    """A band, a shape or another word of the rules. Any other word comes back as it is."""
    return catalogue(language)["terms"].get(word, word)


def _value(slot: str, word: str, language: Language) -> str:
    """A slot such as `status` has its words in the group of the same name."""
    return catalogue(language).get(slot, {}).get(word) or term(word, language)


def say(
    note: "Note",
    language: Language = "en",
    creature: Callable[[str], str] = str,
    zone: Callable[[str], str] = str,
) -> str:
    """Word a note; `creature` and `zone` turn an id into a name."""
    values = (note.values or {}).items()
    return text(
        f"notes.{note.code}",
        language,
        actor=[creature(note.actor)] if note.actor else [],
        others=[creature(other) for other in note.others],
        zones=[zone(each) for each in note.zones],
        name=note.name or "",
        **{key: _value(key, value, language) if isinstance(value, str) else value for key, value in values},
    )
