"""A name and an id of its own for each newcomer."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ..rules.facts import OUTSIDE
from ..scenario.names import fold

_NUMBERED = re.compile(r"(.*?)(?: ([0-9]{1,6}))?", re.DOTALL)


def parts(name: str) -> tuple[str, int | None]:
    """`Wolf 2` is `Wolf` and 2."""
    match = _NUMBERED.fullmatch(name.strip())
    assert match
    return match[1], int(match[2]) if match[2] else None


def numbered(wanted: Sequence[str], taken: Iterable[str]) -> list[str]:
    """A name that is wanted twice, or is taken, gets a number after the highest so far."""
    highest: dict[str, int] = {}
    used: set[str] = set()

    def use(name: str) -> str:
        stem, number = parts(name.casefold())
        highest[stem] = max(highest.get(stem, 0), number or 1)
        used.add(name.strip().casefold())
        return name

    for name in taken:
        use(name)
    times, names = Counter(wanted), []
    for name in wanted:
        stem, number = parts(name)
        before = highest.get(stem.casefold())
        clashes = name.strip().casefold() in used if number else before is not None or times[name] > 1
        names.append(use(f"{stem} {(before or 0) + 1}" if clashes else name))
    return names


def free(wanted: str, taken: Iterable[str]) -> str:
    """The name as it is, unless just that one is taken."""
    names = [*taken]
    return numbered([wanted], names)[0] if wanted.strip().casefold() in map(str.casefold, names) else wanted


def ids_for(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """An id for each name, which no spelling confuses with one that is taken."""
    used, ids = {fold(id) for id in (*taken, OUTSIDE)}, []
    for name in names:
        id = stem = "-".join(re.findall("[a-z0-9]+", fold(name)))[:40] or "x"
        copy = 1
        while fold(id) in used:
            id = f"{stem}-{(copy := copy + 1)}"
        used.add(fold(id))
        ids.append(id)
    return ids
