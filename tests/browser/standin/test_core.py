"""The stand-in's Foundry: permissions, clients, movement, turns and windows."""

import ssl

import pytest
import trustme
from playwright.sync_api import Error

from standin import actors

REORDER = """game.combat.updateEmbeddedDocuments("Combatant",
    [{ _id: game.combat.combatant.id, initiative: 13 }], { combatTurn: 0, turnEvents: false })"""


def test_a_player_changes_only_what_is_theirs(table):
    world = table()
    anna = world.join("anna")
    for script in [
        "game.combat.setFlag('naive', 'a', 1)",
        "standin.find('Ogre').update({ x: 0 })",
        "standin.actor('Ogre').toggleStatusEffect('dead')",
    ]:
        with pytest.raises(Error, match="lacks permission"):
            anna.run(script)
    anna.run("standin.find('Wizard').setFlag('naive', 'a', 1)")
    assert world.stored("Wizard")["flags"] == {"naive": {"a": 1}}


def test_an_error_in_a_hook_is_kept_for_the_test_and_stops_nothing(table):
    world = table(
        'Hooks.on("ready", () => { throw new Error("oops"); }); Hooks.on("ready", () => seen.push(1));'
    )
    assert world.join("gm").js("seen") == [1]
    assert ["oops" in error for error in world.take_errors()] == [True]


def test_each_user_has_a_language_and_a_storage_even_over_tls(table):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    world = table(
        """Hooks.once("init", () => {
        game.settings.register("naive", "key", { scope: "client", default: "" });
        game.socket.on("module.naive", (word) => seen.push(word));
    });""",
        tls=tls,
    )
    gm, anna = world.join("gm", storage={"naive.key": "k"}), world.join("anna", lang="it")
    words = "['Zone', 'Melee', 'Far'].map((key) => game.i18n.format(`NAIVE.${key}`, { name: 'A' }))"
    assert (gm.js(words), anna.js(words)) == (["Zone A", "NAIVE.Melee", "Far"], ["Zona A", "Mischia", "Far"])
    assert [client.js("game.settings.get('naive', 'key')") for client in (gm, anna)] == ["k", ""]
    anna.run("game.socket.emit('module.naive', location.protocol)")
    assert (gm.js("seen"), anna.js("seen")) == (["https:"], [])


def test_a_wall_stops_a_drag_but_not_a_displacement(table):
    world = table('Hooks.on("stopToken", () => seen.push("stop"));')
    world.wall((600, 0), (600, 600))
    gm = world.join("gm")
    gm.drag("Wizard", (900, 300))
    assert (gm.position("Wizard"), gm.js("seen")) == ((596, 300), ["stop"])
    assert gm.js("standin.find('Wizard').move({ x: 850, y: 250, action: 'displace' })") is True
    gm.drag("Goblin 2", beside="Goblin 1")
    assert gm.position("Goblin 2") == pytest.approx((400, 1100), abs=2)


def test_one_batch_with_combat_turn_reorders_without_a_second_turn_event(table):
    world = table()
    gm, anna = world.join("gm"), world.join("anna")
    gm.next_round()
    gm.run(REORDER)
    anna.reload()
    assert anna.turn() == (2, "Wizard")
    anna.next_turn()
    gm.previous_turn()
    assert [event for event in gm.turn_events() if event[0] == "startTurn"] == [
        ("startTurn", 2, "Ogre"),
        ("startTurn", 2, "Goblin 1"),
    ]
    assert anna.turn_events() == []


def test_the_turn_stays_put_as_combatants_roll_come_and_go(table):
    world = table()
    world.token(actors.dragon(), (1500, 600))
    gm = world.join("gm")
    gm.run(
        "(data) => game.combat.createEmbeddedDocuments('Combatant', [data])", world.combatant_data("Dragon")
    )
    gm.queue_d20(15)
    gm.run("game.combat.rollAll()")
    assert (list(gm.initiatives())[:2], gm.turn()) == (["Dragon", "Ogre"], (1, "Ogre"))
    gm.run("standin.find('Ogre').delete()")
    assert gm.turn() == (1, "Wizard")
    gm.end_combat()
    assert gm.js("game.combat") is None


def test_a_module_can_reach_every_part_of_the_interface(table, tmp_path):
    world = table("""
        const { DialogV2 } = foundry.applications.api;
        const ask = async () => seen.push(await DialogV2.confirm({ content: "<p>Attack?</p>" }));
        Hooks.once("init", () => {
          game.settings.register("naive", "on", { name: "On", scope: "world", config: true, type: Boolean });
          game.keybindings.register("naive", "key",
            { editable: [{ key: "KeyM" }], onDown: () => seen.push("key") });
        });
        Hooks.on("getSceneControlButtons", ({ tokens }) => {
          tokens.tools.ask = { name: "ask", title: "Ask", button: true, order: 1, onChange: ask };
        });
        Hooks.on("getHeaderControlsItemSheet5e", (_, controls) =>
          controls.push({ label: "Override", onClick: () => seen.push("header") }));
        for (const name of ["TokenHUD", "SceneConfig"])
          Hooks.on(`render${name}`, (app) => seen.push(app.document.name));
        Hooks.on("canvasReady", () =>
          canvas.interface.addChild(new PIXI.Graphics()).beginFill(0xff00ff).drawCircle(1800, 1400, 50));
    """)
    drawing = world.drawing("Latrine", (1200, 1100, 300, 300))
    gm = world.join("gm")
    gm.press("m")
    gm.hud("Ogre")
    gm.click(gm.button("Ask"))
    gm.click(gm.button("Yes"))
    for sheet, button in [
        ("standin.item('Wizard', 'Dagger').sheet", "Override"),
        ("canvas.scene.sheet", "Save Changes"),
    ]:
        gm.run(f"{sheet}.render({{ force: true }})")
        gm.click(gm.button(button))
    gm.run("game.settings.sheet.render({ force: true })")
    gm.click("[name='naive.on']")
    gm.click("#settings-config [type=submit]")
    gm.select(drawing)
    gm.screenshot(tmp_path / "gm.png")
    assert gm.js("seen") == ["key", "Ogre", True, "header", "Scene"]
    assert gm.js("[game.settings.get('naive', 'on'), canvas.drawings.controlled.length]") == [True, 1]
    assert gm.js("""() => {
        const { x, y } = canvas.clientCoordinatesFromCanvas({ x: 1800, y: 1400 });
        return [...canvas.app.view.getContext("2d").getImageData(x, y, 1, 1).data];
    }""") == [255, 0, 255, 255]
    assert gm.clicks == 6
