"""Random tables and random changes to them, for the property tests."""

from support import table as t
from support.events import STATUSES, random_point
from support.walled import Walled

TRAITS = ["flies", "flies", "hovers", "flyby", "sentinel", "polearm"]
CHANGES = [{"feet": 10}, {"feet": -10}, {"factor": "half"}, {"factor": "double"}, {"factor": "zero"}]
SECRET = "secret"
"""Is in the id and name of every zone and hidden or unseen creature, and of nothing else."""


def random_table(rng, *, drawn=False, turns=False, zones=4, creatures=7, walled=False, bystanders=True):
    """One that is `walled` has screens and obstacles, and `bystanders` that the players cannot see.

    If it is `drawn` too, it has real walls.
    """
    ids = [f"{SECRET}-room-{n}" for n in range(zones)]
    rooms = [
        {
            **(t.room(zone, 800 * n, 0, 800 * n + 800, 800) if drawn else {"id": zone}),
            "name": f"The {zone}",
            "adjacent": rng.sample(ids, min(zones, rng.choice([0, 1, 1, 2]))),
            "difficult": rng.random() < 0.3,
        }
        for n, zone in enumerate(ids)
    ]
    for room in rooms if walled else ():
        room["screened"] = rng.sample(ids, min(zones, rng.choice([0, 1, 1])))
        room["obstacles"] = [other for other in room["adjacent"] if rng.random() < 0.4]
    crowd = []
    for n in range(creatures):
        hidden = n > 1 and rng.random() < 0.25
        facts = {"at": random_point(rng, zones)} if drawn else {"zone": rng.choice([ids[0], *ids])}
        facts |= {"hidden": hidden, "initiative": rng.randint(1, 20)}
        facts |= {"traits": rng.sample(TRAITS, rng.choice([0, 1, 2])), "neutral": rng.random() < 0.1}
        if hidden and walled and bystanders and n % 2:
            facts |= {"hidden": False, "bystander": True, "initiative": 0}
            facts["unseen_by"] = [f"seen-{other}" for other in range(creatures)]
        crowd.append((t.foe if n % 2 else t.hero)(f"{SECRET if hidden else 'seen'}-{n}", **facts))
    first = max(crowd, key=lambda creature: creature["initiative"])["id"] if turns else None
    options = {
        "leaving": rng.choice(["with_move", "with_move", "whole_move"]),
        "step_back": rng.choice(["move", "free"]),
        "near": rng.choice(["zone", "zone", "adjacent"]),
        "edition": rng.choice(["2024", "2024", "2014"]),
    }
    if drawn and walled:
        walls, doors = _walls(rng, zones)
        return Walled(*crowd, walls=walls, doors=doors, zones=rooms, turn=first, **options)
    return t.Table(*crowd, zones=rooms, turn=first, **options)


def _walls(rng, zones):
    """A wall between each room and the next, with a doorway that may be shut, and a stub within each room."""
    walls, doors = [], []
    for x in range(800, 800 * zones, 800):
        y, left = 100 * rng.randrange(1, 6), x - 100 * rng.randrange(2, 7)
        walls += [[x, 0, x, y], [x, y + 200, x, 900], [left, y, left, y + 200]]
        doors += [[x, y, x, y + 200]] * (rng.random() < 0.3)
    return walls, doors


def disturb(rng, table):
    """Change something that the table owns."""
    creature, roll = rng.choice(table.facts["creatures"]), rng.random()
    if roll < 0.12 and table.facts["round"] > 1:
        return table.previous_turn() if table.facts["turn"] and roll < 0.08 else table.previous_round()
    if roll < 0.5:
        return table.next_turn() if table.facts["turn"] and roll < 0.35 else table.next_round()
    if roll < 0.75:
        creature["statuses"] = rng.sample(STATUSES, rng.choice([0, 0, 1]))
    elif roll < 0.9:
        creature["changes"] = [
            {"source": f"spell-{n}", **rng.choice(CHANGES)} for n in range(rng.randint(0, 2))
        ]
    elif roll < 0.93 and len(table.facts["creatures"]) > 4 and creature["id"] != table.facts["turn"]:
        table.facts["creatures"].remove(creature)
    elif "token" in creature:
        creature["token"]["at"] = random_point(rng, len(table.facts["zones"]))
    return table.sync()


def rearrange(rng, table):
    """Delete a zone, or give a creature a new token."""
    zones, creature = table.facts["zones"], rng.choice(table.facts["creatures"])
    if rng.random() < 0.5 and len(zones) > 2:
        gone = zones.pop(rng.randrange(len(zones)))["id"]
        for zone in zones:
            for key in zone.keys() & {"adjacent", "screened", "obstacles"}:
                zone[key] = [other for other in zone[key] if other != gone]
        for each in table.facts["creatures"]:
            each["zone"] = None if each.get("zone") == gone else each.get("zone")
    else:
        creature.update(id=f"{creature['id']}+", was=creature["id"])
        if table.facts["turn"] == creature["was"]:
            table.facts["turn"] = creature["id"]
        for each in table.facts["creatures"]:
            each["unseen_by"] = [
                creature["id"] if c == creature["was"] else c for c in each.get("unseen_by", [])
            ]
    return table.sync()


def ground_of(table, creature):
    zone, bases = table.zone_of(creature), {effect["id"]: effect["base"] for effect in table.view["effects"]}
    while bases.get(zone):
        zone = bases[zone]
    return zone


def screened_pairs(view):
    """Each pair of zones with no clear line, both ways round."""
    return {
        (zone["id"], other["id"])
        for zone in view["zones"]
        for other in view["zones"]
        if other is not zone
        and (other["id"] in zone["screened"] if zone["sees"] is None else other["id"] not in zone["sees"])
    }


def random_answer(rng, ask):
    ids = [choice["id"] for choice in ask.get("choices", [])]
    if ask["asks"] == "roll":
        return rng.randint(1, 20)
    if ask["asks"] == "confirm":
        return True
    if ask["asks"] in ("option", "height"):
        return rng.choice(ids)
    return rng.sample(ids, rng.randint(0, min(len(ids), ask.get("most", 1))))


def exchange(rng, table, kind, fields, **how):
    """Every reply to one event, answering its questions at random."""
    answers = {}
    while True:
        reply = table.send(kind, answers=answers, **how, **fields)
        yield reply
        if reply["kind"] != "question":
            return
        assert reply["gm"]["asks"] not in answers, "the same question twice"
        answers[reply["gm"]["asks"]] = random_answer(rng, reply["gm"])
