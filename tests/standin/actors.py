"""Small actors in the shape that dnd5e stores. Names and figures are from the SRD 5.1 and 5.2 (CC BY 4.0)."""

from copy import deepcopy

from standin import items
from standin.items import slug, stable_id

SQUARES = {"lg": 2, "huge": 3, "grg": 4}


def _actor(name, kind, carried, *, hp, size="med", movement=None, senses=None, details=None, slots=0):
    attributes = {
        "hp": {"value": hp, "max": max(hp, 1)},
        "ac": {"flat": 13},
        "movement": movement or {},
        "senses": {"ranges": senses or {}},
        "exhaustion": 0,
    }
    return {
        "name": name,
        "type": kind,
        "system": {
            "abilities": {ability: {"value": 10} for ability in ["str", "dex", "con", "int", "wis", "cha"]},
            "attributes": attributes,
            "details": details or {},
            "spells": {f"spell{level}": {"value": slots} for level in range(1, 10)},
            "traits": {"size": size},
        },
        "items": deepcopy(list(carried)),
        "effects": [],
        "prototypeToken": dict.fromkeys(["width", "height"], SQUARES.get(size, 1)),
    }


def hero(
    name, *carried, job="Fighter", level=9, speed=30, units="ft", hp=40, slots=4, gained=None, scale=None
):
    """A character whose speed comes from its species.

    `gained` is {level: item} for features granted by the class; `scale` is {title: {level: value}}.
    """
    class_id = stable_id(job)
    advancement, granted = [], []
    for at, feature in (gained or {}).items():
        advancement.append(
            {"_id": stable_id(at), "type": "ItemGrant", "level": at, "value": {"added": {feature["_id"]: ""}}}
        )
        granted.append({**feature, "flags": {"dnd5e": {"advancementOrigin": f"{class_id}.{stable_id(at)}"}}})
    for title, steps in (scale or {}).items():
        configuration = {
            "identifier": "",
            "type": "distance",
            "scale": {str(at): {"value": value} for at, value in steps.items()},
        }
        advancement.append(
            {"_id": stable_id(title), "type": "ScaleValue", "title": title, "configuration": configuration}
        )
    class_system = {
        "identifier": slug(job),
        "levels": level,
        "advancement": {one["_id"]: one for one in advancement},
    }
    origins = [
        {"_id": class_id, "name": job, "type": "class", "system": class_system},
        {
            "_id": stable_id("Human"),
            "name": "Human",
            "type": "race",
            "system": {"identifier": "human", "movement": {"walk": str(speed), "units": units}},
        },
    ]
    return _actor(name, "character", [*origins, *granted, *carried], hp=hp, slots=slots)


def monster(name, *carried, cr=1, speed=30, fly="", units="ft", hp=20, size="med", senses=None):
    movement = {"walk": str(speed), "fly": str(fly), "units": units}
    return _actor(
        name, "npc", carried, hp=hp, size=size, movement=movement, senses=senses, details={"cr": cr}
    )


def wizard(*extra, name="Wizard", **options):
    spells = [
        items.BURNING_HANDS,
        items.CLOUDKILL,
        items.FIREBALL,
        items.FOG_CLOUD,
        items.HASTE,
        items.LIGHTNING_BOLT,
        items.LONGSTRIDER,
        items.MISTY_STEP,
        items.RAY_OF_FROST,
        items.SLOW,
        items.THUNDERWAVE,
    ]
    return hero(name, *spells, items.DAGGER, *extra, job="Wizard", **options)


def cleric(*extra, name="Cleric", **options):
    return hero(name, items.CURE_WOUNDS, items.SPIRIT_GUARDIANS, *extra, job="Cleric", **options)


def fighter(*extra, name="Fighter", **options):
    return hero(name, items.LONGSWORD, items.LONGBOW, items.JAVELIN, *extra, **options)


def rogue(*extra, name="Rogue", **options):
    return hero(
        name, items.DAGGER, items.SHORTBOW, *extra, job="Rogue", gained={2: items.CUNNING_ACTION}, **options
    )


def monk(*extra, name="Monk", **options):
    scale = {"Unarmored Movement": {2: 10, 6: 15, 10: 20}}
    return hero(
        name,
        items.UNARMED_STRIKE,
        *extra,
        job="Monk",
        gained={2: items.UNARMORED_MOVEMENT},
        scale=scale,
        **options,
    )


def goblin(name="Goblin"):
    return monster(name, items.SCIMITAR, items.SHORTBOW, items.NIMBLE_ESCAPE, cr=0.25, hp=7, size="sm")


def ogre(name="Ogre"):
    return monster(name, items.GREATCLUB, items.JAVELIN, cr=2, speed=40, hp=59, size="lg")


def dragon(name="Dragon"):
    senses = {"blindsight": 60, "darkvision": 120}
    return monster(
        name, items.BITE, items.FIRE_BREATH, cr=17, speed=40, fly=80, hp=256, size="huge", senses=senses
    )


def spiritual_weapon(name="Spiritual Weapon"):
    """A spell's marker: an NPC with no hit points and no challenge rating."""
    marker = monster(name, cr=None, speed=0, fly=20, hp=0)
    marker["system"]["attributes"]["hp"]["max"] = 0
    return marker
