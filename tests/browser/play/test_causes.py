"""Where conditions and summons come from, as dnd5e's documents tell."""

from standin import actors, items
from support.module import cards


def sent(fight, name):
    table = next(request for event, request in reversed(fight.requests()) if event == "resolve")["table"]
    return next(each for each in table["creatures"] if each["id"] == fight.id(name))


def test_a_condition_applied_from_a_card_has_its_caster_as_source(each_dnd5e):
    fight = each_dnd5e
    scare = items.spell("Scare", 1, 60, effects=[items.effect("Scared", statuses=["frightened"])])
    fight.token(actors.wizard(scare), (200, 300))
    fight.token(actors.goblin(), (700, 300))
    fight.combat({"Wizard": 20, "Goblin": 10})
    gm = fight.join("gm")
    gm.target("Goblin")
    gm.use("Scare", by="Wizard")
    gm.card("applyEffect")
    assert sent(fight, "Goblin")["causes"] == [{"status": "frightened", "source": fight.id("Wizard")}]


def test_one_of_two_grapplers_lets_go(fight):
    fight.token(actors.goblin(), (500, 500))
    fight.token(actors.fighter(), (400, 500))
    fight.token(actors.wizard(), (600, 500))
    fight.combat({"Fighter": 20, "Wizard": 15, "Goblin": 10})
    gm = fight.join("gm")
    for name in ("Fighter", "Wizard"):
        gm.run(f"""ActiveEffect.create({{ name: "{name}", statuses: ["grappled"],
          origin: standin.actor("{name}").uuid }}, {{ parent: standin.actor("Goblin") }})""")
    gm.status("Fighter", "stunned")
    assert gm.js("standin.actor('Goblin').effects.map(({ name }) => name)") == ["Wizard"]


def test_a_summon_goes_with_the_concentration_that_called_it(fight):
    call = items.spell("Call Beast", 2, "self", minutes=60, concentration=True)
    fight.token(actors.wizard(call), (200, 300), owner="anna")
    fight.token(actors.goblin("Beast"), (700, 300))
    fight.combat({"Wizard": 20, "Beast": 10})
    gm, anna = fight.join("gm"), fight.join("anna")
    anna.use("Call Beast")
    gm.run("""standin.actor("Beast").update({
      "flags.dnd5e.summon.origin": standin.item("Wizard", "Call Beast").uuid })""")
    dead = "standin.actor('Beast').statuses.has('dead')"
    assert not gm.js(dead)
    anna.run("standin.actor('Wizard').endConcentration()")
    assert gm.js(dead)
    assert "Beast" in cards(anna)[-1]


def test_the_edition_is_dnd5es(fight):
    fight.setting("dnd5e.rulesVersion", "legacy")
    fight.token(actors.goblin(), (700, 300))
    fight.combat({"Goblin": 10})
    gm = fight.join("gm")
    assert fight.requests()[-1][1]["table"]["options"]["edition"] == "2014"
    assert not gm.js("game.settings.settings.has('mischia.edition')")
