"""What walls do to melees: they part one that they run through, and bar the way into one (R32)."""

import math
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from ..rules import mending, rights
from ..rules.events import Carry, Drop, Engage, Event, Formation, Pull
from ..rules.outcomes import Note
from .geometry import BESIDE, Canvas


def part_melees(canvas: Canvas, creatures: Collection[str], sliding: Collection[str] = ()) -> None:
    """Split their melees where a wall runs through, except one with members who are still `sliding` along."""
    if not canvas.walls.exist:
        return
    battle, tokens = canvas.battle, canvas.tokens
    for melee in sorted({melee for member, melee in battle.melees.items() if member in creatures}):
        points = [battle.kept[m].spot.at or tokens[m].at for m in melee if m in tokens and m not in sliding]
        if len(points) == len(melee) and not canvas.walls.absent(points, tokens[melee[0]].level):
            parts = list(_parts(canvas, melee))
            for part in parts if len(parts) > 1 else ():
                battle.link(part)
    if battle.carried:
        mending.settle(battle)


def _parts(canvas: Canvas, melee: tuple[str, ...]) -> Iterator[list[str]]:
    """A part holds together through its members, so it may bend round a corner."""
    apart = {member: canvas.standing(member) for member in melee}
    while apart:
        part = [apart.popitem()]
        for _, token in part:
            joined = [other for other, theirs in apart.items() if not canvas.walls.part(token, theirs.at)]
            part += [(other, apart.pop(other)) for other in joined]
        yield [member for member, _ in part]


def require_way(canvas: Canvas, event: Event) -> None:
    """Refuse to bring one creature to another, unless it is known to get there without crossing a wall."""
    if not canvas.walls.exist:
        return
    battle = canvas.battle
    for mover, goal in _meetings(canvas, event):
        known = all(battle.known(each) and each in canvas.tokens for each in (mover, goal))
        if known and goal not in battle.melee_of(mover) and not _gets_to(canvas, event, mover, goal):
            rights.authorise(battle, event)
            battle.refuse(Note("wall_between", mover, (goal,)), Note("try_dragging"))
            return


def _meetings(canvas: Canvas, event: Event) -> list[tuple[str, str]]:
    """Whom the event would bring to whom, across the floor."""
    match event:
        case Pull():
            return [(target, event.actor) for target in event.targets]
        case Formation():
            return [(creature, event.creatures[0]) for creature in event.creatures[1:]]
        case Carry(how="ride"):
            return [(event.target, event.actor)]
        case Engage() | Drop() if event.target:
            kept = canvas.battle.kept
            walkers = (event.actor, *getattr(event, "together", ()))
            return [(c, event.target) for c in walkers if c in kept and kept[c].teleport is None]
    return []


def _gets_to(canvas: Canvas, event: Event, mover: str, goal: str) -> bool:
    battle, walls = canvas.battle, canvas.walls
    token, other = canvas.standing(mover), canvas.standing(goal)
    if walls.clear(token, other.at):
        return True
    if isinstance(event, Pull):
        return False
    if battle.field.ground(battle.zone_of(mover)) != battle.field.ground(battle.zone_of(goal)):
        return True  # From zone to zone, the links and their doorways decide.
    steps = (replace(token, at=at) for at in walls.walk(token, towards=other.at))
    return any(canvas.gap(step, other) < BESIDE and walls.clear(step, other.at) for step in steps)


def tell_of_walls_passed(canvas: Canvas) -> None:
    """After an undo, name to the GM each token that goes back to where it could not walk now."""
    battle, walls = canvas.battle, canvas.walls
    for creature, token in canvas.tokens.items() if walls.exist else ():
        goal = canvas.standing(creature)
        if goal.at != token.at and walls.part(token, goal.at):
            near = (at for at in walls.walk(token, towards=goal.at) if math.dist(at, goal.at) <= canvas.grid)
            if not any(walls.clear(goal, at) for at in near):
                battle.note(Note("back_through_wall", creature, secret=True))
