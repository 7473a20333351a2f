"""The counts in the English description of a Multiattack."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ..dnd5e.prose import sentences
from ..dnd5e.stored.documents import Stored, identifier, kind_of, text
from ..host.figures import Attacks

Token = tuple[set[str], int | str]
"""A number or an item's name, with the words just before it. `twice` is -2."""

_NUMBERS = {
    word: n for n, word in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight"], 1)
}
_NUMBERS |= {str(n): n for n in _NUMBERS.values()}
_LINK = re.compile(r"\[\[/item ([^\[\]]{1,200})\]\](?:\{[^{}]{0,200}\})?")
_SWAP = re.compile(r"\b(?:only one of which|each of which|to cast|casts|if it used)\b.*")
_ASIDE = re.compile(r"\b(?:replace|in place of|instead of|as many|1d\d|can t|when its)\b")
_BY_HEADS = re.compile(r"\bmakes as many (.{1,50}) as it has heads")  # A hydra starts with five.
_ROLLED = re.compile(r"\bmakes (\dd\d{1,2}) (.{1,50}) attacks")
_VERBS = {"make", "makes", "use", "uses"}
_ANOTHER_WAY = {"or", "alternatively", "form"}
_LISTING = {"or", "and", "its", "with"}
_NEAR = 6
_MOST_PARTS = 20
_MOST_NAME = 200
_MOST_TEXT = 2000


def described(items: list[Stored]) -> str:
    """The description of an actor's Multiattack, with the names of the items that it links to."""
    names = {f".{text(item, '_id')}": text(item, "name").partition("(")[0] for item in items}
    found = next((item for item in items if identifier(item).startswith("multiattack")), None)
    html = text(found, "system", "description", "value")[:_MOST_TEXT]
    return _LINK.sub(lambda link: f" {names.get(link[1], link[1].replace('.', ''))} ", html)


def names_in(items: list[Stored]) -> list[str]:
    """Those that a Multiattack may call on."""
    usable = (item for item in items if kind_of(item) in ("weapon", "feat"))
    return [
        text(item, "name")[:_MOST_NAME] for item in usable if not identifier(item).startswith("multiattack")
    ]


def counted(html: str, names: Iterable[str]) -> list[Attacks]:
    """`names` are those of its owner's items. What may replace one of the attacks is left out."""
    by_stem = {_stem(name): name for name in reversed([*names])}
    parts: list[Attacks] = []
    for _, whole in sentences(html):
        sentence = _BY_HEADS.sub(r"makes five \1", _SWAP.sub("", whole))
        if rolled := _ROLLED.search(sentence):
            parts.append(Attacks(by_stem.get(_stem(rolled[2]), ""), dice=rolled[1]))
        elif not _ASIDE.search(sentence):
            parts += _parts(_tokens(sentence, by_stem), mixed="combination" in sentence, first=not parts)
    again = (
        replace(part, instead=True) for part in parts
    )  # As in "two melee attacks or two ranged attacks".
    return parts[:1] if len({*again}) == 1 else parts[:_MOST_PARTS]


def _stem(name: str) -> tuple[str, ...]:
    """`Claws (Hybrid Form Only)` and `claw` have the same."""
    return tuple(word.removesuffix("s") for word in re.findall(r"[a-z]+", name.partition("(")[0].lower()))


def _tokens(sentence: str, by_stem: dict[tuple[str, ...], str]) -> list[Token]:
    """Those after the first verb, since a monster's own name may hold an item's."""
    words, found, gap = sentence.split(), list[Token](), list[str]()
    while words and words[0] not in _VERBS:
        gap.append(words.pop(0))
    while words:
        stems = (tuple(word.removesuffix("s") for word in words[:length]) for length in (4, 3, 2, 1))
        stem = next(filter(by_stem.__contains__, stems), ())
        if token := by_stem[stem] if stem else -2 if words[0] == "twice" else _NUMBERS.get(words[0]):
            found.append(({*gap[-_NEAR:]}, token))
            gap = []
        else:
            gap.append(words[0])
        del words[: len(stem) or 1]
    return found


def _parts(tokens: list[Token], *, mixed: bool, first: bool) -> list[Attacks]:
    """A number opens a part, and a name fills it. A total, as in "three attacks: one with", is dropped."""
    parts: list[Attacks] = []
    for gap, token in tokens:
        last = parts[-1] if parts else None
        instead = bool(gap & _ANOTHER_WAY) and not (first and last is None)
        if isinstance(token, int):
            if token < 0:
                parts[-1:] = [replace(each, count=-token) for each in parts[-1:]]
            elif last and not last.item and not instead:
                parts[-1] = last if "each" in gap else replace(last, count=token)
            else:
                parts.append(Attacks(count=token, instead=instead))
        elif last and not last.item:
            parts[-1] = replace(last, item=token)
        elif last and gap <= _LISTING and (mixed or "and" not in gap):
            parts[-1] = replace(last, others=(*last.others, token)[:_MOST_PARTS])
        else:
            parts.append(Attacks(token, instead=instead))
    return parts
