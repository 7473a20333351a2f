"""The party, which outlasts its fights. A creature that has a `hero` id is that member of it."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ..host.members import Member
from ..host.table import Table
from ..rules.facts import PARTY
from .documents import Campaign
from .kept import EXPORTED_AS, HEROES


def _kept(creature: Member) -> dict[str, Any]:
    return creature.sheet() | creature.wear()


def hero_of(creature: Member, id: str) -> Member:
    sheet: dict[str, Any] = _kept(creature) | {"side": PARTY, "hero": id}
    return Member(id, **sheet)


def follow(campaign: Campaign, old: Table, new: Table) -> None:
    """Carry over to the party what a click has changed, and no more: the fight may be an old one."""
    for creature in new.creatures.values():
        was = old.creatures.get(creature.id)
        if was is creature:
            continue
        if was and was.hero and not creature.hero:
            campaign.put(HEROES, None, was.hero)
        if not (id := creature.hero):
            continue
        hero = campaign.get(HEROES, id)
        if hero and was and was.hero == id:
            before = _kept(was)
            changed = {key: value for key, value in _kept(creature).items() if value != before[key]}
            campaign.put(HEROES, hero_of(replace(hero, **changed), id), id)
        elif not hero and not (was and was.hero == id):
            campaign.put(HEROES, hero_of(creature, id), id)


def is_among(hero: Member, creatures: Iterable[Member]) -> bool:
    return any(is_hero(creature, hero) for creature in creatures)


def is_hero(creature: Member, hero: Member) -> bool:
    """One that has no hero's id, as in an older file, goes by its name."""
    if creature.hero:
        return creature.hero == hero.id
    return creature.side == PARTY and not creature.summoner and creature.called == hero.name


def exported_as(campaign: Campaign, name: str) -> Member | None:
    """The hero that an export of this name is a new sheet of."""
    heroes, names = campaign.all(HEROES), campaign.all(EXPORTED_AS)
    known = (hero for id, hero in heroes.items() if names.get(id) == name)
    return next(known, None) or next((hero for hero in heroes.values() if hero.name == name), None)
