"""The catalogue's key for what importers, the books and Italian players call an item."""

import json
import re
import unicodedata
from functools import cache, lru_cache

from . import markers, passives, rows, srd, text_of

_PREFIXES = frozenset({"spell", "incantesimo"})
_SUFFIXES = frozenset({"legacy", "2014", "2024", "phb", "xphb", "srd", "copy", "copia", "ritual", "rituale"})
_WIZARDS = "(?:bigby|drawmij|evard|leomund|melf|mordenkainen|nystul|otiluke|otto|rary|tasha|tenser)"
_WIZARD = re.compile(rf"^{_WIZARDS}-?s-|-di-{_WIZARDS}$")
_RENAMED = {
    "bigbys-hand": "arcane-hand",
    "mordenkainens-sword": "arcane-sword",
    "nystuls-magic-aura": "arcanists-magic-aura",
}
_GROUP = re.compile(
    r"^(?:(?:eldritch-)?invocations?|channel-divinity|(?:battle-master-)?maneuvers?|maneuver-options"
    r"|metamagic|fighting-style|psionic-power|cunning-strike|ki|feat|giant-ancestry)-"
)
"""Importers put the group before an option's name: `Eldritch Invocations: Devil's Sight`."""
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PARTS = re.compile(r"[:()\[\]&/,+\u2013\u2014]| - | (?:and|or|e|o) ", re.IGNORECASE)


def slug(name: str) -> str:
    """The identifier that dnd5e would make of a name."""
    plain = unicodedata.normalize("NFKD", re.sub(r"(?<=\w)[\\|/](?=\w)", "-", name)).lower()
    return "-".join(re.sub(r"[^a-z0-9\s_-]", "", plain).replace("-", " ").split())[:200]


@cache
def italian() -> dict[str, dict[str, str]]:
    """The Italian SRD's names by identifier: `spells`, `monsters`, `weapons`, `attacks` and `others`."""
    names: dict[str, dict[str, str]] = json.loads(text_of("italian.json"))
    return names


@cache
def _keys(*, spells: bool) -> dict[str, str]:
    """Each key by its letters, and by those of its Italian name."""
    named = italian()["spells"] if spells else italian()["others"] | italian()["weapons"]
    lasting = passives("effects").keys() - srd.spells().keys()
    own = [*srd.spells(), *markers()] if spells else [*rows(spells=False), *passives("features"), *lasting]
    spelt = {slug(name): key for key, name in named.items()} | {key: key for key in (*named, *own)}
    return {word.replace("-", ""): key for word, key in (spelt | (_RENAMED if spells else {})).items()}


@lru_cache(maxsize=4096)
def known_as(name: str, *, spells: bool) -> str | None:
    """The key for an identifier or a name, among spells or among all other items."""
    words = slug(_ASIDE.sub(" ", name).replace("_", " ")).split("-")
    if words[0] in _PREFIXES:
        del words[0]
    while words and words[-1] in _SUFFIXES:
        words.pop()
    bare = "-".join(words)
    spellings = (slug(name), bare, _WIZARD.sub("", bare), _GROUP.sub("", bare))
    return next(filter(None, (_keys(spells=spells).get(each.replace("-", "")) for each in spellings)), None)


def known_at_all(name: str) -> str:
    """The key for the source of an effect, which may be any item; or else the name itself."""
    return known_as(name, spells=True) or known_as(name, spells=False) or name


def parts(name: str) -> frozenset[str]:
    """What a name such as `Step of the Wind (Dash & Disengage)` is made of, as keys."""
    return frozenset(known_as(part, spells=False) or slug(part) for part in _PARTS.split(name)) - {""}
