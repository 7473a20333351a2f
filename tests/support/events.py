"""Random events, made from the wire's own event type: a new event or field is tried with no edit here."""

from typing import get_args

from msgspec import inspect

from mischia.protocol.requests import Event
from support import table as t

WALLS = [t.STONE_WALL, t.FIRE_WALL, {**t.STONE_WALL, "concentration": True, "rounds": 2}]
ITEMS = [
    t.FIREBALL,
    t.LIGHTNING_BOLT,
    t.BURNING_HANDS,
    t.RAY_OF_FROST,
    t.SWORD,
    t.JAVELIN,
    t.CLOUD,
    t.GUARDIANS,
    {**t.CLOUD, "traits": ["zone", "difficult"], "concentration": True, "rounds": 2},
    {**t.CLOUD, "shape": "wall", "size": 60, "spell_level": 4},
    {**t.CLOUD, "size": 100},
    {**t.CLOUD, "size": 5, "traits": ["zone", "difficult"]},
    {**t.GUARDIANS, "size": 10, "traits": ["aura", "difficult"], "affects": "enemies"},
    {**t.FIREBALL, "traits": ["chosen"], "most": 2},
    {**t.FIREBALL, "areas": 2},
    {"range": 60, "shape": "sphere", "size": 10, "traits": ["push"]},
    {"range": "self", "shape": "cone", "size": 150, "cr": 30},
    {"range": "self", "traits": ["teleport"], "teleport": 30},
    {"range": "self", "traits": ["dash_or_disengage"]},
    {"range": "touch", "affects": "allies"},
    {**t.GUARDIANS, "size": 100},
    {**t.CLOUD, "traits": ["zone", "difficult", "ground"], "rounds": 1},
    {**t.GUARDIANS, "rounds": 1},
    {"range": "self", "reaction": True, "traits": ["free_move"]},
    {**t.TAIL, "traits": ["grapple", "flee"]},
    *WALLS * 2,
]
STATUSES = [
    "prone",
    "grappled",
    "unconscious",
    "dead",
    "invisible",
    "blinded",
    "flying",
    "ethereal",
    "stunned",
    "frightened",
    "charmed",
    "burrowing",
]
KINDS = {each.__struct_config__.tag: inspect.type_info(each) for each in get_args(Event)}

WEIGHTS = {
    "engage": 6,
    "go": 4,
    "leave": 4,
    "carry": 4,
    "guard": 2,
    "use": 9,
    "drag": 14,
    "sync": 0.1,
    "end_combat": 0.1,
}
"""How often each is tried, where that is not 1."""

CHANCES = {"item": 1, "dnd5e": 0, "of": 0.1, "at": 0.6, "add": 0.7, "zone": 0.4, "target": 0.4, "across": 0.2}
"""How often an optional field is given, where that is not 0.12."""


def random_point(rng, zones):
    return [50 + 100 * rng.randrange(8 * rng.randint(1, zones)), 50 + 100 * rng.randrange(9)]


def random_event(rng, table):
    """An event's type and fields. Many are illegal."""
    if table.view["offers"] and rng.random() < 0.1:
        offer = dict(rng.choice(table.view["offers"]))
        return offer.pop("type"), offer
    drawn = all("token" in creature for creature in table.facts["creatures"])
    kinds = [kind for kind in KINDS if drawn or kind != "drag"]
    (kind,) = rng.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])
    fields = _Maker(rng, table).record(KINDS[kind])
    if kind == "drag":
        fields.pop("together", None)  # It promises more drags, which would never come.
    return kind, fields


class _Maker:
    """A method named like a field makes its value. Any other text is taken to be a creature's id."""

    def __init__(self, rng, table):
        self.rng, self.table = rng, table
        self.ids = [creature["id"] for creature in table.facts["creatures"]]
        self.doer = None

    def record(self, kind):
        given = (f for f in kind.fields if f.required or self.rng.random() < CHANCES.get(f.name, 0.12))
        return {field.name: self.value(field.name, field.type) for field in given}

    def value(self, name, kind):
        rng = self.rng
        if maker := getattr(self, f"make_{name}", None):
            return maker()
        match kind:
            case inspect.UnionType():
                return self.value(
                    name, rng.choice([each for each in kind.types if each != inspect.NoneType()])
                )
            case inspect.StructType():
                return self.record(kind)
            case inspect.VarTupleType():
                return [self.value("", kind.item_type) for _ in range(rng.randint(1, 3))]
            case inspect.LiteralType():
                return rng.choice(kind.values)
            case inspect.BoolType():
                return rng.random() < 0.6
            case inspect.IntType() | inspect.FloatType():
                return rng.randint(1, 3)
            case inspect.StrType():
                return rng.choice(self.ids)
        raise TypeError(f"no random value for {name}: {kind}")

    def make_actor(self):
        self.doer = self.rng.choice(self.ids)
        return self.doer

    def make_target(self):
        mates = next((melee for melee in self.table.melees if self.doer in melee), self.ids)
        return self.rng.choice(self.rng.choice([mates, self.ids, self.ids]))

    def make_zone(self):
        return self.rng.choice(self.table.view["zones"])["id"]

    def make_zones(self):
        return [self.make_zone()]

    def make_across(self):
        start = self.rng.choice(self.table.view["zones"])
        return [start["id"], self.rng.choice([*start["adjacent"], self.make_zone()])]

    def make_effect(self):
        return self.rng.choice([effect["id"] for effect in self.table.view["effects"]] or ["none"])

    def make_item(self):
        return self.rng.choice(ITEMS)

    def make_add(self):
        return [self.rng.choice(STATUSES)]

    make_remove = make_add

    def make_speed(self):
        return {"source": "slow", "feet": -10}

    def make_feet(self):
        return 30

    def make_bond(self):
        return None  # The random tables sustain none.

    make_level = make_bond

    def make_of(self):
        return (self.table.view["undo"] or {"id": "none"})["id"]

    def make_to(self):
        x, y = self.table.at(self.rng.choice(self.ids))
        return self.rng.choice([[x + 100, y], random_point(self.rng, len(self.table.facts["zones"]))])

    def make_others(self):
        others = self.rng.sample([each for each in self.ids if each != self.doer], 2)
        return [{"actor": each, "to": self.make_to()} for each in others]

    def make_elevation(self):
        return self.rng.choice([0, 30]) * bool({"flies", "hovers"} & {*self.table[self.doer]["traits"]})
