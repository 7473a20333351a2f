"""Random fights on random walled maps (R32), each played with and without a lurker who is walled in."""

import random
from itertools import pairwise, product

import pytest
import shapely
from shapely import Point

from support import table as t
from support.selection import cases
from support.table import foe, hero, room
from support.walled import Walled, ring

ROOM, COLUMNS, ROWS = 700, 3, 2
HEROES, FOES = ["rogue", "mage", "monk"], ["ogre", "wolf", "rat"]
STEPS = 40


class Dungeon:
    """Rooms with doors, archways and slanting partitions. The first has a sealed cell in it."""

    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.cell = (dice.randrange(150, 550, 100), dice.randrange(150, 550, 100))
        x, y = self.cell
        self.walls = [ring(0, 0, ROOM * COLUMNS, ROOM * ROWS), ring(x - 50, y - 50, x + 50, y + 50)]
        self.doors, self.zones = [], []
        for column, row in product(range(COLUMNS), range(ROWS)):
            x, y = column * ROOM, row * ROOM
            beyond = [(column - 1, row, 0, 1), (column, row - 1, 1, 0)]
            linked = [f"{c}-{r}" for c, r, *way in beyond if min(c, r) >= 0 and self._side(x, y, *way)]
            self.zones.append(room(f"{column}-{row}", x, y, x + ROOM, y + ROOM, adjacent=linked))
            self.walls.append([each + dice.randrange(50, ROOM - 50) for each in (x, y, x, y)])
        if seed % 3 == 0:
            self.zones = []
        self.shut = [door for door in self.doors if dice.random() < 0.5]

    def _side(self, x, y, dx, dy):
        """Walls one side of a room, and says if it left a way through."""
        gap = self.dice.randrange(0, ROOM, 100)
        points = [(x + dx * along, y + dy * along) for along in (0, gap, gap + 100, ROOM)]
        before, door, after = ([*start, *end] for start, end in pairwise(points))
        passable = self.dice.random() < 0.8
        self.walls += [before, after]
        (self.doors if passable else self.walls).append(door)
        return passable

    def tables(self):
        lurker = foe("lurker", at=self.cell, bystander=True, unseen_by=HEROES)
        self.table = Walled(walls=self.walls, doors=self.doors)
        first = self.floor((self.cell[0] + 100, self.cell[1]))
        spots = {name: self.somewhere(first) for name in HEROES + FOES}
        tables = []
        for more in ([], [lurker]):
            crowd = [(hero if name in HEROES else foe)(name, at=at) for name, at in spots.items()]
            crowd[len(HEROES)]["token"]["size"] = 2
            tables.append(Walled(*crowd, *more, walls=self.walls, doors=self.shut, zones=self.zones))
        self.table = tables[0]
        return tables

    def floor(self, at):
        """All the ground that can be walked to from a point, with the doors as they are."""
        ground = shapely.box(0, 0, ROOM * COLUMNS, ROOM * ROWS) - self.table.barriers().buffer(0.01)
        return min(shapely.get_parts(ground), key=Point(at).distance)

    def somewhere(self, floor, near=None):
        """A square of that floor, or any point of it, as on a scene with no grid."""
        while True:
            step = self.dice.choice([100, 100, 7])
            x, y = near or (ROOM + 50, ROOM + 50)
            reach = 100 if near and self.dice.random() < 0.9 else 2 * ROOM
            at = [each + self.dice.randrange(-reach, reach + 1, step) for each in (x, y)]
            if floor.contains(Point(at)) and floor.boundary.distance(Point(at)) > 1:
                return at

    def event(self):
        dice, table = self.dice, self.table
        actor, other = dice.sample(HEROES + FOES, 2)
        zone = dice.choice(table.view["zones"])["id"]
        to = self.somewhere(self.floor(table.at(actor)), near=table.at(other))
        by = "player" if actor in HEROES else "gm"
        return dice.choice(
            [
                *[("drag", {"actor": actor, "to": to, "by": by})] * 4,
                ("engage", {"actor": actor, "target": other, "by": by}),
                ("drop", {"actor": actor, "target": other, "by": by}),
                ("leave", {"actor": actor, "by": by}),
                ("go", {"actor": actor, "zone": zone, "obstacle": dice.random() < 0.5}),
                *[("push", {"actor": actor, "targets": [other], "by": by})] * 2,
                ("pull", {"actor": actor, "targets": [other], "by": by}),
                ("use", {"actor": actor, "item": t.CLOUD, "at": [other], "by": by}),
                ("use", {"actor": dice.choice(HEROES), "item": t.FIREBALL, "by": "player"}),
                ("use", {"actor": dice.choice(HEROES), "item": t.RAY_OF_FROST, "by": "player"}),
                ("undo", {}),
            ]
        )

    def ground_of(self, creature):
        bases = {effect["id"]: effect["base"] for effect in self.table.view["effects"]}
        zone = self.table.zone_of(creature)
        while zone in bases:
            zone = bases[zone]
        return zone


def holds_together(table, melee):
    reached = melee[:1]
    for member in reached:
        reached += [m for m in melee if m not in reached and not table.crosses(table.at(member), table.at(m))]
    return len(reached) == len(melee)


def shown(reply):
    return reply["kind"], reply["players"]


@pytest.mark.parametrize("seed", range(cases("MISCHIA_FIGHTS", 12)))
def test_no_melee_spans_a_wall_no_token_crosses_one_and_a_lurker_changes_nothing(seed):
    dungeon = Dungeon(seed)
    table, twin = dungeon.tables()
    dice, names, stood = dungeon.dice, HEROES + FOES, set()
    for step in range(STEPS):
        if step % 4 == 0:
            table.doors = twin.doors = [door for door in dungeon.doors if dice.random() < 0.4]
            table["rogue"]["statuses"] = twin["rogue"]["statuses"] = ["prone"]
            assert shown(table.next_round()) == shown(twin.next_round())
        kind, fields = dungeon.event()
        fields["answers"] = {"attacks": [], "roll": dice.randint(1, 20)}
        before = {name: (table.at(name), dungeon.ground_of(name)) for name in names}
        stood.update((name, table.at(name)) for name in names)
        reply, other = table.send(kind, **fields), twin.send(kind, **fields)

        assert shown(reply) == shown(other)
        assert all(holds_together(table, melee) for melee in table.melees)
        for write in reply["writes"]["positions"] if reply["kind"] == "done" else ():
            name, at = write["creature"], tuple(write["at"])
            start, ground = before[name]
            if (name, at) in stood or list(at) == fields.get("to"):
                continue
            assert kind != "undo"
            assert table.barriers().distance(Point(at)) >= 24
            assert not dungeon.floor(dungeon.cell).contains(Point(at))
            if kind in ("push", "pull"):
                assert not table.crosses(start, at)
            elif kind == "drag" or dungeon.ground_of(name) == ground:
                assert dungeon.floor(start).contains(Point(at))
        assert [table.at(name) for name in names] == [twin.at(name) for name in names]
