"""What a player may do, going by what each event declares. The GM may do anything."""

from .battle import Battle
from .events import Carry, Event, Group, Pull, Push, actor_of
from .outcomes import Note, RefusalError


def authorise(battle: Battle, event: Event) -> None:
    if battle.player is None:
        return
    if isinstance(event, Group):
        for move in event.moves:
            authorise(battle, move)
        return
    if request_in(battle, event):
        require_own(battle, actor_of(event))
        return
    if event.sender == "gm" or event.needs_gm():
        raise RefusalError(Note("gm_only"), Note("try_gm"), forceable=event.sender != "gm")
    doers = event.done_by()
    if event.sender == "offered":
        for creature in doers:
            require_own(battle, creature)
        if not battle.was_offered(event):
            raise RefusalError(Note("not_offered"), Note("try_offered"), forceable=True)
    elif event.sender == "either":
        require_own(battle, *doers, *(battle.carried[c].by for c in doers if c in battle.carried))
    elif event.sender == "rider":
        for creature in doers:
            require_steering(battle, creature)
    else:
        require_own(battle, *doers[:1])


def request_in(battle: Battle, event: Event) -> Note | None:
    """What a player is trying, if it is a grapple, push or pull that no item has offered (R45)."""
    if battle.player is None:
        return None
    if isinstance(event, Carry) and event.how == "grapple":
        return Note("tries_grapple", event.actor, (event.target,))
    if isinstance(event, Push | Pull) and event.actor and not event.needs_gm():
        code = "tries_push" if isinstance(event, Push) else "tries_pull"
        return None if battle.was_offered(event) else Note(code, event.actor, event.targets)
    return None


def require_steering(battle: Battle, creature: str) -> None:
    """A mount is also moved by the players of its riders."""
    require_own(battle, creature, *battle.riders(creature))


def require_own(battle: Battle, *creatures: str | None) -> None:
    """Refuse a player who owns none of these creatures."""
    owns = battle.player.owns if battle.player else None
    if owns is not None and not any(creature in owns for creature in creatures):
        raise RefusalError(Note("not_yours"), Note("try_gm"))
