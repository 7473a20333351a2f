"""The one check of a reading: what does the description state that the reading does not account for?"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from ..rules.ability import Ability, Trait
from ..rules.bands import HALVED_SHAPES, convert, range_band
from ..rules.outcomes import Note
from .formulas import FieldError
from .override import Settings
from .printed import ON_OTHERS, REACH, UNSET, is_first_casting, is_follow_up, range_of
from .prose import UNKNOWN, Area, Distance, Prose
from .summaries import ItemSummary

Topic = Literal["length", "traits", "reaction"]

_AIDES = frozenset({"check", "enchant", "summon", "transform", "order", "cast", "forward"})
"""Kinds of activity that serve another, or that the rules aim at nobody."""
_OFFERS: tuple[Trait, ...] = ("push", "pull", "grapple", "no_reactions")
_ACCOUNTED_BY: dict[str, set[Trait]] = {
    "push": {"push"},
    "pull": {"pull"},
    "grapple": {"grapple", "swallow"},
    "no_reactions": {"no_reactions"},
    "safe_move": {"disengage", "dash_or_disengage", "teleport", "push", "pull"},
    "dash": {"dash", "dash_or_disengage"},
    "teleport": {"teleport"},
}


@dataclass(frozen=True, slots=True)
class Answer:
    """One way to settle a doubt. Its traits are to be added to those that the item has."""

    label: Note
    settings: Settings


@dataclass(frozen=True, slots=True)
class Doubt:
    """`why` quotes the description. The likeliest answer is first, and a `plain` doubt takes it unasked."""

    topic: Topic
    why: Note
    answers: tuple[Answer, ...]
    plain: bool = False


@dataclass(frozen=True, slots=True)
class Reading:
    """One activity as it is read so far. `whole` has the abilities of all its item's activities."""

    item: ItemSummary
    ability: Ability
    whole: Sequence[Ability]

    @property
    def unset(self) -> bool:
        return self.ability.range in UNSET and not (self.ability.shape or self.ability.teleport)

    @property
    def rivals(self) -> int | None:
        """How many other activities the description is as likely to be about; None if it is not this one.

        It is about a saving throw sooner than an attack, and about either sooner than anything else.
        """
        item = self.item
        if item.type == "spell":
            return 0 if is_first_casting(item) else None
        kinds = [kind for other in item.others or () if (kind := other.kind) not in _AIDES]
        main = next((kind for kind in ("save", "attack") if kind in (item.kind, *kinds)), None)
        if main is None:
            return len(kinds)
        return kinds.count(main) if item.kind == main else None


Check = Callable[[Reading, Prose], Iterator[Doubt]]


def about_lengths(reading: Reading, prose: Prose) -> Iterator[Doubt]:
    """At most one, since a range and an area are settled together."""
    item, ability = reading.item, reading.ability
    if item.kind in _AIDES or is_follow_up(item):
        return
    distances = _distances(reading, prose)
    areas = [area for area in prose.areas if not _has_area(reading.whole, area)]
    if item.kind == "utility" and not (prose.crowd or prose.triggers or _ground(prose)):
        areas = [area for area in areas if area.shape not in ("cube", "square")]  # It measures a thing.
    if reading.rivals is None or ability.shape:
        areas = [
            area for area in areas if ability.shape and area.size != UNKNOWN and not _stated(ability, prose)
        ]
    answers = [_area_answer(area, reading, prose) for area in areas if area.size != UNKNOWN]
    answers += (answer for each in distances for answer in _range_answers(each, reading, prose))
    if areas or distances:
        plain = bool(areas) and _is_plain(areas, distances, reading, prose)
        quote = areas[0].quote if areas else distances[0].quote
        code = (
            "text_area"
            if plain
            else "doubt_area"
            if areas
            else "doubt_range"
            if quote
            else "doubt_spell_range"
        )
        unique = {answer.settings: answer for answer in answers}
        yield Doubt("length", Note(code, name=quote), (*unique.values(),), plain)
    elif ability.shape and ability.size in prose.asides and not (prose.crowd or prose.areas):
        no_area = Answer(Note("fix_no_area"), Settings(shape="none"))  # The template only shows a light.
        yield Doubt("length", Note("doubt_area", name=prose.asides[ability.size]), (no_area,))
    elif prose.crowd and item.kind == "save" and not any(each.shape or each.attack for each in reading.whole):
        yield Doubt("length", Note("doubt_area", name=prose.crowd), ())


