"""Checking the party: from the window to the item, and on to its use."""

import pytest
from playwright.sync_api import expect

from standin import actors, items
from support.module import choose
from support.windows import close_windows, tool


def homebrew(name, text, distance="self"):
    feature = items.feature(name, items.activity("save", **items.measures(distance)))
    feature["system"]["description"] = {"value": text}
    return feature


ROAR = homebrew("Ruggito <b>di brace</b>", "<p>Ogni creatura in un cono di 9 metri è spinta di 3 metri.</p>")
SPIT = homebrew("Bile", "<p>Each creature in a 10-foot cube or a 30-foot-radius sphere saves.</p>", 60)


@pytest.fixture
def party(world):
    world.token(actors.wizard(ROAR), (300, 300), owner="anna")
    world.token(actors.ogre(), (1400, 400))
    spitter = world.actor(actors.monster("Spitter", SPIT))
    world.token(spitter, (1500, 1100))
    world.token(spitter, (1700, 1100), name="Second")
    world.combat({"Wizard": 15, "Ogre": 12, "Spitter": 10})
    return world


def check(gm):
    tool(gm, "party-title")
    return gm.page.locator("#mischia-party")


def test_a_fix_is_saved_on_the_item_and_plays(party):
    gm = party.join("gm")
    window = check(gm)
    expect(window.locator("li strong")).to_have_text(["Ruggito <b>di brace</b>", "Bile"])
    expect(window).to_contain_text("The area comes from the description.")
    gm.click(window.get_by_role("button", name="30 ft sphere"))
    gm.click(window.get_by_role("button", name="That is right"))
    expect(window).to_contain_text("Nothing needs your eye")
    for name in ("Spitter", "Second"):
        [saved] = gm.js("(name) => standin.item(name, 'Bile').flags.mischia.override.activities", name)
        assert (saved["shape"], saved["size"]) == ("sphere", 30)
    close_windows(gm)
    gm.target("Wizard")
    gm.use("Bile", by="Spitter")
    choose(gm, "Go ahead")
    assert gm.targets() == ["Ogre", "Second", "Spitter", "Wizard"]


def test_a_long_list_scrolls_to_its_end(world):
    world.token(
        actors.wizard(*(SPIT | {"name": f"Bile {n}", "_id": f"{n:016}"} for n in range(12))), (300, 300)
    )
    last = check(world.join("gm")).locator("li").last
    last.scroll_into_view_if_needed()
    expect(last).to_be_in_viewport(ratio=0.9)


def test_in_italian(party):
    window = check(party.join("gm", lang="it"))
    expect(window.get_by_role("button", name="Area: sfera di 9 m")).to_be_visible()
    expect(window).to_contain_text("L'area viene dalla descrizione.")


def test_with_no_service_it_says_that_nothing_was_checked(party):
    gm = party.join(
        "gm", storage={"mischia.connection": {"format": 1, "address": "", "key": ""}}, status=None
    )
    expect(check(gm)).to_contain_text("nothing was checked")


GLARE = homebrew("Glare", "<p>She stares. One creature within 60 feet of her must save.</p>")


def test_the_first_use_asks_the_gm_once_and_the_answer_is_saved(world):
    world.token(actors.wizard(GLARE), (300, 300), owner="anna")
    world.token(actors.ogre(), (1400, 400))
    world.combat({"Wizard": 15, "Ogre": 12})
    gm, anna = world.join("gm"), world.join("anna")
    anna.target("Ogre")
    for _ in range(2):
        anna.use("Glare", by="Wizard")
    question = gm.page.locator(".mischia-question")
    expect(question).to_contain_text("One creature within 60 feet of her must save")
    expect(anna.page.locator(".mischia-question")).to_have_count(0)
    gm.click(question.get_by_role("button", name="Range: 60 ft"))
    expect(question).to_have_text("It is settled, and saved on the item.")
    [saved] = anna.js("() => standin.item('Wizard', 'Glare').flags.mischia.override.activities")
    assert (saved["feet"], saved["checked"]) == (60, True)


def test_an_unreadable_item_says_so_and_plays_as_in_plain_foundry(world):
    broken = GLARE | {"flags": {"mischia": {"override": {"format": 99}}}}
    world.token(actors.wizard(broken), (300, 300), owner="anna")
    world.token(actors.ogre(), (1400, 400))
    world.combat({"Wizard": 15, "Ogre": 12})
    world.join("gm")
    anna = world.join("anna")
    anna.target("Ogre")
    anna.use("Glare", by="Wizard")
    expect(anna.page.get_by_text("Mischia cannot read Glare")).to_contain_text("override.format")
    assert (anna.targets(), anna.js("() => game.messages.size")) == (["Ogre"], 1)
