"""What every request does first: read the table, and reconcile the state with it."""

from collections.abc import Collection

from msgspec.structs import replace

from .. import dnd5e
from ..canvas import heights, parting, sight, sync_tokens
from ..canvas.escorting import Escort
from ..canvas.geometry import Canvas
from ..canvas.layout import CanvasLayout
from ..dnd5e.lengths import UNITS
from ..protocol import MalformedError
from ..protocol.requests import Item, Table, Use
from ..protocol.saved import Saved
from ..protocol.validate import check_table
from ..protocol.walls import read_walls
from ..rules import clock, departures, item_use, roster, statuses
from ..rules.ability import Ability
from ..rules.battle import Battle
from ..rules.facts import Creature


def reconcile(table: Table, saved: Saved, sliding: Collection[str] = ()) -> Canvas:
    """`sliding` are tokens that were dragged together, and so are listed partly where they began."""
    zones, walls = check_table(table), read_walls(table)
    sight.hide_bystanders(walls, table.creatures)
    for index, creature in enumerate(table.creatures):
        if creature.dnd5e is not None:
            try:
                dnd5e.describe(creature, creature.dnd5e)
            except dnd5e.FieldError as error:
                raise _unreadable(f"$.table.creatures[{index}].dnd5e", error) from None

    battle = Battle(saved.battle, table.creatures, zones, table.options)
    newcomers = roster.enrol(battle)
    feet = UNITS.get(table.units.lower().strip(". "), 1)
    canvas = Canvas(battle, zones, table.creatures, walls, 1 / feet)
    battle.layout = CanvasLayout(canvas)
    drawn = sync_tokens.fingerprint(canvas)
    sync_tokens.catch_up(canvas, redrawn=drawn != saved.map)
    saved.map = drawn
    if newcomers:
        roster.seat(battle, newcomers, sync_tokens.facing(canvas, newcomers))
    _follow_conditions(canvas)
    _follow_clock(canvas, table, newcomers)
    departures.offer(battle)
    parting.part_melees(canvas, battle.creatures, sliding)
    battle.moved.clear()  # These moves are no part of the request's event.
    return canvas


def _follow_conditions(canvas: Canvas) -> None:
    departures.follow_table(canvas.battle)  # It puts tokens back by itself, so the escort must not.
    escort = Escort(canvas)
    statuses.follow_table(canvas.battle)
    escort.follow()
    heights.follow_ledges(canvas)


def _follow_clock(canvas: Canvas, table: Table, newcomers: list[str]) -> None:
    battle, unwatched = canvas.battle, canvas.battle.after_crossing
    battle.after_crossing = Escort(canvas).follow
    clock.advance(battle, table.round, table.turn, newcomers)
    battle.after_crossing = unwatched


def read_ability(given: Use | Item, user: Creature | None, path: str) -> Ability:
    """The ability in the rules' terms. One with no level of its own has its user's challenge rating (R21)."""
    if given.item is not None and given.dnd5e is None:
        ability = dnd5e.complete(given.item)
        ability = replace(ability, cr=user.cr) if ability.cr is None and user else ability
    elif given.dnd5e is None or given.item is not None:
        raise MalformedError("invalid", f"{path}.item", "Give either `item` or `dnd5e`.")
    else:
        try:
            ability = dnd5e.ability_of(given.dnd5e)
        except dnd5e.FieldError as error:
            raise _unreadable(f"{path}.dnd5e", error) from None
    return item_use.as_used_by(user, ability) if user else ability


def _unreadable(path: str, error: dnd5e.FieldError) -> MalformedError:
    return MalformedError("invalid", f"{path}.{error.field}", str(error.cause))
