"""What a description states, in English or Italian: its lengths, and its mentions of what the rules track.

Nothing here knows the item. `doubts` compares these statements with its reading.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from ..rules.ability import Shape, Trigger
from . import phrases
from .lengths import SHAPES, UNITS, parse_length
from .summaries import MAX_TEXT

UNKNOWN = 0.0
"""A length that cannot be read, as when the text looks it up from the item's fields."""

MAX_QUOTE = 240

_LINK = re.compile(r"(?:\[\[[^\[\]]{0,300}\]\]|[@&]\w{1,20}\[([^\[\]]{0,300})\])(?:\{([^{}]{0,200})\})?")
_UNIT = "|".join(sorted(UNITS, key=len, reverse=True))
_LENGTH = re.compile(
    rf"(?<![\w.,/])([0-9]{{1,6}}(?:[.,][0-9]{{1,3}})?|_) ?-? ?((?i:{_UNIT}))(?![A-Za-z])"
    r"(?:(?<=-ft)\.|\.(?! [A-Z]))?"  # The full stop of `ft.`, unless it ends the sentence too.
)
_PAIR = re.compile(rf"(?<![\w.,/])([0-9]{{1,6}}(?:[.,][0-9])?) ?/ ?(?=[0-9.,]{{1,8}} ?((?i:{_UNIT}))\b)")
_PLAIN = {0x2019: "'"} | dict.fromkeys(range(0x2010, 0x2016), "-") | dict.fromkeys(range(0x300, 0x370), "")
_SENTENCE = re.compile(r"(?:(?<!\bft)(?<!\bm)\.|[;!?]|(?<!-ft)\.(?= [A-Z]))(?![0-9])")
_WORD = re.compile(r"#[0-9]{1,10}\.[0-9]|[a-z0-9_]+")
_MEASURED_BY = {"line": "long", "cone": "long", "wall": "long", "cube": "side", "square": "side"}


@dataclass(frozen=True, slots=True)
class Area:
    """`centre` is known only if the sentence says so."""

    quote: str
    shape: Shape
    size: float
    centre: Literal["user", "point"] | None


@dataclass(frozen=True, slots=True)
class Distance:
    """Any other length. `long` is the second of a pair such as 20/60, and `one` marks a single target's."""

    quote: str
    feet: float
    long: float | None = None
    one: bool = False


@dataclass(slots=True)
class Prose:
    """`mentions` has the first sentence for each key of `phrases.MENTIONS`, and `asides` one for each length
    of a light, a sense or a thing.

    `crowd` is a sentence by which it acts on all in some place, and `chosen` whether the user picks them.
    `point` is how far off an area may be centred, and `teleport` how far the user goes. `close` is a sentence
    that speaks of a melee attack or a touch. `holds` is whether a mention of grappling is plainly its effect.
    """

    areas: list[Area] = field(default_factory=list)
    distances: list[Distance] = field(default_factory=list)
    asides: dict[float, str] = field(default_factory=dict)
    mentions: dict[str, str] = field(default_factory=dict)
    triggers: dict[Trigger, str] = field(default_factory=dict)
    crowd: str | None = None
    chosen: bool = False
    holds: bool = False
    point: float | None = None
    teleport: float | None = None
    close: str | None = None


@lru_cache(maxsize=256)
def read(html: str) -> Prose:
    prose = Prose()
    for quote, sentence in sentences(html):
        mentioned = [name for name in phrases.MENTIONS if _mentions(name, sentence)]
        prose.mentions = dict.fromkeys(mentioned, quote) | prose.mentions
        prose.triggers |= {when: quote for when, found in phrases.TRIGGERS.items() if found.search(sentence)}
        crowd = bool(phrases.CROWD.search(sentence))
        prose.crowd = prose.crowd or (quote if crowd else None)
        prose.chosen |= bool(phrases.CHOSEN.search(sentence))
        prose.holds |= "grapple" in mentioned and bool(phrases.HOLDS.search(sentence))
        prose.close = prose.close or (quote if phrases.CLOSE.search(sentence) else None)
        if "#" not in sentence:
            continue
        if phrases.ASIDE.search(sentence) and not crowd:
            prose.asides |= {float(word[1:]): quote for word in sentence.split() if word[0] == "#"}
            continue
        if point := phrases.POINT_WITHIN.search(sentence):
            prose.point = prose.point or float(point[1])
        if "teleport" in mentioned and (own := phrases.OWN_TELEPORT.search(sentence)):
            prose.teleport = prose.teleport or float(own[1] or own[2])
        _add_lengths(prose, quote, sentence)
    return prose


