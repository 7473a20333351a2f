"""The self-check. That it passes here shows that it runs, and nothing about Foundry."""

from copy import deepcopy

import pytest

from standin import actors
from support.module import prompts
from support.service import KEY
from support.windows import open_connection


def run_check(gm):
    open_connection(gm)
    gm.button("Run the self-check").click()
    gm.page.locator(".mischia-report").wait_for(timeout=90_000)
    gm.click(gm.button("Copy the report"))
    return gm.js("standin.clipboard")


def lines(report, verdict):
    return [line[10:] for line in report.splitlines() if line.startswith(verdict)]


def contents(world):
    return {kind: each for kind, each in deepcopy(world.server.store.documents).items() if each}


@pytest.mark.parametrize(("foundry", "dnd5e"), [(13, 5), (14, 5), (14, 6)])
def test_it_passes_and_leaves_a_running_fight_as_it_was(make, foundry, dnd5e):
    world = make(foundry=foundry, dnd5e=dnd5e)
    world.token(actors.wizard(), (300, 300), owner="anna")
    world.combat({"Wizard": 15})
    gm, _ = world.join("gm"), world.join("anna")
    before = contents(world)
    report = run_check(gm)
    assert lines(report, "FAILED") == lines(report, "not tried") == []
    assert len(lines(report, "ok")) >= 36
    assert "press Ctrl+Z" in gm.page.locator("#mischia-connection").inner_text()
    assert f"Foundry {foundry}." in report
    assert contents(world) == before
    assert gm.js("[canvas.scene.name, game.combat.combatant.name]") == ["Scene", "Wizard"]


def test_what_cannot_be_tried_is_said_so(world, service):
    gm = world.join("gm")
    service.kill()
    world.await_status("down")
    assert lines(run_check(gm), "not tried") == [
        "game.socket names the sender (it needs a second user online)",
        "a GM posts a roll as a player (it needs a player in the world)",
        "the rules service reads this table and this spell (the link is down)",
    ]


def test_a_foundry_that_differs_is_reported_without_the_key(world):
    gm = world.join("gm")
    before = contents(world)
    gm.js(
        """(key) => {
          CONFIG.Token.movement.actions.blink.teleport = false;
          Actor.prototype.toggleStatusEffect = () => { throw new Error(`no status for ${key}`); };
        }""",
        KEY,
    )
    assert lines(run_check(gm), "FAILED") == [
        "Actor#toggleStatusEffect (no status for [key])",
        "movementAction blink teleports; refreshToken (it teleports: expected true, found false)",
    ]
    assert contents(world) == before


def test_scratch_documents_go_even_if_making_them_fails_or_was_interrupted(world):
    gm = world.join("gm")
    before = contents(world)
    world.create("Scene", {"name": "Left by a reload", "flags": {"mischia": {"scratch": True}}})
    gm.js("() => { Combat.create = () => { throw new Error('no combats today'); }; }")
    report = run_check(gm)
    assert lines(report, "FAILED") == ["scratch documents are made (no combats today)"]
    assert lines(report, "ok") == ["scratch documents are removed"]
    assert contents(world) == before


def test_it_is_offered_once_and_again_after_an_update(world):
    gm = world.join("gm", storage={"mischia.told": {}})
    assert prompts(world.join("anna")) == []
    gm.button("Run the self-check").click()
    gm.page.locator(".mischia-report").wait_for(timeout=90_000)
    gm.reload()
    world.await_status("ok")
    assert prompts(gm) == []
    gm.run("game.settings.set('mischia', 'told', { versions: '13.351 5.3.3' })")
    gm.reload()
    world.await_status("ok")
    assert "Foundry 14.360 and dnd5e 5.3.3" in prompts(gm)[0]


def test_it_passes_beside_other_modules_and_names_those_that_conflict(world):
    for name in ("lib-wrapper", "tidy5e-sheet", "gambits-premades"):
        world.other_module(name)
    world.other_module("midi-qol", rules={"checkFlanking": "ceadv"})
    world.region("Cellar", (0, 0, 500, 500), elevation={"bottom": 0, "top": 20})
    world.link([each["_id"] for each in world.stored(world.scene_uuid)["regions"]], [])
    gm = world.join("gm", lang="it")
    open_connection(gm)
    gm.button("Avvia l'autoverifica").click()
    report = gm.page.locator(".mischia-report").input_value(timeout=90_000)
    assert lines(report, "FAILED") == []
    assert "Midi-QOL's use has the shape that we know" in lines(report, "ok")
    assert "Conflicts: flanking, gambits" in report
    assert "Zones with a ceiling: 1" in report
    assert "Gambit's Premades: lascia" in gm.page.locator("#mischia-connection").inner_text()


def test_a_tab_loads_it_only_when_it_is_run(make):
    world = make()
    gm, anna = world.join("gm"), world.join("anna")
    loaded = """async (text) => {
      const names = performance.getEntriesByType("resource").map(({ name }) => name);
      const ours = names.filter((name) => name.includes("/modules/mischia/") && name.endsWith(".js"));
      const scripts = await Promise.all(ours.map(async (name) => (await fetch(name)).text()));
      return scripts.length ? scripts.some((script) => script.includes(text)) : null;
    }"""
    probe = "scratch documents are made"
    assert gm.js(loaded, probe) is False
    assert probe in run_check(gm)
    assert (gm.js(loaded, probe), anna.js(loaded, probe)) == (True, False)
