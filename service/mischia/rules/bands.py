"""From feet and shapes to the house rule's ranges and areas (H9-H12, R17-R21)."""

from functools import lru_cache

from .ability import Ability, AreaBand, RangeBand
from .outcomes import Note
from .record import Record

MELEE_FEET = 10
NEAR_FEET = 60
HALVED_SHAPES = frozenset({"line", "cone", "wall"})

# H12: the highest level that gives one, two and three melees. Above that, four.
SPELL_LEVELS = (2, 5, 8)
GAINED_LEVELS = (4, 10, 16)

_ROUNDING = 1e-6  # 18 m is 60 ft, whatever floating point makes of it
_WORDS: dict[str, RangeBand] = {"self": "self", "touch": "melee", "any": "far", "gm": "gm"}


class Conversion(Record):
    """An ability in the rule's terms. `long` is a further band, reached at disadvantage."""

    range: RangeBand
    long: RangeBand | None
    area: AreaBand
    melees: int | None
    why: tuple[Note, ...]


def range_band(feet: float) -> RangeBand:
    if feet <= 0:
        return "self"
    return "melee" if feet <= MELEE_FEET + _ROUNDING else "near" if feet <= NEAR_FEET + _ROUNDING else "far"


def area_band(feet: float) -> AreaBand:
    bands: dict[RangeBand, AreaBand] = {"self": "none", "melee": "melee", "near": "zone"}
    return bands.get(range_band(feet), "battlefield")


@lru_cache(maxsize=512)
def convert(ability: Ability) -> Conversion:
    reach, long, range_why = _range(ability)
    area, area_why = _area(ability)
    melees, melees_why = _melees(ability, area)
    return Conversion(reach, long, area, melees, (*range_why, *area_why, *melees_why))


def _why(code: str, **values: float | str) -> Note:
    return Note(code, values={k: v if isinstance(v, str) else round(v, 2) for k, v in values.items()})


def _range(ability: Ability) -> tuple[RangeBand, RangeBand | None, list[Note]]:
    if ability.range_band:
        return ability.range_band, None, [_why("range_set", band=ability.range_band)]
    if isinstance(ability.range, str):
        return _WORDS[ability.range], None, [Note(f"range_{ability.range}")]
    band = range_band(ability.range)
    why = [_why("range_feet", feet=ability.range, band=band)]
    if ability.long_range and ability.long_range > ability.range:
        long = range_band(ability.long_range)
        if long != band:
            return band, long, [*why, _why("range_long", feet=ability.long_range, band=long)]
    return band, None, why


def _area(ability: Ability) -> tuple[AreaBand, list[Note]]:
    if ability.area_band:
        return ability.area_band, [_why("area_set", area=ability.area_band)]
    if ability.shape is None:
        return "none", []
    size, shape = ability.size, ability.shape
    if shape in HALVED_SHAPES:
        area = area_band(size / 2)
        return area, [_why("area_halved", feet=size, shape=shape, half=size / 2, area=area)]
    return area_band(size), [_why("area_feet", feet=size, shape=shape, area=area_band(size))]


def _melees(ability: Ability, area: AreaBand) -> tuple[int | None, list[Note]]:
    if area == "none" or not (ability.melees or ability.shape in HALVED_SHAPES):
        return None, []
    if area == "melee":
        return 1, []
    if ability.melees:
        return ability.melees, [_why("melees_set", melees=ability.melees)]
    for code, level, steps in (
        ("melees_spell", ability.spell_level, SPELL_LEVELS),
        ("melees_gained", ability.gained_at, GAINED_LEVELS),
        ("melees_challenge", ability.cr, GAINED_LEVELS),
    ):
        if level is not None:
            melees = 1 + sum(level > step for step in steps)
            return melees, [_why(code, level=level, melees=melees)]
    return 1, [Note("melees_default")]
