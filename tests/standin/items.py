"""Small items in the shape that dnd5e stores. Names and figures are from the SRD 5.1 and 5.2 (CC BY 4.0)."""

import re
from hashlib import sha1

from standin.store import merge

MULTIPLY, ADD, DOWNGRADE, UPGRADE, OVERRIDE = range(1, 6)
SPEEDS = ["walk", "burrow", "climb", "fly", "swim"]


def stable_id(*words):
    return sha1(repr(words).encode()).hexdigest()[:16]


def slug(name):
    return re.sub(r"[^a-z0-9]+", "-", name.lower().replace("'", "")).strip("-")


def renamed(document, name):
    return {**document, "name": name}


def effect(name, changes=(), *, statuses=(), transfer=False, **duration):
    """`changes` are (movement key, mode, value)."""
    stored = [
        {"key": f"system.attributes.movement.{key}", "mode": mode, "value": value, "priority": None}
        for key, mode, value in changes
    ]
    return {
        "_id": stable_id(name),
        "name": name,
        "type": "base",
        "changes": stored,
        "statuses": list(statuses),
        "transfer": transfer,
        "disabled": False,
        "duration": duration,
    }


def measures(distance="self", area=None, units="ft"):
    """`distance` is a number, a formula, "self" or "touch"; `area` is (shape, size)."""
    scalar = distance not in ("self", "touch", "any", "spec")
    shape, size = area or ("", "")
    return {
        "range": {"value": str(distance) if scalar else "", "units": units if scalar else distance},
        "target": {
            "template": {"type": shape, "size": str(size), "units": units, "count": "", "width": ""},
            "affects": {
                "type": "" if area or distance == "self" else "creature",
                "count": "",
                "choice": False,
            },
        },
    }


def activity(kind, name="", **fields):
    stored = {
        "_id": stable_id(kind, name),
        "type": kind,
        "name": name,
        "activation": {"type": "action", "override": False},
        "range": {"override": False},
        "target": {"prompt": True, "override": False},
        "effects": [],
    }
    if kind in ("attack", "save", "damage"):
        stored["damage"] = {"parts": [{"number": 2, "denomination": 6}]}
    if kind == "save":
        stored["save"] = {"ability": ["dex"], "dc": {"calculation": "spellcasting", "formula": ""}}
    if kind == "heal":
        stored["healing"] = {"number": 2, "denomination": 8}
    return merge(stored, fields)


def item(name, kind, activities=(), *, effects=(), **system):
    applied = [{"_id": one["_id"]} for one in effects if not one["transfer"]]
    system = {
        "identifier": slug(name),
        "activities": {one["_id"]: {**one, "effects": applied} for one in activities},
        **system,
    }
    return {
        "_id": stable_id(name),
        "name": name,
        "type": kind,
        "system": system,
        "effects": list(effects),
        "flags": {},
    }


def spell(
    name,
    level,
    distance,
    area=None,
    *,
    kind="save",
    units="ft",
    minutes=None,
    concentration=False,
    effects=(),
):
    duration = {"value": str(minutes), "units": "minute"} if minutes else {"value": "", "units": "inst"}
    properties = ["vocal", *(["concentration"] if concentration else [])]
    return item(
        name,
        "spell",
        [activity(kind, **({"attack": {"type": {"value": "ranged"}}} if kind == "attack" else {}))],
        effects=effects,
        level=level,
        method="spell",
        activation={"type": "action"},
        duration=duration,
        properties=properties,
        **measures(distance, area, units),
    )


def weapon(
    name, kind="martialM", *, normal=None, long=None, reach=None, units="ft", properties=(), mastery=""
):
    attack = activity(
        "attack",
        attack={"type": {"value": "ranged" if kind.endswith("R") else "melee", "classification": "weapon"}},
    )
    return item(
        name,
        "weapon",
        [attack],
        type={"value": kind, "baseItem": slug(name)},
        range={"value": normal, "long": long, "reach": reach, "units": units},
        properties=list(properties),
        mastery=mastery,
        equipped=True,
        quantity=1,
    )


def feature(name, *activities, effects=()):
    return item(name, "feat", activities, effects=effects, type={"value": "class"})


