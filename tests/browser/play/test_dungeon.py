"""A fight through a walled dungeon, from "Find zones" to the last door, with its clicks counted."""

from itertools import pairwise

from standin import actors
from support.module import answer, cards, choose, hold, label
from support.windows import find_rooms

WALLS = [
    [(100, 100), (1900, 100), (1900, 1400), (1300, 1400), (1300, 700), (100, 700), (100, 112)],
    *([(x, 100), (x, 300)] for x in (700, 1300)),
    *([(x, 500), (x, 700)] for x in (700, 1300)),
    [(1300, 700), (1500, 700)],
    [(1700, 700), (1900, 700)],
]
DOORS = [[(700, 300), (700, 500)], [(1300, 300), (1300, 500)], [(1500, 700), (1700, 700)]]


def test_from_find_rooms_to_the_last_door(make_fight):
    fight = make_fight({}, dnd5e=6)
    for line in WALLS:
        for ends in pairwise(line):
            fight.wall(*ends)
    doors = [fight.wall(*ends, door=1) for ends in DOORS]
    fight.token(actors.fighter(), (650, 150), owner="anna")
    fight.token(actors.wizard(), (250, 400), owner="anna")
    fight.token(actors.goblin("Ash"), (750, 150))
    fight.token(actors.goblin("Bog"), (1150, 600))
    fight.token(actors.goblin("Sleeper"), (1800, 200))
    fight.token(actors.ogre(), (1600, 1200))
    fight.combat({"Fighter": 20, "Wizard": 15, "Ash": 10, "Bog": 9})
    gm, anna = fight.join("gm"), fight.join("anna")

    def open_door(index):
        gm.run("(uuid) => standin.find(uuid).update({ ds: 1 })", doors[index])

    def join_the_fight(name, initiative):
        data = fight.combatant_data(name) | {"initiative": initiative}
        gm.run("(data) => game.combat.createEmbeddedDocuments('Combatant', [data])", data)

    def shown():
        return anna.page.locator("body").inner_text()

    links = find_rooms(gm, {"Crypt": (1600, 400)})
    assert sorted(map(len, links.values())) == [0, 1, 1, 2, 2]
    assert (gm.clicks, fight.melees(gm)) == (3, [])

    # Nobody can be shot through the first door.
    anna.target("Bog")
    anna.use("Ray of Frost", by="Wizard")
    assert anna.notifications()[0].startswith("Bog is out of range")
    anna.use("Fireball", by="Wizard")
    assert anna.notifications()[1].startswith("There is no clear line to Bog.")
    open_door(0)
    anna.use("Fireball", by="Wizard")
    assert cards(anna)[-1].startswith("Targets: Ash, Bog.")
    anna.drag("Fighter", (900, 400), via=[(550, 400)])
    assert (fight.melees(gm), fight.allowance(gm, "Fighter")["moves"]) == ([], 0)

    gm.next_round()
    anna.target("Ash")
    anna.use("Longsword", by="Fighter")
    choose(anna, "Engage and attack Ash")
    anna.roll()
    assert fight.melees(anna) == [["Ash", "Fighter"]]
    assert 700 < anna.position("Fighter")[0] < 1300
    anna.drag("Wizard", (1000, 600), via=[(800, 400)])
    gm.status("Bog", "dead")

    gm.next_round()
    assert "Sleeper" not in shown()
    open_door(1)
    hold(anna, "Fighter")
    anna.point((1200, 400))
    anna.page.keyboard.press("f")
    fight.until(lambda: label(anna, (1500, 400)) == ["Spends your move", "Provokes Ash"])
    anna.page.mouse.up()
    fight.settle()
    answer(gm, "decline")
    assert fight.zone_of(gm, "Fighter") == "Crypt"

    gm.next_round()
    gm.status("Ash", "dead")
    anna.drag("Wizard", (1600, 600), via=[(1200, 400), (1400, 400)])
    anna.target()
    anna.use("Fireball", by="Wizard")
    assert "Ogre" not in shown()
    choose(anna, "Go ahead")
    assert cards(anna)[-1].startswith("Targets: Fighter, Wizard, Sleeper.")

    gm.next_round()
    open_door(2)
    join_the_fight("Ogre", 18)
    gm.next_turn()
    gm.drag("Ogre", (1600, 850))
    gm.drag("Ogre", beside="Wizard")
    assert (fight.melees(anna), fight.zone_of(gm, "Ogre") == "Crypt") == ([["Ogre", "Wizard"]], False)
    fight.act(gm, "push", targets=["Ogre"])
    assert fight.melees(gm) == []
    assert (gm.clicks, anna.clicks) == (4, 2)
    assert "Crypt" not in shown()
