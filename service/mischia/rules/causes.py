"""The causes of conditions: a status lasts while any of its causes does (R47)."""

from collections.abc import Callable, Iterable

from .battle import Battle
from .conditions import condition, together
from .facts import ToldCause
from .outcomes import Note, RefusalError
from .record import MAX_LIST
from .state import StatusCause


def sources(battle: Battle, creature: str, status: str) -> list[str]:
    """The creatures that a status comes from, as the table or the rules know."""
    known: list[ToldCause | StatusCause] = [*battle.creatures[creature].causes, *battle.kept[creature].causes]
    return [*{each.source: None for each in known if each.status == status and each.source}]


def add(battle: Battle, creature: str, cause: StatusCause) -> None:
    """A status that the creature had already, for no known reason, does not end with the new cause."""
    facts, causes = battle.creatures[creature], battle.kept[creature].causes
    explained = {each.status for each in causes} | {each.status for each in facts.causes}
    if cause.status in facts.statuses and cause.status not in explained:
        causes += (StatusCause(cause.status),)
    if len(causes) >= MAX_LIST or len(facts.statuses) >= MAX_LIST - 1:
        raise RefusalError(Note("too_many_conditions", creature, values={"most": MAX_LIST}), Note("try_gm"))
    battle.update(creature, causes=tuple(dict.fromkeys((*causes, cause))))
    for status in (cause.status, *condition(cause.status).brings):
        battle.set_status(creature, status, True)


def end(battle: Battle, creature: str, is_over: Callable[[StatusCause], bool]) -> list[str]:
    """End some of a creature's causes. Returns the statuses that it no longer has."""
    causes = battle.kept[creature].causes
    if not (ended := [each for each in causes if is_over(each)]):
        return []
    battle.update(creature, causes=tuple(each for each in causes if each not in ended))
    return follow(battle, creature, ended)


def follow(battle: Battle, creature: str, ended: Iterable[StatusCause]) -> list[str]:
    """Take away each status whose last cause has ended, and return those.

    The table's cause from the same source is the same cause, and ends with it.
    """
    over = {(each.status, each.source): None for each in ended}
    told = battle.creatures[creature].causes
    same = [each for each in told if each.source and (each.status, each.source) in over]
    lasting = {each.status for each in battle.kept[creature].causes}
    lasting |= {each.status for each in told if each not in same}
    battle.outcome.ended += ((creature, each) for each in same if each.status in lasting)
    gone = [*{status: None for status, _ in over if status not in lasting}]
    for status in gone:
        battle.set_status(creature, status, False)
        for left in condition(status).leaves:
            battle.set_status(creature, left, True)
    return gone


def tell_ended(battle: Battle, creature: str, statuses: Iterable[str]) -> None:
    for status in statuses:
        gone = "dead" in condition(status).leaves
        battle.note(
            Note("summon_gone", creature)
            if gone
            else Note("status_ended", creature, values={"status": status})
        )


def ask_for_saves(battle: Battle, creature: str) -> None:
    """At the end of its turn, name each save that would end one of its conditions."""
    for cause in battle.kept[creature].causes:
        if cause.save:
            figures: dict[str, float | str] = {
                "status": cause.status,
                "ability": cause.save.ability,
                "dc": cause.save.dc,
            }
            battle.note(Note("save_to_end", creature, values=figures, secret=True))


# Concentration


def concentrate(battle: Battle, creature: str) -> int:
    """Begin a new concentration, which ends all that the last one sustained."""
    battle.update(creature, concentration=(number := battle.serial()))
    return number


def lose_concentration(battle: Battle) -> None:
    """Those who cannot act do."""
    for creature in battle.having("concentration"):
        if together(battle.creatures[creature].statuses).unable:
            battle.update(creature, concentration=0)


def is_sustained(battle: Battle, creature: str | None, concentration: int) -> bool:
    return (
        creature is not None
        and creature in battle.kept
        and battle.kept[creature].concentration == concentration
    )


def settle(battle: Battle) -> bool:
    """Forget the causes of statuses that the table has removed, and end what has lost its concentration.

    Returns whether that changed any status.
    """
    before = battle.creatures
    lose_concentration(battle)
    for creature, causes in battle.having("causes").items():
        statuses = battle.creatures[creature].statuses
        if len(shown := tuple(each for each in causes if each.status in statuses)) < len(causes):
            battle.update(creature, causes=shown)
        lapsed = [c for c in shown if c.concentration and not is_sustained(battle, c.source, c.concentration)]
        tell_ended(battle, creature, end(battle, creature, lapsed.__contains__))
    for summon in [c for c in battle.notable if c.bond and "dead" not in c.statuses]:
        master = battle.creatures.get(summon.summoner or "")
        if master and (summon.bond not in master.sustains or together(master.statuses).unable):
            tell_ended(battle, summon.id, follow(battle, summon.id, [StatusCause("summoned")]))
    return battle.creatures is not before
