"""From walls, pins and clicks to linked zones. The geometry is tested in tests/rooms."""

import json

import pytest
from playwright.sync_api import expect

from mischia.rules.record import MAX_ZONES
from standin import actors
from standin.world import GROUND
from support.rooms import box, door, line
from support.windows import (
    click_map,
    close_windows,
    confirm_rooms,
    drag_on_map,
    find_rooms,
    links,
    propose_rooms,
    tool,
    words,
)

OUT = "Open ground"
WEST, MIDDLE, EAST, PILLAR = (300, 400), (1000, 200), (1600, 400), (1000, 400)
HOUSE = [
    *box(1, 1, 18, 6),
    *line(7, 1, 7, 3),
    *door(7, 3, 7, 4),
    *line(7, 4, 7, 7),
    *line(13, 1, 13, 6),
    *box(9.25, 3.25, 1.5, 1.5),
]


def build(world, walls, **fields):
    for wall in walls:
        world.wall(wall["c"][:2], wall["c"][2:], door=int(bool(wall.get("door"))), **fields)


@pytest.fixture
def gm(world):
    build(world, HOUSE)
    return world.join("gm")


def offered(gm):
    """Whether each is ticked, by name."""
    gm.page.locator("#mischia-rooms fieldset:enabled").wait_for()
    rows = "(rows) => rows.map((row) => [row.ariaLabel, row.querySelector('input').checked])"
    return dict(gm.page.locator("#mischia-rooms li").evaluate_all(rows))


def press(gm, name, button):
    gm.click(gm.page.locator("#mischia-rooms").get_by_role("listitem", name=name).get_by_label(button))


def regions(gm):
    return gm.js("canvas.scene.regions.map((region) => region.toObject())")


def sheets(client):
    return client.js("canvas.interface.children.filter(({name}) => name?.includes('rooms')).length")


@pytest.mark.parametrize("foundry", [13, 14])
def test_two_clicks_make_linked_zones_that_players_do_not_see(make, foundry):
    world = make(foundry=foundry)
    build(world, HOUSE)
    world.token(actors.wizard(), WEST, owner="anna")
    world.token(actors.goblin(), EAST)
    world.combat({"Wizard": 15, "Goblin": 10})
    gm, anna = world.join("gm"), world.join("anna")

    assert find_rooms(gm) == {
        "Zone 1": ["Zone 2"],
        "Zone 2": ["Zone 1", "Zone 3"],
        "Zone 3": ["Zone 2"],
        OUT: [],
    }
    assert gm.clicks == 2
    assert [world.zone_of(gm, name) for name in ("Wizard", "Goblin")] == ["Zone 1", "Zone 3"]
    assert [[shape["hole"] for shape in each["shapes"]] for each in regions(gm)] == [
        [False],
        [False, True],
        [False],
    ]
    assert anna.js("canvas.regions.placeables.filter((region) => region.visible).length") == 0
    assert anna.page.locator("[data-tool=mischia-rooms-find]").count() == sheets(gm) == 0


def test_a_proposal_shows_to_the_gm_alone_and_stores_nothing(world, gm):
    anna = world.join("anna")
    window = propose_rooms(gm)
    assert offered(gm) == {"Zone 1": True, "Zone 2": True, "Zone 3": True, "Zone 4": False}
    expect(window.get_by_role("listitem", name="Zone 4")).to_contain_text("Rock?")
    assert words(gm, "rooms") == ["Zone 1", "Zone 2", "Zone 3", "Zone 4"]
    assert sheets(anna) == 0

    close_windows(gm)
    assert (sheets(gm), regions(gm), world.stored(world.scene_uuid).get("flags", {})) == (0, [], {})


