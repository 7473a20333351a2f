"""Ten mistakes that a kinder stand-in would hide. Each test runs a naive module and shows it going wrong."""

import pytest

from standin import actors, items

NO_TEMPLATE = 'Hooks.on("dnd5e.preUseActivity", (_, usage) => { usage.create.measuredTemplate = false; });'


def test_1_an_async_false_cancels_nothing(table):
    anna = table("""
        Hooks.on("dnd5e.preUseActivity", async () => false);
        Hooks.on("preMoveToken", async () => false);
    """).join("anna")
    anna.drag("Wizard", (500, 300))
    anna.use("Misty Step")
    assert anna.position("Wizard") == pytest.approx((500, 300), abs=2)
    assert [message["type"] for message in anna.chat()] == ["usage"]


def test_2_hooks_fire_only_on_the_clients_where_foundry_fires_them(table):
    world = table("""
        for (const hook of ["dnd5e.preUseActivity", "preMoveToken", "moveToken",
                            "combatRound", "combatTurnChange"])
          Hooks.on(hook, () => { seen.push(hook); });
    """)
    gm, anna = world.join("gm"), world.join("anna")
    anna.use("Misty Step")
    anna.drag("Wizard", (500, 300))
    gm.next_round()
    assert gm.js("seen") == ["moveToken", "combatRound", "combatTurnChange"]
    assert anna.js("seen") == ["dnd5e.preUseActivity", "preMoveToken", "moveToken", "combatTurnChange"]


def test_2_the_gm_may_be_in_two_tabs_elsewhere_or_absent(table):
    world = table("""Hooks.on("moveToken", (token) => {
        if (game.user.isActiveGM) ChatMessage.create({ content: `${Boolean(game.combat && token.object)}` });
    });""")
    world.scene("Elsewhere")
    first, second, anna = world.join("gm"), world.join("gm"), world.join("anna")
    second.view("Elsewhere")
    anna.drag("Wizard", (500, 300))
    assert sorted(anna.js("game.messages.map((message) => message.content)")) == ["false", "true"]
    first.leave()
    assert anna.js("game.users.activeGM.name") == "gm"
    second.leave()
    assert anna.js("game.users.activeGM") is None


def test_3_new_targets_miss_the_card_and_the_damage_roll_copies_them_again(table):
    anna = table(
        NO_TEMPLATE + 'Hooks.on("dnd5e.preUseActivity", () => { standin.find("Ogre").object.setTarget(); });'
    ).join("anna")
    anna.target("Goblin 1")
    anna.use("Fireball")
    assert anna.targets() == ["Ogre"]
    anna.target("Goblin 2")
    anna.card("rollDamage")
    anna.roll()
    assert [message["targets"] for message in anna.chat()] == [["Goblin 1"], ["Goblin 2"]]


def test_4_item_data_is_not_tidy(table):
    world = table(
        NO_TEMPLATE
        + """
        const note = (activity) => { seen.push(activity.target.template.size ?? activity.range.value); };
        Hooks.on("dnd5e.preUseActivity", note);
        Hooks.on("dnd5e.preActivityConsumption", note);
    """
    )
    metric = items.renamed(
        items.spell("Burning Hands", 1, "self", ("cone", 4.5), units="m"), "Mani brucianti"
    )
    world.token(actors.hero("Maga", metric), (100, 100), owner="anna")
    anna = world.join("anna")
    anna.use("Fog Cloud", slot=3)
    anna.use("burning-hands", by="Maga")
    anna.use("Dagger")
    assert anna.js("seen") == [20, 60, 4.5, 4.5, 60, 60]
    assert (
        anna.js("standin.item('Wizard', 'Fog Cloud').toObject().system.target.template.size")
        == "20 * @item.level"
    )


def test_5_a_drag_is_several_events_with_stale_coordinates_then_an_undo(table):
    world = table(
        'Hooks.on("moveToken", (token, { method, chain }) => seen.push([method, chain.length, token.x]));'
    )
    gm, anna = world.join("gm"), world.join("anna")
    anna.drag("Wizard", (1500, 300))
    anna.undo()
    assert gm.js("seen") == [
        ["dragging", 0, 250],
        ["dragging", 1, 952],
        ["undo", 0, pytest.approx(1450, abs=2)],
    ]
    assert gm.position("Wizard") == (300, 300)