def wand(name, spell_uuid, level):
    return item(
        name, "equipment", [activity("cast", spell={"uuid": spell_uuid, "level": level})], equipped=True
    )


def _actions(*names):
    return [activity("utility", name, activation={"type": "bonus"}) for name in names]


def _all_speeds(mode, value):
    return [(kind, mode, value) for kind in SPEEDS]


BURNING_HANDS = spell("Burning Hands", 1, "self", ("cone", 15))
CLOUDKILL = spell("Cloudkill", 5, 120, ("sphere", 20), minutes=10, concentration=True)
CURE_WOUNDS = spell("Cure Wounds", 1, "touch", kind="heal")
FIREBALL = spell("Fireball", 3, 150, ("sphere", 20))
FIRE_BOLT = spell("Fire Bolt", 0, 120, kind="attack")
FOG_CLOUD = spell(
    "Fog Cloud", 1, 120, ("sphere", "20 * @item.level"), kind="utility", minutes=60, concentration=True
)
HASTE = spell(
    "Haste",
    3,
    30,
    kind="utility",
    minutes=1,
    concentration=True,
    effects=[effect("Hasted", _all_speeds(MULTIPLY, "2"), seconds=60)],
)
LIGHTNING_BOLT = spell("Lightning Bolt", 3, "self", ("line", 100))
LONGSTRIDER = spell(
    "Longstrider",
    1,
    "touch",
    kind="utility",
    minutes=60,
    effects=[effect("Longstrider", [("walk", ADD, "10")], seconds=3600)],
)
MISTY_STEP = spell("Misty Step", 2, "self", kind="utility")
RAY_OF_FROST = spell(
    "Ray of Frost",
    0,
    60,
    kind="attack",
    effects=[effect("Reduced Movement", _all_speeds(ADD, "-10"), rounds=1)],
)
RAY_OF_FROST_2014 = spell(
    "Ray of Frost", 0, 60, kind="attack", effects=[effect("Chilled", [("bonus", ADD, "-10")], seconds=6)]
)
SLOW = spell(
    "Slow",
    3,
    120,
    ("cube", 40),
    minutes=1,
    concentration=True,
    effects=[effect("Slowed", _all_speeds(MULTIPLY, "0.5"), seconds=60)],
)
SPIKE_GROWTH = spell("Spike Growth", 2, 150, ("sphere", 20), kind="damage", minutes=10, concentration=True)
SPIRIT_GUARDIANS = spell("Spirit Guardians", 3, "self", ("radius", 15), minutes=10, concentration=True)
THUNDERWAVE = spell("Thunderwave", 1, "self", ("cube", 15))

DAGGER = weapon("Dagger", "simpleM", normal=20, long=60, properties=["fin", "lgt", "thr"], mastery="nick")
GREATCLUB = weapon("Greatclub", "simpleM", properties=["two"], mastery="push")
JAVELIN = weapon("Javelin", "simpleM", normal=30, long=120, properties=["thr"], mastery="slow")
LONGBOW = weapon(
    "Longbow", "martialR", normal=150, long=600, properties=["amm", "hvy", "two"], mastery="slow"
)
LONGSWORD = weapon("Longsword", properties=["ver"], mastery="sap")
SCIMITAR = weapon("Scimitar", properties=["fin", "lgt"], mastery="nick")
SHORTBOW = weapon("Shortbow", "simpleR", normal=80, long=320, properties=["amm", "two"], mastery="vex")
UNARMED_STRIKE = weapon("Unarmed Strike", "natural")
BITE = weapon("Bite", "natural", reach=10)

CUNNING_ACTION = feature("Cunning Action", *_actions("Dash", "Disengage", "Hide"))
NIMBLE_ESCAPE = feature("Nimble Escape", *_actions("Disengage", "Hide"))
FIRE_BREATH = feature("Fire Breath", activity("save", **measures("self", ("cone", 60))))
UNARMORED_MOVEMENT = feature(
    "Unarmored Movement",
    effects=[effect("Unarmored Movement", [("walk", ADD, "@scale.monk.unarmored-movement")], transfer=True)],
)