def test_rooms_are_named_unticked_merged_and_split(world, gm):
    window = propose_rooms(gm)
    click_map(gm, EAST)
    window.locator(":focus").press_sequentially("<b>Crypt</b> ")
    offered(gm)
    click_map(gm, WEST)
    window.locator(":focus").fill("  ")
    tool(gm, "rooms-find")
    press(gm, "Zone 1", "Merge")
    click_map(gm, MIDDLE)
    assert offered(gm) == {"Zone 1": True, "<b>Crypt</b>": True, "Zone 2": False}

    press(gm, "Crypt", "Split")
    click_map(gm, (1500, 200), (1500, 600))
    assert offered(gm) == {"Zone 1": True, "Zone 2": True, "<b>Crypt</b>": True, "Zone 3": False}
    press(gm, "Crypt", "Make it a zone")
    press(gm, "Zone 3", "Make it a zone")
    window.get_by_role("listitem", name="Zone 2").get_by_role("textbox").fill("Porch")
    gm.press("Tab")
    gm.click(gm.button("Search again"))
    assert offered(gm) == {"Zone 1": True, "Porch": True, "<b>Crypt</b>": False, "Zone 2": True}
    confirm_rooms(gm)
    world.until(lambda: links(gm)["Porch"] == [OUT, "Zone 1"])


def test_on_a_field_landmarks_are_clicked_dragged_and_removed(world):
    world.pin("Camp", (300, 300))
    gm = world.join("gm")
    window = propose_rooms(gm)
    assert offered(gm) == {"Camp": True}
    for name, point in {"bridge": (1000, 700), "wood": (1700, 300), "bog": (1700, 1300)}.items():
        click_map(gm, point)
        gm.page.keyboard.type(name)
    assert set(offered(gm)) == {"Camp", "bridge", "wood", "bog"}

    click_map(gm, (1700, 1300))
    expect(window.locator("[name=landmark]")).to_have_value("bog")
    gm.click(window.locator("form").get_by_label("Remove the landmark"))
    assert set(offered(gm)) == {"Camp", "bridge", "wood"}
    drag_on_map(gm, (1000, 700), (300, 1200))
    assert list(offered(gm)) == ["Camp", "wood", "bridge"]
    gm.click(gm.button("Undo the last"))
    offered(gm)
    press(gm, "wood", "Merge")
    press(gm, "bridge", "Merge")
    assert (set(offered(gm)), regions(gm)) == ({"Camp", "wood"}, [])
    confirm_rooms(gm)
    world.until(lambda: links(gm) == {"Camp": ["wood"], "wood": ["Camp"], OUT: []})


def test_a_click_where_there_is_no_free_ground_says_so(world):
    world.zones({"Camp": (0, 0, 1000, 1500)})
    gm = world.join("gm")
    window = propose_rooms(gm)
    click_map(gm, (500, 500))
    expect(window).to_contain_text("There is no free ground there")
    expect(gm.button("Undo the last")).to_be_disabled()


def ambush(world):
    """On a wide field, the party and the bandits stand 170 ft apart."""
    world.change(world.scene_uuid, {"width": 4000, "height": 2500})
    world.token(actors.wizard(), (300, 1200), owner="anna")
    world.token(actors.fighter(), (400, 1400), owner="anna")
    for name, y in {"Ash": 1100, "Bog": 1400}.items():
        world.token(actors.goblin(name), (3700, y))
    world.combat({"Wizard": 15, "Fighter": 12, "Ash": 10, "Bog": 9}, started=False)
    gm = world.join("gm")
    gm.start_combat()
    return gm


def test_a_combat_on_a_scene_with_no_zones_gets_them_in_one_click(world):
    gm, anna = ambush(world), world.join("anna")
    expect(gm.page.locator(".mischia-invitation")).to_contain_text("This scene has no zones")
    expect(anna.page.locator(".mischia-invitation")).to_be_hidden()
    assert regions(gm) == []
    gm.click(gm.button("Divide it now"))
    expect(gm.page.locator(".mischia-invitation")).to_be_hidden()
    assert [world.zone_of(gm, name) for name in ("Wizard", "Fighter", "Ash")] == [
        "Zone 1",
        "Zone 1",
        "Zone 2",
    ]
    assert gm.clicks == 1


