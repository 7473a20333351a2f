"""A seeded fight with a fault in every step: no committed step is lost or applied twice, no card doubled.

MISCHIA_FAULTS says how many faults to try.
"""

import json
import random
from collections import Counter
from itertools import cycle, islice

from standin import actors, items
from support.module import API
from support.selection import cases

FAULTS = cases("MISCHIA_FAULTS", 10)
ROOMS = {"Kitchen": (300, 300), "Hall": (1300, 300), "Mud": (1300, 1200)}
BASE = {"Ogre": 15, "Wizard": 14.5, "Lurker": 14}
FIREBALL = {"range": 150, "shape": "sphere", "size": 20}

ACT = f"(event) => {{ window.told = undefined; {API}.act(event).then((report) => {{ told = report; }}); }}"
MOVE = "([x, y]) => standin.find('Wizard').move([{ x: x - 50, y: y - 50 }], { method: 'dragging' }) && 0"


class Table:
    """What the world's server holds, which is all that outlives a fault."""

    def __init__(self, fight):
        combat = fight.stored(fight.combat_uuid)
        self.view = json.loads(combat["flags"]["mischia"]["fight"]["gm"])
        self.clock = combat["round"], combat["turn"]
        self.initiatives = {fight.names([c["tokenId"]])[0]: c["initiative"] for c in combat["combatants"]}
        self.moves = next(a["moves"] for a in self.view["allowances"] if a["creature"] == fight.id("Wizard"))
        self.zone = next(z["name"] for z in self.view["zones"] if fight.id("Wizard") in z["creatures"])
        x, y = (fight.stored("Wizard")[axis] + 50 for axis in "xy")
        self.rooms = {"Kitchen"} if x < 1000 else {"Hall" if y < 800 else "Mud"}
        self.rooms |= set(ROOMS) if x == 1000 or y == 800 else set()
        cards = [
            json.loads(m["flags"]["mischia"]["card"]) for m in fight.server.store.documents["ChatMessage"]
        ]
        self.said = Counter(note["code"] for card in cards for note in card["notes"])


class Chaos:
    def __init__(self, fight, seed):
        self.fight, self.dice = fight, random.Random(seed)
        self.gm, self.deputy, self.anna = map(fight.join, ["gm", "deputy", "anna"])

    # Each step returns the function that starts it, and the one that checks it given the tables around it.

    def dash(self):
        def check(before, after, said):
            assert after.moves - before.moves == said["dashed"] <= 1
            return self.acknowledged(said["dashed"])

        return lambda: self.anna.js(ACT, {"type": "dash", "actor": self.fight.id("Wizard")}), check

    def fireball(self):
        def check(before, after, said):
            assert (after.moves, said["hits"]) == (before.moves, said["hits_hidden"])
            assert said["hits"] <= 1
            return self.acknowledged(said["hits"])

        event = {
            "type": "use",
            "actor": self.fight.id("Wizard"),
            "item": FIREBALL,
            "at": [self.fight.id("Ogre")],
        }
        return lambda: self.anna.js(ACT, event), check

    def acknowledged(self, committed):
        self.anna.wait("told !== undefined")
        assert committed or self.anna.js("told") is None
        return committed

    def drag(self):
        def check(before, after, said):
            assert before.moves - after.moves == said["went_vague"] + said["roll_failed"] <= 1
            return before.moves - after.moves

        if not Table(self.fight).moves:
            self.fight.act(self.anna, "dash", actor="Wizard")
        room = self.dice.choice([name for name in ROOMS if name != Table(self.fight).zone])
        self.gm.js("(d20) => { standin.d20s = [d20]; }", self.dice.randint(1, 20))
        return lambda: self.anna.js(MOVE, ROOMS[room]), check

    def new_round(self):
        """The ogre is slowed or cured first, so that the order has to change."""

        def check(before, after, said):
            assert after.clock == (before.clock[0] + 1, 0)
            assert said["adjusted_down"] + said["adjusted_back"] == 1
            assert after.initiatives["Ogre"] != before.initiatives["Ogre"]
            return 1

        self.gm.run(
            "(([cold]) => cold.update({ disabled: !cold.disabled }))(standin.actor('Ogre').effects.contents)"
        )
        return lambda: self.anna.js("game.combat.nextRound().then(() => {})"), check

    # Each fault starts the step, and returns once all is up again.

    def no_fault(self, start):
        start()

    def kill_service(self, start):
        self.gm.js("tap.held = []")
        start()
        self.gm.wait("tap.held.length")
        moment = self.dice.choice(["before", "during"])
        if moment == "before":
            self.fight.service.kill()
        self.gm.js("tap.release()")
        self.fight.service.restart()

    def drop_before_reply(self, start, when="sending"):
        self.gm.js("(when) => { tap.cutAt = when; }", when)
        start()
        self.gm.wait("!tap.cutAt")

    def drop_after_reply(self, start):
        self.drop_before_reply(start, "received")

    def crash(self, start):
        """The writer gets so far and no further: to the request, the save, a write, a card or the answer."""
        self.gm.js("(life) => { tap.life = life; }", self.dice.randrange(5))
        start()
        self.gm.js("""new Promise((over) => {
          setTimeout(over, 1000);
          setInterval(() => tap.life < 0 && over(), 5);
        })""")

    def reload_gm(self, start):
        self.crash(start)
        self.gm.reload()

    def change_gm(self, start):
        self.crash(start)
        self.gm.leave()
        self.fight.await_status("ok")
        self.gm = self.fight.join("gm")

    def play(self, fault, step=None):
        """Whether the step was committed in spite of the fault."""
        step = step or self.dice.choice([self.dash, self.fireball, self.drag, self.new_round])
        start, check = step()
        before = Table(self.fight)
        fault(start)
        self.recover()
        after = Table(self.fight)
        assert not before.said - after.said
        assert after.zone in after.rooms
        points = sum(each["points"] for each in after.view["adjustments"])
        assert after.initiatives == BASE | {"Ogre": BASE["Ogre"] + points}
        return check(before, after, after.said - before.said)

    def recover(self):
        """Until the service has answered, the status may still be the one from before the fault."""
        self.gm.wait(f"{API}.status() === 'ok'")
        question = f"(actor) => {API}.advise({{ type: 'now', actor }})"
        self.fight.until(lambda: self.gm.js(question, self.fight.id("Wizard")))
        self.fight.await_status("ok")
        self.fight.requests()


def test_faults_at_random_points_lose_and_double_nothing(fight):
    cold = {**items.effect("Cold", [("walk", items.ADD, "-10")]), "disabled": True}
    fight.user("deputy", gm=True)
    fight.token(actors.hero("Wizard"), ROOMS["Kitchen"], owner="anna")
    fight.token({**actors.monster("Ogre"), "effects": [cold]}, (1850, 150))
    fight.token(actors.monster("Lurker"), (1850, 550), hidden=True)
    fight.combat_uuid = fight.combat(BASE)
    chaos = Chaos(fight, seed=1)
    faults = [
        chaos.kill_service,
        chaos.drop_before_reply,
        chaos.drop_after_reply,
        chaos.reload_gm,
        chaos.change_gm,
    ]
    for fault in islice(cycle(faults), FAULTS):
        chaos.play(fault)
    # A fault may stop its step, so a module that had stopped acting altogether would have passed so far.
    assert all(chaos.play(chaos.no_fault, step) for step in (chaos.dash, chaos.fireball))