def _distances(reading: Reading, prose: Prose) -> list[Distance]:
    """Those that nothing accounts for. Once the text bears a range out, its other distances are asides."""
    item, ability = reading.item, reading.ability
    stated = [each for each in prose.distances if each.feet != prose.teleport]
    if item.type == "spell":
        with suppress(FieldError):
            printed = range_of(item.spell_range) if item.spell_range else "self"
            if ability.range == "self" and not isinstance(printed, str) and printed != ability.size:
                return [Distance("", printed)] if is_first_casting(item) and not ability.teleport else []
        if not (reading.unset and is_first_casting(item)):
            return []
    if ability.shape:  # All that is left to state is where it is put, or that it is no area at all.
        stated = [d for d in stated if d.feet == prose.point or (d.one and _is_radius(ability, d))]
        return [each for each in stated if not _reaches(ability, each)]
    if item.kind == "damage" and ability.range == "self":  # It rides on a hit, whose target stands.
        stated = [each for each in stated if range_band(each.feet) != "melee"]
    if item.kind == "attack" and (item.weapon or any(_reaches(ability, each) for each in stated)):
        stated = [each for each in stated if each.long or (reading.unset and not item.weapon)]
    elif any(_reaches(ability, each) for each in stated) or (reading.rivals is None and not reading.unset):
        return []
    aimless = reading.unset and (item.kind in ("attack", "save") or ability.range == "any")
    if not stated and prose.close and aimless:
        return [Distance(prose.close, REACH)]
    others = [ability] if ability.range == "any" or (aimless and not reading.rivals) else reading.whole
    return [each for each in stated if not any(_accounts(one, each) for one in others)]


def _reaches(ability: Ability, distance: Distance) -> bool:
    """Whether its range is that distance, as far as the bands can tell."""
    now = convert(ability)
    if distance.long:
        return (now.range, now.long or now.range) == (range_band(distance.feet), range_band(distance.long))
    return range_band(distance.feet) in (now.range, now.long, ability.reach and range_band(ability.reach))


def _is_radius(ability: Ability, distance: Distance) -> bool:
    return ability.shape == "emanation" and ability.size == distance.feet


def _accounts(ability: Ability, distance: Distance) -> bool:
    return distance.feet in (ability.size, ability.teleport) or _reaches(ability, distance)


def _has_area(abilities: Sequence[Ability], area: Area) -> bool:
    stated = convert(Ability("self", shape=area.shape, size=area.size)).area
    return any(
        each.shape and (area.size in (UNKNOWN, each.size) or convert(each).area == stated)
        for each in abilities
    )


def _stated(ability: Ability, prose: Prose) -> bool:
    """Whether the text bears its own template out, so that another area is an aside."""
    sizes = [each.feet for each in prose.distances]
    return ability.size in sizes or any(_has_area([ability], area) for area in prose.areas)


def _is_plain(areas: list[Area], distances: list[Distance], reading: Reading, prose: Prose) -> bool:
    """One area, for those in it, with one activity that it can belong to and one place to put it."""
    item, area = reading.item, areas[0]
    single = item.affects is not None and item.affects.count in (1, "1") and item.affects.type != "space"
    alone = len({(each.shape, each.size) for each in prose.areas}) == 1 and area.size != UNKNOWN
    felt = bool(prose.crowd) or (item.kind == "save" and area.shape in ("cone", "line"))
    placed = _origin(area, reading, prose) is not None and all(d.feet == prose.point for d in distances)
    own = reading.rivals == 0 and item.kind != "attack" and not (item.has_area or item.weapon or single)
    return alone and felt and placed and own and not _lasts(reading, prose)


def _origin(area: Area, reading: Reading, prose: Prose) -> float | Literal["self", "touch", "any"] | None:
    """The range that goes with the area, or None if nothing tells it."""
    own = reading.ability.range
    unset = own in UNSET or bool(reading.item.weapon and not reading.item.weapon.overridden)
    from_user = area.shape in ("cone", "line", "emanation") and area.centre != "point"
    if area.centre == "user" or (from_user and (unset or own == area.size) and not prose.point):
        return "self"
    return prose.point if unset or own == "gm" else own


