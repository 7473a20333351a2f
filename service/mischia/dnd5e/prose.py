"""What a description says of areas, pushes, pulls and teleports, in English or Italian."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from ..rules.ability import Shape, Trait, Trigger
from . import phrases
from .lengths import SHAPES, UNITS, parse_length
from .summaries import MAX_TEXT

UNKNOWN = 0.0
"""The size of an area or teleport that is stated without a length that can be read."""

Centre = Literal["user", "point"] | None

_LINK = re.compile(r"(?:\[\[[^\[\]]{0,300}\]\]|[@&]\w{1,20}\[([^\[\]]{0,300})\])(?:\{([^{}]{0,200})\})?")
_UNIT = "|".join(sorted(UNITS, key=len, reverse=True))
_LENGTH = re.compile(
    rf"(?<![\w.,/])([0-9]{{1,6}}(?:[.,][0-9]{{1,3}})?|_) ?-? ?((?i:{_UNIT}))(?![A-Za-z])"
    r"(?:(?<=-ft)\.|\.(?! [A-Z]))?"  # The full stop of `ft.`, unless it ends the sentence too.
)
_PLAIN = {0x2019: "'"} | dict.fromkeys(range(0x2010, 0x2016), "-") | dict.fromkeys(range(0x300, 0x370), "")
_SENTENCE = re.compile(r"[.;!?](?![0-9])")
_WORD = re.compile(r"#[0-9]{1,10}\.[0-9]|[a-z0-9_]+")
_MEASURED_BY = {"line": "long", "cone": "long", "wall": "long", "cube": "side", "square": "side"}


@dataclass(frozen=True, slots=True)
class Area:
    """`centre` is known only if the sentence says so."""

    shape: Shape
    size: float
    centre: Centre = None


@dataclass(slots=True)
class Prose:
    """All that a description mentions. It is for the caller to judge what belongs to which activity.

    `hinted` is whether it may speak of an area in other words, and `felt` whether an area does anything to
    creatures or to the ground. `point` is how far off an area may be centred. `teleports` are the distances
    of the user's own, with `UNKNOWN` for any other mention. `ground` and `triggers` are those of a
    lasting area.
    """

    areas: list[Area] = field(default_factory=list)
    hinted: bool = False
    felt: bool = False
    chosen: bool = False
    point: float | None = None
    moves: set[Trait] = field(default_factory=set)
    teleports: set[float] = field(default_factory=set)
    ground: set[Trait] = field(default_factory=set)
    triggers: set[Trigger] = field(default_factory=set)


def read(html: str) -> Prose:
    prose = Prose()
    for sentence in sentences(html):
        crowd, inside = bool(phrases.CROWD.search(sentence)), bool(phrases.INSIDE.search(sentence))
        if crowd or not phrases.NO_AREA.search(sentence):
            prose.areas += (areas := _areas(sentence))
            prose.hinted |= crowd or bool(phrases.HINT.search(sentence))
            prose.felt |= inside or (crowd and bool(areas))
        prose.chosen |= bool(phrases.CHOSEN.search(sentence))
        if point := phrases.POINT_WITHIN.search(sentence):
            prose.point = float(point[1])
        prose.moves |= {trait for trait, phrase in phrases.MOVES.items() if _affirmed(phrase, sentence)}
        if _affirmed(phrases.TELEPORT, sentence):
            own = phrases.OWN_TELEPORT.search(sentence)
            prose.teleports.add(float(own[1] or own[2]) if own else UNKNOWN)
        prose.ground |= {trait for trait, phrase in phrases.GROUND.items() if phrase.search(sentence)}
        prose.triggers |= {when for when, phrase in phrases.TRIGGERS.items() if phrase.search(sentence)}
    return prose


def sentences(html: str) -> Iterator[str]:
    """Each as plain lower-case words, with every length as `#` and its feet."""
    from selectolax.lexbor import LexborHTMLParser  # Not needed to start the service.

    text = LexborHTMLParser(html).text(separator=" ")
    text = unicodedata.normalize("NFKD", _LINK.sub(_label_of, text))[:MAX_TEXT]
    text = " ".join(text.translate(_PLAIN).split())
    for sentence in _SENTENCE.split(_LENGTH.sub(_in_feet, text).lower()):
        if words := _WORD.findall(sentence):
            yield " ".join(words)


def _label_of(link: re.Match[str]) -> str:
    """One of dnd5e's links reads as its label. A value that it looks up is unknown here, and reads as `_`."""
    return link[2] or (link[1] or "_").partition(" apply")[0]


def _in_feet(length: re.Match[str]) -> str:
    with suppress(ValueError):
        return f" #{parse_length(f'{length[1]} {length[2]}'):.1f} "
    return f" #{UNKNOWN} "


def _affirmed(phrase: re.Pattern[str], sentence: str) -> bool:
    """Whether it says so, and not as in "isn't pushed" or "loose objects are pushed"."""
    return any(
        not phrases.DENIED.search(sentence[max(found.start() - 100, 0) : found.start()] + "_")
        for found in phrase.finditer(sentence)
    )


def _areas(sentence: str) -> list[Area]:
    """Its shapes; or else its radii; or else the distances within which it affects everyone."""
    words = phrases.NO_SHAPE.sub("_", sentence).split()
    lengths = {index: _label(words, index) for index, word in enumerate(words) if word[0] == "#"}
    at_user = phrases.AT_USER.search(sentence) and not phrases.POINT_WITHIN.search(sentence)
    centre: Centre = "user" if at_user else "point" if phrases.AT_POINT.search(sentence) else None
    shaped = {
        at: Area(shape, float(words[at][1:]) if at >= 0 else UNKNOWN, centre)
        for index, word in enumerate(words)
        if (shape := SHAPES.get(word)) and (at := _measure(shape, index, words, lengths)) is not None
    }
    radii = [float(words[at][1:]) for at, label in lengths.items() if label == "radius" and at not in shaped]
    areas = [*shaped.values(), *(_round(radius, centre) for radius in radii)]
    for found in () if areas else phrases.AROUND.finditer(sentence):
        rest = sentence[found.end() + 1 :][:30]
        if not phrases.NOT_AROUND.search(found[0] + " " + " ".join(rest.split()[:3])):
            centre = (
                "user" if phrases.AT_USER.match(rest) else "point" if phrases.AT_POINT.match(rest) else None
            )
            areas.append(_round(float(found[1]), centre))
    return areas


def _round(radius: float, centre: Centre) -> Area:
    return Area("sphere" if centre == "point" else "emanation", radius, centre)


def _label(words: list[str], at: int) -> str | None:
    before, after = (
        " ".join(part).replace("#", "") for part in (words[max(at - 3, 0) : at], words[at + 1 : at + 4])
    )
    return next((label for label, phrase in phrases.MEASURES if phrase.search(f"{before} #0 {after}")), None)


def _measure(shape: Shape, index: int, words: list[str], lengths: dict[int, str | None]) -> int | None:
    """Where a shape's size stands; -1 if only its other measures do, and None if none does."""
    near = sorted(
        (at for at in range(index - 8, index + 15) if at in lengths), key=lambda at: abs(at - index)
    )
    wanted = _MEASURED_BY.get(shape, "radius")
    for at in near:
        follows = 1 < at - index < 5 and words[at - 1] in ("di", "da", "of")
        bare = lengths[at] is None and (at == index - 1 or at == index + 1 or follows)
        if lengths[at] == wanted or bare:
            return at
    sized = any(
        words[at - 1] not in ("within", "entro") and lengths[at] and abs(at - index) < 6 for at in near
    )
    return -1 if sized and "radius" not in map(lengths.get, near) else None