def sentences(html: str) -> Iterator[tuple[str, str]]:
    """Each as it is written, and as plain lower-case words with every length as `#` and its feet."""
    if not html:
        return
    from selectolax.lexbor import LexborHTMLParser  # Not needed to start the service.

    text = " ".join(_LINK.sub(_label_of, LexborHTMLParser(html).text(separator=" ")).split())
    for written in _SENTENCE.split(text):
        plain = unicodedata.normalize("NFKD", written)[:MAX_TEXT].translate(_PLAIN)
        if words := _WORD.findall(_LENGTH.sub(_in_feet, _PAIR.sub(r"\1 \2 ", plain)).lower()):
            yield _shortened(written.strip()), " ".join(words)


def _shortened(written: str) -> str:
    return written if len(written) <= MAX_QUOTE else written[: MAX_QUOTE - 1] + "…"


def _label_of(link: re.Match[str]) -> str:
    """One of dnd5e's links reads as its label. A value that it looks up is unknown here, and reads as `_`."""
    return link[2] or (link[1] or "_").partition(" apply")[0]


def _in_feet(length: re.Match[str]) -> str:
    with suppress(ValueError):
        return f" #{parse_length(f'{length[1]} {length[2]}'):.1f} "
    return f" #{UNKNOWN} "


def _mentions(name: str, sentence: str) -> bool:
    """Whether it says so, and not as in "isn't pushed" or "loose objects are pushed"."""
    if name == "grapple" and not phrases.HOLDS.search(sentence):
        sentence = phrases.ALREADY_HELD.sub("_", sentence)
    return any(
        name in ("safe_move", "no_reactions")  # These are said by denying something.
        or not phrases.DENIED.search(sentence[max(found.start() - 100, 0) : found.start()] + "_")
        for found in phrases.MENTIONS[name].finditer(sentence)
    )


def _add_lengths(prose: Prose, quote: str, sentence: str) -> None:
    """Every length is an area's, a distance, or known by the words beside it to be neither."""
    for move in ("push", "pull"):
        sentence = phrases.MENTIONS[move].sub("_", sentence)
    for pair in phrases.SHOT.finditer(sentence):
        prose.distances.append(Distance(quote, float(pair[1]), float(pair[2])))
    sentence = phrases.NO_SHAPE.sub("_", phrases.SHOT.sub("_", sentence))
    words = sentence.split()
    lengths = {index: _label(words, index) for index, word in enumerate(words) if word[0] == "#"}
    shapes = {
        at: shape
        for index, word in enumerate(words)
        if (shape := SHAPES.get(word)) and (at := _measure(shape, index, words, lengths)) is not None
    }
    radii = {sentence.count(" ", 0, found.end()) for found in phrases.AROUND.finditer(sentence)}
    at_user = phrases.AT_USER.search(sentence) and not phrases.POINT_WITHIN.search(sentence)
    centre: Literal["user", "point"] | None = (
        "user" if at_user else "point" if phrases.AT_POINT.search(sentence) else None
    )
    for at, label in lengths.items():
        feet = float(words[at][1:])
        if at in shapes:
            prose.areas.append(Area(quote, shapes[at], feet, centre))
        elif label == "size" or (_is_beside(words, at) and at not in radii):
            continue
        elif label == "radius" or (at in radii and not shapes):
            round_: Shape = "sphere" if centre == "point" else "emanation"
            prose.areas.append(Area(quote, round_, feet, centre))
        elif feet != UNKNOWN:
            prose.distances.append(Distance(quote, feet, one=not phrases.MANY.search(sentence)))


def _is_beside(words: list[str], at: int) -> bool:
    before, after = [*words[max(at - 9, 0) : at], "_"], ["_", *words[at + 1 : at + 5]]
    parts = (after,) if words[at - 1] in ("within", "entro") else (before, after)
    return any(phrases.BESIDE.search(" ".join(part)) for part in parts)


def _label(words: list[str], at: int) -> str | None:
    before, after = (
        " ".join(part).replace("#", "") for part in (words[max(at - 3, 0) : at], words[at + 1 : at + 4])
    )
    return next((label for label, phrase in phrases.MEASURES if phrase.search(f"{before} #0 {after}")), None)


def _measure(shape: Shape, index: int, words: list[str], lengths: dict[int, str | None]) -> int | None:
    """Where a shape's size stands."""
    near = sorted(
        (at for at in range(index - 8, index + 15) if at in lengths), key=lambda at: abs(at - index)
    )
    wanted = _MEASURED_BY.get(shape, "radius")
    for at in near:
        follows = 1 < at - index < 5 and words[at - 1] in ("di", "da", "of")
        bare = lengths[at] is None and (at == index - 1 or at == index + 1 or follows)
        if lengths[at] == wanted or bare:
            return at
    return None
