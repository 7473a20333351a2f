"""What must be true of any state, whatever the table says."""

from collections import Counter
from collections.abc import Iterator

from .state import Lasting, State


def violations(state: State) -> Iterator[str]:
    """Each way in which the state is broken."""
    spots, members = state.spots, [member for melee in state.melees for member in melee]
    if len(set(members)) != len(members):
        yield from (f"{m!r} is in {n} melees" for m, n in Counter(members).items() if n > 1)
    for melee in state.melees:
        if len(melee) < 2:
            yield f"the melee {melee!r} has fewer than two members"
        elif not all(member in spots for member in melee):
            yield f"a member of the melee {melee!r} is in no zone"
        elif len({spots[member].zone for member in melee}) > 1:
            yield f"the melee {melee!r} lies across zones"
    yield from among_effects(state.lasting)


def among_effects(effects: tuple[Lasting, ...]) -> Iterator[str]:
    if len({effect.id for effect in effects}) != len(effects):
        yield "two lasting effects have one id"
    for effect in effects:
        if effect.base is None and effect.bearer is None and effect.area not in ("melee", "battlefield"):
            yield f"the lasting effect {effect.id!r} is nowhere"
