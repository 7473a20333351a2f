"""libWrapper and the smaller modules, as their doubles play them; and a start-up that partly fails."""

import json

import pytest

from standin import actors
from support.module import API, Fight, cards, choose

METHODS = [
    "Combat.documentClass.prototype.rollInitiative",
    "Combat.documentClass.prototype.nextRound",
    "DND5E.activityTypes.attack.documentClass.prototype.rollAttack",
    "DND5E.activityTypes.save.documentClass.prototype.consume",
]


def duel(fight, **gm_options):
    fight.token(actors.wizard(*actors.fighter()["items"]), (200, 300), owner="anna")
    fight.token(actors.ogre(), (1500, 400))
    fight.combat({"Wizard": 20, "Ogre": 7})
    return fight.join("gm", **gm_options), fight.join("anna", status=gm_options.get("status", "ok"))


def test_methods_that_libwrapper_holds_serve_both_modules(fight):
    fight.other_module("lib-wrapper", held=METHODS)
    gm, anna = duel(fight)
    anna.target("Ogre")
    anna.use("Fireball")
    anna.use("Javelin")
    assert anna.page.locator(".roll-configuration [data-action=ok]").inner_text() == "Disadvantage"
    gm.next_round()
    assert (len(cards(gm)), gm.turn(), gm.notifications()) == (2, (2, "Wizard"), [])
    assert (anna.js("standin.held"), gm.js("standin.held")) == (["consume", "rollAttack"], ["nextRound"])


def test_a_refusal_is_no_conflict_for_libwrapper(fight):
    fight.other_module("lib-wrapper", held=METHODS)
    fight.other_module("third")
    _, anna = duel(fight)
    anna.target("Ogre")
    anna.use("Thunderwave")
    assert ["libWrapper" in text for text in anna.notifications()] == [False]


def test_an_animation_that_has_no_template_is_not_given_a_zone(fight):
    fight.other_module("autoanimations", on_templates=["Longstrider"], removes=["Longstrider"])
    fight.token(actors.wizard(), (200, 300))
    gm = fight.join("gm")
    gm.use("Longstrider", by="Wizard")
    assert (gm.js("standin.animations"), gm.js("canvas.scene.regions.size")) == ([], 3)


def test_a_hidden_casters_spell_is_not_animated(fight):
    fight.other_module("autoanimations", on_templates=["Fireball"])
    fight.token(actors.wizard(name="Lurker"), (1500, 1200), hidden=True)
    gm, _ = duel(fight)
    gm.target("Wizard")
    gm.use("Fireball", by="Lurker")
    assert gm.js("standin.animations") == []


def test_in_a_fight_a_zone_is_deleted_only_from_its_own_layer(fight):
    gm, _ = duel(fight)
    newest = "canvas.scene.regions.contents.at(-1).delete()"
    gm.run(newest)
    assert (gm.js("canvas.scene.regions.size"), "Mud" in gm.notifications()[0]) == (3, True)
    gm.select(gm.js("canvas.scene.regions.contents.at(-1).uuid"))
    gm.run(newest)
    assert gm.js("canvas.scene.regions.size") == 2


def test_simple_cover_is_named_as_going_by_where_tokens_stand(fight):
    fight.other_module("simplecover5e")
    gm, _ = duel(fight)
    assert "Simple Cover" in gm.notifications()[0]


def test_a_position_typed_into_a_tokens_window_is_no_teleport(fight):
    gm, anna = duel(fight)
    gm.run("standin.find('Ogre').move([{ x: 400, y: 1000, action: 'displace' }], { method: 'config' })")
    assert (fight.zone_of(gm, "Ogre"), cards(anna)) == ("Kitchen", [])


def test_a_region_attached_to_a_hidden_token_slows_nobody(fight):
    gm, _ = duel(fight)
    gm.run(
        "(token) => canvas.scene.regions.contents.at(-1).update({ attachment: { token } })", fight.id("Ogre")
    )
    for hidden in (True, False):
        gm.run("(hidden) => standin.find('Ogre').update({ hidden })", hidden)
        assert any(zone["difficult"] for zone in fight.view(gm)["zones"]) != hidden


