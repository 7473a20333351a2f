"""A fight among 40 rooms and 5,000 walls, whose zones and walls the real module reads in Chromium."""

import json
import tempfile
from pathlib import Path

from standin import actors
from support import chromium, module, realistic
from support.service import Service

CREATE = "([type, data]) => canvas.scene.createEmbeddedDocuments(type, data, {keepId: true}).then(() => null)"
ACT = f"(event) => void {module.API}.act(event, game.combats.contents[0])"
DOOR = f"""async ([ids, ds, event]) => {{
  await canvas.scene.updateEmbeddedDocuments("Wall", ids.map((_id) => ({{ _id, ds }})));
  const began = performance.now();
  const hit = Boolean(await {module.API}.act(event, game.combats.contents[0]));
  return [hit, (performance.now() - began) / 1000];
}}"""


def in_a_dungeon(doors):
    """Each kind of request with walls and without, one that sends them, and the seconds from door to shot."""
    dungeon = realistic.Fight(20, rooms=40, occupied=4).play_rounds(4)
    walls = [wall | {"_id": dungeon.new_id()} for wall in dungeon.walls(5000)]
    with (
        tempfile.TemporaryDirectory() as folder,
        Service() as service,
        chromium.launch() as browser,
        module.Fight(browser, module.install(Path(folder)), service) as fight,
    ):
        gm, requests = _lay_out(fight, dungeon, walls), {}
        pusher, pushed, *_ = fight.view(gm)["melees"][-1]
        push = dungeon.request({"type": "push", "actor": pusher, "targets": [pushed]})
        for name, bare in {"area spell": dungeon.spell(), "move": dungeon.move(), "push": push}.items():
            gm.run(ACT, bare["event"])
            sent = next(each["table"] for _, each in fight.requests() if each.get("event") == bare["event"])
            requests[name] = [
                bare | {"table": bare["table"] | {"zones": sent["zones"], "walls": sent["walls"]}},
                bare | {"table": bare["table"] | {"zones": [_open(zone) for zone in sent["zones"]]}},
            ]
        tables = (each["table"] for _, each in fight.requests() if "table" in each)
        whole = next(table["walls"] for table in tables if table.get("walls", {}).get("all"))
        move = requests["move"][0]
        resend = move | {"table": move["table"] | {"walls": whole}}

        between = [
            w["_id"] for w in walls if w["door"] and abs(w["c"][0] - realistic.ROOM) < 9 and w["c"][1] == 500
        ]
        here, beyond, *_ = fight.view(gm)["zones"]
        # It is aimed at the zone, so that only the screen decides, wherever the tokens stand.
        blast = {"range": 150, "shape": "sphere", "size": 20}
        shot = {"type": "use", "actor": here["creatures"][0], "item": blast, "zones": [beyond["id"]]}
        laps = [gm.js(DOOR, [between, 1 - lap % 2, shot]) for lap in range(doors)]
        assert [hit for hit, _ in laps] == [lap % 2 == 0 for lap in range(doors)]
    return requests, resend, [seconds for _, seconds in laps]


def _open(zone):
    return {field: value for field, value in zone.items() if field != "sees"}


def _lay_out(fight, dungeon, walls):
    """Gives the stand-in the dungeon's rooms, walls, tokens and state. Returns the GM's tab."""
    zones, creatures = dungeon.table["zones"], dungeon.table["creatures"]
    side = dungeon.columns * realistic.ROOM
    fight.change(fight.scene_uuid, {"width": side, "height": side})
    actor = fight.actor(actors.goblin()).split(".")[1]
    gm = fight.join("gm")
    regions = [
        {"_id": zone["id"], "name": zone["name"], "shapes": [{"type": "polygon", "points": zone["shape"][0]}]}
        for zone in zones
    ]
    tokens = [
        {"_id": c["id"], "name": c["name"], "actorId": actor}
        | {axis: at - 50 for axis, at in zip("xy", c["token"]["at"], strict=True)}
        for c in creatures
    ]
    for documents in {"Region": regions, "Wall": walls, "Token": tokens}.items():
        gm.run(CREATE, documents)
    stored = {"format": 2, "zones": [{"id": z["id"], "difficult": "difficult" in z} for z in zones]}
    fight.change(fight.scene_uuid, {"flags": {"mischia": {"map": json.dumps(stored)}}})
    fight.uuids |= {c["id"]: f"{fight.scene_uuid}.Token.{c['id']}" for c in creatures}
    flags = {"mischia": {"fight": {"format": 1, "state": dungeon.state}}}
    fight.combat({c["id"]: c["initiative"] for c in creatures}, round=dungeon.table["round"], flags=flags)
    fight.until(lambda: fight.view(gm) and fight.view(gm)["zones"][0]["sees"] is not None, timeout=60)
    return gm
