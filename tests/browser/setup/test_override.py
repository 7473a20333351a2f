"""The GM's word on an item, from its sheet to the targets."""

from typing import get_args

import msgspec
import pytest
from playwright.sync_api import expect

from mischia.dnd5e.override import Bearer, Override, Settings
from mischia.rules.ability import Trait, Trigger
from mischia.rules.facts import CreatureTrait
from standin import actors, items
from support.windows import close_windows, standing

CHARM = items.feature("Charm", items.activity("utility", "Rub"), items.activity("save", "Throw"))


@pytest.fixture
def gm(world):
    world.zones({"Kitchen": (0, 0, 1000, 1500), "Hall": (1000, 0, 1000, 1500)})
    world.token(actors.wizard(CHARM), (300, 300), owner="anna")
    world.token(actors.ogre(), (1400, 400))
    world.token(actors.goblin(), (1500, 1100))
    world.combat({"Wizard": 15, "Ogre": 12, "Goblin": 10})
    return world.join("gm")


def open_sheet(client, item):
    client.run("(name) => standin.item('Wizard', name).sheet.render({force: true})", item)


def edit(gm, item):
    open_sheet(gm, item)
    gm.click(gm.button("Range, area and traits"))
    return gm.page.locator(".mischia-window")


def fill(gm, field, value):
    if field.evaluate("(field) => field.tagName") == "SELECT":
        field.select_option(value)
    else:
        field.fill(value)
        field.press("Tab")
    gm.world.settle()


def stored(gm, item):
    return gm.js("(name) => standin.item('Wizard', name).flags.mischia?.override", item)


def test_an_area_set_by_the_gm_decides_the_targets_until_it_is_cleared(world, gm):
    anna = world.join("anna")
    window = edit(gm, "Fireball")
    expect(window.get_by_role("status")).to_contain_text("Range: Far. Area: Zone.")
    fill(gm, window.get_by_label("Area"), "melee")
    expect(window.get_by_role("status")).to_contain_text("Area: Melee.")
    expect(gm.page.locator(".mischia-override")).to_contain_text("Set by the GM")
    anna.target("Ogre")
    anna.use("Fireball")
    assert anna.targets() == ["Ogre"]

    gm.click(gm.button("Make all automatic"))
    expect(window.get_by_label("Area")).to_have_value("")
    anna.target("Ogre")
    anna.use("Fireball")
    assert anna.targets() == ["Goblin", "Ogre"]

    open_sheet(anna, "Fireball")
    assert anna.page.locator(".mischia-override").count() == 0


def test_traits_win_over_the_catalogue(world, gm):
    fill(gm, edit(gm, "Cloudkill").get_by_role("combobox", name="Traits"), "by_hand")
    window = gm.page.locator(".mischia-window")
    gm.click(window.get_by_label("Push"))
    assert stored(gm, "Cloudkill") == {"format": 3, "traits": ["push"]}
    close_windows(gm)
    gm.target("Ogre")
    gm.use("Cloudkill", by="Wizard")
    assert (gm.targets(), world.view(gm)["effects"]) == (["Goblin", "Ogre"], [])


def test_one_activity_can_differ_from_its_item(gm):
    window = edit(gm, "Charm")
    fill(gm, window.get_by_label("Range", exact=True), "near")
    window.get_by_label("Applies to").select_option(label="Throw")
    expect(window.get_by_label("Range", exact=True)).to_have_value("")
    fill(gm, window.get_by_label("Range", exact=True), "far")
    expect(window.get_by_role("status")).to_contain_text("Range: Far.")
    window.get_by_label("Applies to").select_option(label="Rub")
    expect(window.get_by_role("status")).to_contain_text("Range: Near.")


def test_an_item_can_change_its_owners_speed(gm):
    window = edit(gm, "Charm")
    gm.click(window.get_by_text("For whoever has it"))
    fill(gm, window.locator("[data-part=owner]").get_by_role("spinbutton"), "10")
    gm.next_round()
    assert standing(gm) == {"Wizard": "+2 Charm +10 ft"}


def test_the_window_sets_all_that_an_override_holds(gm):
    window = edit(gm, "Fireball")
    window.locator("details").evaluate_all("(all) => all.forEach((fold) => { fold.open = true; })")
    for choice in window.locator("select").all():
        fill(gm, choice, choice.locator("option").last.get_attribute("value"))
    for number in window.get_by_role("spinbutton").all():
        fill(gm, number, "3")
    for box in window.get_by_role("checkbox").all():
        box.click()
        gm.settle()

    override = msgspec.convert(stored(gm, "Fireball"), Override)
    unset = {name for name in Settings.__struct_fields__ if getattr(override, name) is None}
    assert unset == {
        "feet",
        "long_feet",
        "shape",
        "size",
        "reaction",
    }  # Only an answer to a doubt sets these.
    assert (override.traits, override.triggers) == (get_args(Trait), get_args(Trigger))
    for bearer in (override.owner, override.effect):
        assert all(getattr(bearer, name) for name in Bearer.__struct_fields__)
        assert (bearer.traits, bearer.speed.feet, bearer.speed.factor) == (get_args(CreatureTrait), 3, "zero")


@pytest.mark.parametrize("typed", ["0", "1.5", "5000"])
def test_a_number_that_the_service_would_refuse_is_not_saved(gm, typed):
    fill(gm, edit(gm, "Fireball").get_by_label("Melees hit"), typed)
    assert stored(gm, "Fireball") is None


def test_a_newer_override_is_left_untouched(gm):
    gm.run("standin.item('Wizard', 'Fireball').setFlag('mischia', 'override', {format: 4})")
    window = edit(gm, "Fireball")
    expect(window).to_contain_text("A newer Mischia saved")
    assert window.locator("select, input").count() == 0