@pytest.fixture
def spoil(browser, modules, service, tmp_path):
    """Makes a fight in which another module runs a script in `init`."""

    def make(script):
        (tmp_path / "module.json").write_text(json.dumps({"id": "spoiler", "esmodules": ["main.js"]}))
        (tmp_path / "main.js").write_text(f'Hooks.once("init", () => {{ {script} }});')
        return Fight(browser, (tmp_path, *modules), service)

    return make


def test_what_cannot_be_wrapped_is_named_and_the_rest_plays_on(spoil):
    with spoil("Object.freeze(CONFIG.DND5E.activityTypes.save.documentClass.prototype)") as fight:
        gm, anna = duel(fight, status="incomplete")
        [notice] = gm.notifications()
        assert ("using items" in notice, "save.documentClass.prototype.consume" in notice) == (True, True)
        anna.drag("Wizard", beside="Ogre")
        anna.use("Longsword")
        anna.roll()
        assert (fight.melees(anna), len(cards(anna)), anna.notifications()) == ([["Ogre", "Wizard"]], 2, [])
        anna.use("Fireball")
        assert anna.js("Boolean(canvas._placing)")


def test_a_part_that_throws_takes_no_other_with_it(spoil):
    with spoil("game.settings.registerMenu = () => { throw new Error('no menus'); }") as fight:
        gm, anna = duel(fight, status="incomplete", lang="it")
        assert "no menus" in gm.notifications()[0]
        anna.drag("Wizard", beside="Ogre")
        assert (fight.melees(anna), len(cards(anna)), gm.js(f"{API}.status()")) == (
            [["Ogre", "Wizard"]],
            1,
            "incomplete",
        )


def test_a_later_wrap_of_an_inherited_method_is_not_bypassed(fight):
    _, anna = duel(fight)
    anna.js("""() => {
      const parent = Object.getPrototypeOf(CONFIG.DND5E.activityTypes.save.documentClass.prototype);
      const { consume } = parent;
      parent.consume = function (...args) { window.called = true; return consume.apply(this, args); };
    }""")
    anna.target("Ogre")
    anna.use("Fireball")
    assert anna.js("window.called")


@pytest.mark.parametrize("stops", [True, False])
def test_a_token_that_falls_short_waits_for_the_die_but_not_for_ever(fight, stops):
    fight.other_module("dice-so-nice")
    gm, anna = duel(fight)
    gm.queue_d20(2)
    anna.drag("Wizard", (1500, 1200))
    fight.act(gm, "dash", actor="Ogre")
    assert (anna.position("Wizard"), len(cards(anna))) == ((1500, 1200), 2)
    if stops:
        gm.run("standin.stopDice()")
    else:
        fight.until(lambda: anna.position("Wizard")[0] < 1000)
    assert (anna.position("Wizard")[0] < 1000, fight.zone_of(gm, "Wizard")) == (True, "Kitchen")


def test_ready_set_roll_keeps_the_mode_and_the_disadvantage(fight):
    fight.other_module("ready-set-roll-5e")
    gm, anna = duel(fight)
    anna.target("Ogre")
    anna.use("Javelin")
    gm.drag("Ogre", beside="Wizard")
    anna.use("Javelin")
    assert anna.js("standin.quickRolls") == [["thrown", -1], ["oneHanded", 0]]


def test_a_tidy_sheet_leads_the_gm_to_the_items_settings(fight):
    fight.other_module("tidy5e-sheet")
    gm, anna = duel(fight)
    for client in (gm, anna):
        client.run("standin.item('Wizard', 'Fireball').sheet.render({force: true})")
    assert anna.button("Range, area and traits").count() == 0
    gm.click(gm.button("Range, area and traits"))
    assert "Mischia: Fireball" in gm.page.locator(".mischia-window").inner_text()


def test_the_carousel_shows_melees_and_its_events_are_no_foes(fight):
    fight.other_module("combat-tracker-dock")
    gm, anna = duel(fight)
    event = {"name": "Lair", "initiative": 5, "flags": {"combat-tracker-dock": {"event": True}}}
    gm.run("(event) => game.combat.createEmbeddedDocuments('Combatant', [event])", event)
    badges = anna.page.locator("#combat-dock .mischia-melee")
    gm.drag("Ogre", beside="Wizard")
    assert badges.all_inner_texts() == ["A", "A"]
    anna.target("Ogre")
    anna.use("Fireball")
    choose(anna, "Go ahead")
    assert cards(anna)[-1].startswith("Targets: Wizard, Ogre.")
    gm.next_turn()
    assert badges.count() == 2