def test_5_a_modules_own_move_echoes_and_may_lose_its_tag(table):
    world = table(
        'Hooks.on("moveToken", (_token, _movement, options) => { seen.push(options.naive ?? null); });'
    )
    gm, anna = world.join("gm"), world.join("anna")
    gm.run("standin.find('Ogre').move({ x: 0, y: 0, action: 'displace' }, { naive: true })")
    assert (gm.js("seen"), anna.js("seen")) == ([True], [None])


def test_6_set_initiative_skips_a_turn_and_stacks_on_a_rewind(table):
    world = table("""Hooks.on("combatTurnChange", (combat, prior, current) => {
        const ogre = combat.combatants.getName("Ogre");
        if (current.round > prior.round) combat.setInitiative(ogre.id, ogre.initiative - 2);
    });""")
    gm = world.join("gm")
    gm.next_round()
    assert list(gm.initiatives()) == ["Wizard", "Goblin 1", "Ogre", "Goblin 2"]
    assert gm.turn() == (2, "Ogre")
    gm.run("game.combat.previousRound()")
    gm.next_round()
    assert gm.initiatives()["Ogre"] == 11


def test_7_speed_is_not_one_number(table):
    world = table(
        NO_TEMPLATE
        + "globalThis.shift = (name) => (standin.actor(name).system.attributes.movement.walk - 30) / 5;"
    )
    gm = world.join("gm")
    gm.target("Goblin 1")
    gm.use("Slow", by="Wizard")
    gm.card("applyEffect")
    gm.status("Goblin 2", "grappled")
    gm.status("Wizard", "prone")
    assert gm.js("['Goblin 1', 'Goblin 2', 'Wizard'].map(shift)") == [-3, -6, 0]


@pytest.mark.parametrize(
    ("foundry", "ogre", "wizard"),
    [(13, ["Mud"], ["Kitchen"]), (14, ["Kitchen", "Mud"], ["Kitchen", "Fireball"])],
)
def test_8_a_token_is_in_any_number_of_regions(table, foundry, ogre, wizard):
    world = table(
        "globalThis.zones = (name) => [...standin.find(name).regions].map((region) => region.name);",
        foundry=foundry,
    )
    gm = world.join("gm")
    gm.drag("Ogre", (1020, 800))
    gm.drag("Goblin 2", (1500, 1300))
    gm.use("Fireball", by="Wizard")
    gm.click_canvas("Wizard")
    assert gm.js("['Ogre', 'Goblin 2', 'Wizard'].map(zones)") == [ogre, [], wizard]


def test_9_goblins_share_an_actor_id_and_nothing_else(table):
    gm = table(
        "globalThis.creatures = () => new Set(game.combat.turns.map((one) => one.actor.id)).size;"
    ).join("gm")
    gm.status("Goblin 1", "prone")
    gm.reload()
    assert gm.js("creatures()") == 3
    assert gm.js("game.combat.turns.map((one) => one.actor.statuses.size)") == [0, 0, 1, 0]


def test_10_the_wire_merges_loses_and_tells_everyone(table):
    world = table("""Hooks.once("init", () => {
        game.settings.register("naive", "key", { scope: "world", type: String, default: "" });
        CONFIG.queries["naive.echo"] = (...received) => received;
    });""")
    gm, anna = world.join("gm"), world.join("anna")
    gm.run("game.combat.setFlag('naive', 'view', { old: 1 })")
    gm.run("game.combat.setFlag('naive', 'view', { melee: new Set(['a']), top: Infinity, 'Scene.x': 2 })")
    gm.run("game.settings.set('naive', 'key', 'secret')")
    assert anna.js("game.combat.getFlag('naive', 'view')") == {
        "old": 1,
        "melee": {},
        "top": None,
        "Scene": {"x": 2},
    }
    assert anna.js("game.settings.get('naive', 'key')") == "secret"
    assert anna.js("game.users.activeGM.query('naive.echo', { user: 'gm' }, { timeout: 5000 })") == [
        {"user": "gm"},
        {"timeout": 5000},
    ]