def _area_answer(area: Area, reading: Reading, prose: Prose) -> Answer:
    origin = _origin(area, reading, prose)
    traits: tuple[Trait, ...] = ("chosen",) if prose.chosen else ()
    settings = Settings(feet=origin or "any", shape=area.shape, size=area.size, traits=traits or None)
    if _lasts(reading, prose) and area.shape not in HALVED_SHAPES:
        lasting = _lasting(origin == "self", prose)
        settings = replace(settings, traits=traits + (lasting.traits or ()), triggers=lasting.triggers)
    return Answer(Note("fix_shape", values={"shape": area.shape, "feet": area.size}), settings)


def _range_answers(distance: Distance, reading: Reading, prose: Prose) -> Iterator[Answer]:
    ability, feet = reading.ability, distance.feet
    if distance.long:
        label = Note("fix_shot", values={"feet": feet})
        yield Answer(label, Settings(feet=feet, long_feet=distance.long))
    elif _is_radius(ability, distance):
        yield Answer(Note("fix_target", values={"feet": feet}), Settings(feet=feet, shape="none"))
    else:
        yield Answer(Note("fix_feet", values={"feet": feet}), Settings(feet=feet))
        if not (ability.shape or distance.one) and prose.crowd:
            yield _area_answer(Area("", "emanation", feet, "user"), reading, prose)


def about_mentions(reading: Reading, prose: Prose) -> Iterator[Doubt]:
    item, ability, rivals = reading.item, reading.ability, reading.rivals
    if item.kind in _AIDES or rivals is None:
        return
    has = {trait for each in reading.whole for trait in each.traits}
    missing = {
        name: quote for name, quote in prose.mentions.items() if has.isdisjoint(_ACCOUNTED_BY.get(name, has))
    }
    aimed = ability.range != "self" or bool(ability.shape)
    for trait in _OFFERS:
        if trait in missing and (aimed or item.kind in ON_OTHERS or trait != "grapple"):
            plain = aimed and item.kind in ON_OTHERS and not rivals and (trait != "grapple" or prose.holds)
            settings = Settings(traits=(trait,), feet=None if aimed else "touch")
            yield _doubt(trait, missing[trait], {trait: settings}, plain=plain)
    if "teleport" in missing:
        far = prose.teleport
        plain = bool(far) and item.kind == "utility" and not (rivals or ability.shape or prose.areas)
        settings = Settings(traits=("teleport",), teleport=far, affects=None if ability.shape else "nobody")
        yield _doubt("teleport", missing["teleport"], {"teleport": settings}, plain=plain)
    if "safe_move" in missing and "teleport" not in missing:
        moves = {"free_move": Settings(traits=("free_move", "disengage"))}
        yield _doubt(
            "safe_move", missing["safe_move"], moves | {"disengage": Settings(traits=("disengage",))}
        )
    if "dash" in missing and not aimed:
        yield _doubt("dash", missing["dash"], {"dash": Settings(traits=("dash",))})
    if ability.shape and has.isdisjoint(("zone", "aura")) and (quote := _lasts(reading, prose)):
        around = ability.range == "self"
        yield _doubt("lasting", quote, {"aura" if around else "zone": _lasting(around, prose)})
    if "reaction" in prose.mentions and not any(each.reaction for each in reading.whole):
        why = Note("doubt_reaction", name=prose.mentions["reaction"])
        yield Doubt("reaction", why, (Answer(Note("fix_reaction"), Settings(reaction=True)),))


def _doubt(name: str, quote: str, answers: dict[str, Settings], *, plain: bool = False) -> Doubt:
    why = Note(f"text_{name}" if plain else f"doubt_{name}", name=quote)
    return Doubt(
        "traits", why, tuple(Answer(Note(f"fix_{key}"), each) for key, each in answers.items()), plain
    )


def _ground(prose: Prose) -> tuple[Trait, ...]:
    traits: tuple[Trait, ...] = ("difficult", "obscuring")
    return tuple(trait for trait in traits if trait in prose.mentions)


def _lasts(reading: Reading, prose: Prose) -> str | None:
    """The sentence by which an area stays where it is."""
    timed = reading.ability.rounds or reading.item.concentration
    ground = [prose.mentions[trait] for trait in _ground(prose) if timed]
    return next(iter([*prose.triggers.values(), *ground]), None)


def _lasting(around_user: bool, prose: Prose) -> Settings:
    traits = ("aura" if around_user else "zone", *_ground(prose))
    return Settings(traits=traits, triggers=(*prose.triggers,) or None)
