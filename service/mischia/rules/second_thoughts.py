"""The questions that an area may raise before anything is spent: air or ground, and friendly fire (R46)."""

from .ability import Ability
from .bands import Conversion
from .battle import Battle
from .events import Answers, Use
from .outcomes import Ask, Choice, Note, QuestionError


def at_its_height(
    battle: Battle, event: Use, ability: Ability, conversion: Conversion, caught: list[str], answers: Answers
) -> list[str]:
    """Those of the caught whom it reaches: only those aloft, if it bursts in the air."""
    if conversion.range == "self" or "zone" in ability.traits or not (battle.aloft or event.air):
        return caught
    above = [creature for creature in caught if creature in battle.aloft]
    if event.air is not None or answers.height or not event.ask_first:
        return above if event.air or answers.height == "air" else caught
    seen_above, seen = ([c for c in each if battle.known(c)] for each in (above, caught))
    pointed = set(event.at if answers.aim is None else ())
    foes_above = any(battle.enemies(event.actor, c) for c in seen_above)
    if (
        foes_above
        and len(seen_above) < len(seen)
        and pointed <= battle.aloft
        and "chosen" not in ability.traits
    ):
        choices = (
            _choice(battle, event.actor, "air", seen_above),
            _choice(battle, event.actor, "ground", seen),
        )
        raise QuestionError(Ask("height", Note("ask_height"), choices))
    return caught


def _choice(battle: Battle, actor: str, height: str, caught: list[str]) -> Choice:
    return Choice(height, label=Note(f"burst_{height}", others=tuple(caught)))


def confirm(battle: Battle, event: Use, ability: Ability, caught: list[str], answers: Answers) -> None:
    """Ask before it catches its user or allies. One who has just chosen among aims that name them knows."""
    if not event.ask_first or answers.confirm or answers.aim is not None or answers.height:
        return
    if ability.affects != "creatures" or "chosen" in ability.traits or "aura" in ability.traits:
        return
    secrets = battle.secrets()
    friends = [
        c for c in caught if not battle.enemies(event.actor, c) and (c == event.actor or c not in secrets)
    ]
    if friends := [c for c in friends if not (c == event.actor and event.include_self)]:
        prompt = Note("ask_friendly_fire", others=tuple(friends), name=ability.called)
        raise QuestionError(Ask("confirm", prompt))