def test_ground_left_over_by_the_gm_s_own_zones_is_offered_and_the_offer_can_be_declined(world):
    world.zones({"Bridge": (1800, 1000, 400, 400)})
    gm = ambush(world)
    expect(gm.page.locator(".mischia-invitation")).to_contain_text("stand outside the zones")
    gm.click(gm.button("Leave it as it is"))
    gm.next_turn()
    expect(gm.page.locator(".mischia-invitation")).to_be_hidden()


def test_a_line_may_be_dragged_over_a_token_and_mistakes_are_undone(world):
    build(world, box(0, 0, 20, 15))
    world.token(actors.goblin(), (1400, 300))
    gm = world.join("gm")
    window = propose_rooms(gm)
    expect(window).to_contain_text("Too big")

    press(gm, "Zone 1", "Split")
    click_map(gm, (500, 200))
    gm.press("Escape")
    expect(window).to_contain_text("Click the map where")
    press(gm, "Zone 1", "Split")
    click_map(gm, (1995, 200), (1995, 600))
    expect(window).to_contain_text("That line does not split “Zone 1”")
    press(gm, "Zone 1", "Split")
    gm.drag("Goblin", (1400, 900))
    assert (offered(gm), gm.position("Goblin")) == ({"Zone 1": True, "Zone 2": True}, (1400, 300))
    expect(window).not_to_contain_text("Too big")

    press(gm, "Zone 2", "Merge")
    press(gm, "Zone 1", "Merge")
    assert offered(gm) == {"Zone 1": True}
    gm.click(gm.button("Undo the last"))
    assert offered(gm) == {"Zone 1": True, "Zone 2": True}


def test_running_it_again_keeps_all_that_the_gm_made(world, gm):
    find_rooms(gm, {"Hall": WEST})
    gm.run("""canvas.scene.createEmbeddedDocuments("Region", [{name: "Zone 3", visibility: 2,
      shapes: [{type: "rectangle", x: 200, y: 900, width: 100, height: 100}]}])""")
    tool(gm, "zones-title")
    hall = gm.page.get_by_role("listitem", name="Hall", exact=True)
    gm.click(hall.get_by_label("Difficult"))
    gm.click(hall.get_by_role("button", name="Zone 1"))
    close_windows(gm)

    def made():
        stored = json.loads(world.stored(world.scene_uuid)["flags"]["mischia"]["map"])
        return regions(gm)[:4], stored["zones"][:3], stored["cut"]

    before = made()
    window = propose_rooms(gm)
    expect(window).to_contain_text("There is nothing new")
    expect(gm.button("Make 0 zones")).to_be_disabled()

    gm.run(
        "(walls) => canvas.scene.createEmbeddedDocuments('Wall', walls)",
        box(1, 9, 5, 5),
    )
    gm.click(gm.button("Search again"))
    assert list(offered(gm).values()) == [True, False]
    confirm_rooms(gm)
    assert (made(), len(regions(gm)), len(before[2])) == (before, 5, 1)


def test_a_zone_that_was_removed_gets_its_own_region_back(gm):
    find_rooms(gm, {"Crypt": EAST})
    tool(gm, "zones-title")
    gm.click(gm.page.get_by_role("listitem", name="Crypt", exact=True).get_by_label("No longer a zone"))
    close_windows(gm)
    before = regions(gm)

    propose_rooms(gm)
    assert offered(gm) == {"Crypt": False, "Zone 3": False}
    press(gm, "Crypt", "Make it a zone")
    confirm_rooms(gm)
    assert regions(gm) == before and "Crypt" in links(gm)


def test_two_gms_who_confirm_the_same_rooms_make_them_once(world, gm):
    world.user("other", gm=True)
    other = world.join("other")
    for each in (gm, other):
        propose_rooms(each)
    gm.page.get_by_role("listitem", name="Zone 1").get_by_role("textbox").fill("Hall")
    for each in (gm, other):
        confirm_rooms(each)
    assert [each["name"] for each in regions(gm)] == list(links(other))[:-1] == ["Hall", "Zone 1", "Zone 2"]


