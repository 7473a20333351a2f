"""A line in English or Italian."""

import json
from functools import cache
from importlib.resources import files

from .. import words
from ..rules.outcomes import Note
from ..words import Language
from .lines import Line


@cache
def _own(language: Language) -> dict[str, str]:
    own: dict[str, str] = json.loads((files(__package__) / f"{language}.json").read_bytes())
    return own


def word(key: str, language: Language, **slots: object) -> str:
    return _own(language)[key].format(**slots)


def figure(number: float, language: Language, sign: str = "") -> str:
    return f"{number:{sign}.10g}".replace(".", "," if language == "it" else ".")


def why(line: Line, language: Language) -> str:
    return ". ".join(_say(note, language) for note in line.why) + "."


def _say(note: Note, language: Language) -> str:
    return (
        word(note.code, language, name=note.name)
        if note.code in _own(language)
        else words.say(note, language)
    )


def title(line: Line, language: Language) -> str:
    use = line.use
    name = f"{use.item}: {use.label}" if use.label.casefold() not in use.item.casefold() else use.item
    return f"{name} ({word(f'mode_{line.mode}', language)})" if line.mode else name


def reach(line: Line, language: Language) -> str:
    band, long = line.conversion.range, line.conversion.long
    name = words.term(band, language)
    return word("long", language, band=name, long=words.term(long, language)) if long else name


def area(line: Line, language: Language) -> str:
    band, melees = line.conversion.area, line.conversion.melees
    if band == "none":
        return ""
    name = words.term(band, language)
    if melees and band != "melee":
        name = word("one_melee" if melees == 1 else "melees", language, area=name, melees=melees)
    return f"{line.ability.areas} \N{MULTIPLICATION SIGN} {name}" if line.ability.areas > 1 else name


def traits(line: Line, language: Language) -> str:
    ability = line.ability
    told = [
        word(f"makes_{each}", language) if each in ("zone", "patch") else words.term(each, language)
        for each in line.traits
    ]
    if ability.shape and ability.affects in ("allies", "enemies"):
        told.append(word(ability.affects, language))
    if ability.speed and ability.speed.feet:
        told.append(word("speed_feet", language, feet=figure(ability.speed.feet, language, "+")))
    if ability.speed and ability.speed.factor:
        told.append(word(f"speed_{ability.speed.factor}", language))
    return ", ".join(told)
