"""What every request does first: read the table, and reconcile the state with it."""

from . import dnd5e
from .canvas import following
from .canvas.geometry import Canvas
from .protocol.errors import MalformedError
from .protocol.reading import check_table
from .protocol.requests import Item, Table, Use
from .protocol.saved import Saved
from .rules import clock, roster
from .rules.ability import Ability
from .rules.battle import Battle


def open_table(table: Table, saved: Saved) -> Canvas:
    zones = check_table(table)
    for index, creature in enumerate(table.creatures):
        if creature.dnd5e is not None:
            try:
                dnd5e.describe(creature, creature.dnd5e)
            except ValueError as error:
                raise MalformedError("invalid", f"$.table.creatures[{index}].dnd5e", str(error)) from None

    battle = Battle(saved.battle, table.creatures, zones, table.options)
    newcomers = roster.enrol(battle)
    canvas = Canvas(battle, zones, table.creatures, table.grid)
    drawn = following.fingerprint(canvas)
    following.follow(canvas, redrawn=drawn != saved.map)
    saved.map = drawn
    roster.seat(battle, newcomers)
    clock.advance(battle, table.round, table.turn, newcomers)
    return canvas


def read_ability(given: Use | Item, path: str) -> Ability:
    if given.item is not None and given.dnd5e is None:
        return dnd5e.complete(given.item)
    if given.dnd5e is None or given.item is not None:
        raise MalformedError("invalid", f"{path}.item", "Give either `item` or `dnd5e`.")
    try:
        return dnd5e.ability_of(given.dnd5e)
    except ValueError as error:
        raise MalformedError("invalid", f"{path}.dnd5e", str(error)) from None