def test_each_level_has_its_own_zones_and_stairs_link_them(make):
    world = make(foundry=14)
    attic = world.level("Attic", 20, 40)
    build(world, box(1, 1, 12, 6))
    build(world, line(7, 1, 7, 6), levels=[GROUND])
    world.pin("Loft", WEST, levels=[attic])
    stairs = world.stairs((1100, 200, 100, 200), [GROUND, attic])
    world.token(actors.wizard(), (1150, 300), owner="anna")
    world.token(actors.goblin(), WEST, level=attic, elevation=20)
    world.combat({"Wizard": 15, "Goblin": 10})
    gm = world.join("gm")
    gm.click(gm.button("Divide it now"))
    tool(gm, "zones-title")
    world.until(lambda: links(gm).get("Loft") == ["Zone 2"])
    assert [(each["name"], each["levels"]) for each in regions(gm)[1:]] == [
        ("Zone 1", [GROUND]),
        ("Zone 2", [GROUND]),
        ("Loft", [attic]),
    ]

    anna = world.join("anna")
    anna.run("(level) => standin.find('Wizard').update({level, elevation: 20})", attic)
    world.until(lambda: world.zone_of(gm, "Wizard") == "Loft")
    assert world.allowance(gm, "Wizard")["moves"] == 0
    world.change(stairs, {"disabled": True})
    world.until(lambda: links(gm)["Loft"] == [])


def test_only_the_level_in_view_is_searched(make):
    world = make(foundry=14)
    cellar = world.level("Cellar", -20, 0)
    build(world, box(1, 1, 12, 6))
    build(world, line(7, 1, 7, 6), levels=[cellar])
    gm = world.join("gm")
    gm.run("(level) => canvas.scene.view({level})", cellar)
    find_rooms(gm)
    assert [each["levels"] for each in regions(gm)] == [[cellar], [cellar]]


def test_viewing_another_scene_ends_the_proposal(world, gm):
    world.scene("Road")
    propose_rooms(gm)
    gm.view("Road")
    expect(gm.page.locator("#mischia-rooms")).to_have_count(0)
    expect(propose_rooms(gm).get_by_role("listitem")).to_have_count(1)


def test_it_says_when_the_service_is_away_and_loses_no_work(service, gm):
    window = propose_rooms(gm)
    press(gm, "Zone 1", "Make it a zone")
    service.kill()
    press(gm, "Zone 2", "Merge")
    press(gm, "Zone 3", "Merge")
    expect(window).to_contain_text("The rules service does not answer")
    gm.click(gm.button("Search again"))
    expect(window).to_contain_text("The rules service does not answer")
    assert offered(gm) == {"Zone 1": False, "Zone 2": True, "Zone 3": True, "Zone 4": False}


def test_a_browser_with_no_key_is_led_to_connect(world, service):
    build(world, HOUSE)
    gm = world.join("gm", storage={"mischia.connection": {}}, status=None)
    gm.click(propose_rooms(gm).get_by_role("button", name="Connect"))
    gm.page.get_by_label("Address").fill(service.link)
    gm.click(gm.button("Save and test"))
    world.await_status("ok")
    tool(gm, "rooms-find")
    gm.click(gm.button("Search again"))
    assert len(offered(gm)) == 4


def test_more_zones_than_a_scene_can_have_are_not_made(world):
    build(world, HOUSE)
    named = [{"id": str(number), "name": "Far"} for number in range(MAX_ZONES - 3)]
    world.change(world.scene_uuid, {"flags": {"mischia": {"map": json.dumps({"format": 1, "zones": named})}}})
    gm = world.join("gm")
    expect(propose_rooms(gm)).to_contain_text("Untick or merge 1.")
    expect(gm.button("Make 3 zones")).to_be_disabled()
    press(gm, "Zone 3", "Make it a zone")
    expect(gm.button("Make 2 zones")).to_be_enabled()
