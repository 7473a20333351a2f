"""Making zones, linking them, and switching Mischia off."""

import json
import re
from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

from standin import actors
from support.windows import frozen, links, name_zones, tool, words, zone_row

OUT = "Open ground"
KITCHEN, BEDROOM = (0, 0, 1000, 1500), (1000, 0, 1000, 1500)


def stored_map(world):
    return world.stored(world.scene_uuid).get("flags", {}).get("mischia", {}).get("map")


def sent_zones(world):
    table = [request["table"] for event, request in world.requests() if event == "resolve"][-1]
    return {zone.get("name", zone["id"]): zone for zone in table.get("zones", [])}


def duel(world, first=(300, 300), second=(1500, 300)):
    world.token(actors.wizard(), first, owner="anna")
    world.token(actors.goblin(), second)
    return world.combat({"Wizard": 15, "Goblin": 10})


def make_zones(world, *uuids):
    gm = world.join("gm")
    gm.select(*uuids)
    tool(gm, "zones-make")
    return gm


@pytest.mark.parametrize("foundry", [13, 14])
def test_from_nothing_to_a_fight_in_three_clicks_and_one_paste(make, service, foundry):
    world = make(foundry=foundry)
    rooms = world.region("Kitchen", KITCHEN, visibility=2), world.region("Bedroom", BEDROOM)
    world.region("A player's fireball", (200, 200, 400, 400))
    duel(world)
    gm = world.join("gm", storage={"mischia.connection": {}}, status=None)
    anna = world.join("anna", status=None)

    gm.select(*rooms)
    tool(gm, "zones-make")
    gm.click(gm.page.locator("#mischia-zones").get_by_role("button", name="Connect"))
    gm.page.get_by_label("Address").fill(service.link)
    gm.click(gm.button("Save and test"))

    world.until(lambda: links(gm) == {"Kitchen": ["Bedroom"], "Bedroom": ["Kitchen"], OUT: []})
    assert gm.clicks == 3
    assert [world.zone_of(gm, name) for name in ("Wizard", "Goblin")] == ["Kitchen", "Bedroom"]
    assert anna.js("canvas.regions.placeables.filter((region) => region.visible).length") == 0
    assert anna.page.locator("[data-tool^=mischia]").count() == 1


def test_drawings_become_zones_once_and_are_hidden(world):
    polygon = {"type": "p", "width": 300, "height": 300}
    drawings = [
        world.drawing("Hall", (0, 300, 800, 200), rotation=90),
        world.drawing("", (500, 0, 0, 0), shape={"type": "e", "width": 600, "height": 600}),
        world.drawing("Nook", (0, 0, 0, 0), shape=polygon | {"points": [0, 0, 300, 0, 300, 300]}),
        world.drawing("A line", (0, 0, 0, 0), shape=polygon | {"points": [0, 0, 300, 300]}),
    ]
    duel(world)
    gm = make_zones(world, *drawings)
    tool(gm, "zones-make")

    world.until(lambda: links(gm).get("Hall") == ["Nook", OUT, "Zone 2"])
    zones = sent_zones(world)
    assert list(zones) == ["Hall", "Zone 2", "Nook", "outside"]
    assert zones["Hall"]["shape"] == [[500, 0, 500, 800, 300, 800, 300, 0]]
    assert [world.stored(each).get("hidden", False) for each in drawings] == [True, True, True, False]


def test_with_nothing_selected_the_gm_is_told(world):
    gm = world.join("gm")
    gm.click("[data-control=regions]")
    tool(gm, "zones-make")
    assert gm.notifications() == ["First select some Regions or closed drawings."]
    assert stored_map(world) is None


def test_links_follow_doors_and_zones_and_outlast_the_service(world, service):
    kitchen, bedroom = world.region("Kitchen", KITCHEN), world.region("Bedroom", BEDROOM)
    world.wall((1000, 0), (1000, 1400))
    door = world.wall((1000, 1400), (1000, 1500), door=1)
    gm = make_zones(world, kitchen, bedroom)
    world.until(lambda: links(gm)["Kitchen"] == ["Bedroom"])

    for change, expected in [({"ds": 2}, []), ({"door": 2, "ds": 1}, ["Bedroom"]), ({"ds": 0}, [])]:
        world.change(door, change)
        world.until(lambda expected=expected: links(gm)["Kitchen"] == expected)
    world.change(
        bedroom, {"shapes": [{"type": "rectangle", "x": 1000, "y": 0, "width": 500, "height": 1500}]}
    )
    world.until(lambda: links(gm)["Bedroom"] == [OUT])

    service.kill()
    world.await_status("down")
    world.change(door, {"move": 0})
    assert links(gm)["Bedroom"] == [OUT]
    gm.click(zone_row(gm, "Bedroom").get_by_label(f"Cut the link to {OUT}"))
    expect(zone_row(gm, "Bedroom").locator("s")).to_have_text(OUT)
    service.start()
    world.until(lambda: links(gm)["Bedroom"] == ["Kitchen"])
    gm.click(zone_row(gm, OUT).get_by_label("Put back the link to Bedroom"))
    assert links(gm)["Bedroom"] == ["Kitchen", OUT]


def test_a_survey_does_not_share_the_fights_link(world, service):
    duel(world)
    gm = make_zones(world, world.region("Kitchen", KITCHEN))
    world.until(lambda: links(gm)["Kitchen"] == [OUT])

    def sender(event, request):
        """By the request's id: the log holds other tests' links too, whose ports are used again."""
        line = f" {event} {request['id']!r}"
        service.wait_for(line)
        return re.search(rf"(\S+:\d+){re.escape(line)}", service.output)[1]

    sent = list(world.requests())
    peers = [{sender(*each) for each in sent if each[0] == event} for event in ("survey", "resolve")]
    assert all(peers)
    assert peers[0].isdisjoint(peers[1])


def test_one_gm_surveys_for_all(world):
    rooms = world.region("Kitchen", KITCHEN), world.region("Bedroom", BEDROOM)
    world.user("helper", gm=True)
    world.join("gm")
    helper = world.join("helper", storage={"mischia.connection": {}})
    helper.select(*rooms)
    tool(helper, "zones-make")
    world.until(lambda: links(helper)["Kitchen"] == ["Bedroom"])
    assert [event for event, _ in world.requests()] == ["survey"]


def test_the_gms_links_and_terrain_reach_the_rules(world):
    rooms = [
        world.region("Kitchen", (0, 0, 700, 1500)),
        world.region("Hall", (700, 0, 600, 1500), difficult="core"),
        world.region("Yard", (1300, 0, 700, 1500), difficult=True),
    ]
    duel(world)
    gm = make_zones(world, *rooms)
    world.until(lambda: links(gm)["Hall"] == ["Kitchen", "Yard"])

    gm.click(zone_row(gm, "Kitchen").get_by_label("Cut the link to Hall"))
    zone_row(gm, "Kitchen").get_by_label("Link to…").select_option(label="Yard")
    gm.click(zone_row(gm, "Kitchen").get_by_label("Blocks sight"))
    gm.click(zone_row(gm, OUT).get_by_label("Difficult terrain"))
    world.wall((0, 0), (50, 0))
    world.until(lambda: [event for event, _ in world.requests()].count("survey") == 2)
    world.settle()

    zones = {zone["name"]: zone for zone in world.view(gm)["zones"]}
    assert zones["Kitchen"]["adjacent"] == [zones["Yard"]["id"]]
    assert [(zone["difficult"], zone["obscuring"]) for zone in zones.values()] == [
        (False, True),
        *[(True, False)] * 3,
    ]
    expect(zone_row(gm, "Hall").get_by_label("Difficult terrain")).to_be_disabled()
    gm.run("(uuid) => fromUuidSync(uuid).behaviors.contents[0].update({disabled: true})", rooms[1])
    expect(zone_row(gm, "Hall").get_by_label("Difficult terrain")).not_to_be_checked()


def test_zones_are_renamed_and_removed(world):
    kitchen, bedroom = world.region("Kitchen", KITCHEN), world.region("Bedroom", BEDROOM)
    duel(world)
    gm = make_zones(world, kitchen, bedroom)
    name_zones(gm, "  Cellar ", "   ", "Well")
    assert links(gm)["Cellar"] == ["Well"]
    for old, new in [("Kitchen", "Cucina"), ("Cellar", "Cantina"), ("Well", " ")]:
        zone_row(gm, old).get_by_label("Name of the zone").fill(new)
        gm.press("Tab")
    assert list(sent_zones(world)) == ["Cucina", "Bedroom", "Cantina", "Well", "outside"]

    gm.click(zone_row(gm, "Bedroom").get_by_label("No longer a zone"))
    gm.run("(uuid) => fromUuidSync(uuid).delete()", kitchen)
    assert list(sent_zones(world)) == ["Cantina", "Well"]
    assert world.stored(bedroom)["name"] == "Bedroom"


def test_zones_that_are_removed_and_made_again_get_their_links_back(world):
    gm = make_zones(world, world.region("Kitchen", KITCHEN))
    world.until(lambda: links(gm)["Kitchen"] == [OUT])
    gm.click(zone_row(gm, "Kitchen").get_by_label("No longer a zone"))
    assert links(gm) == {}
    gm.click(gm.page.locator("#mischia-zones").get_by_role("button", name="Make zones"))
    world.until(lambda: links(gm)["Kitchen"] == [OUT])


def test_a_round_zone_is_sent_in_few_whole_numbers(world):
    pond = world.region("Pond", shapes=[{"type": "circle", "x": 700.5, "y": 700.5, "radius": 200}])
    duel(world)
    make_zones(world, pond)
    [ring] = sent_zones(world)["Pond"]["shape"]
    assert 24 <= len(ring) <= 70
    assert all(isinstance(number, int) for number in ring)


def test_a_map_too_intricate_to_survey_is_reported_and_can_be_linked_by_hand(world):
    gm = make_zones(world, world.region("Sea", (0, 0, 9_000_000, 9_000_000)))
    world.until(gm.notifications)
    assert "link them by hand" in gm.notifications()[0]
    zone_row(gm, "Sea").get_by_label("Link to…").select_option(label=OUT)
    world.until(lambda: links(gm)["Sea"] == [OUT])


@pytest.mark.parametrize("foundry", [13, 14])
def test_an_ogre_across_a_doorway_and_a_goblin_on_a_border_are_each_in_one_zone(make, foundry):
    world = make(foundry=foundry)
    world.zones({"Kitchen": KITCHEN, "Bedroom": BEDROOM})
    world.token(actors.ogre(), (960, 400))
    world.token(actors.goblin(), (1000, 1000))
    world.combat({"Ogre": 15, "Goblin": 10})
    gm = world.join("gm")
    for again in (
        gm.next_round,
        gm.reload,
        lambda: gm.run("game.combat.update({'flags.mischia.fight.state': null, round: 5})"),
    ):
        again()
        world.await_status("ok")
        names = {zone["name"]: world.names(zone["creatures"]) for zone in world.view(gm)["zones"]}
        assert names == {"Kitchen": ["Ogre"], "Bedroom": ["Goblin"], "": []}


@pytest.mark.parametrize(
    "switch", ["#combat .mischia-check input", "#mischia-zones .mischia-check input >> nth=0"]
)
def test_switched_off_for_a_combat_or_a_scene_foundry_plays_as_usual(world, switch):
    world.zones({"Kitchen": KITCHEN, "Bedroom": BEDROOM})
    duel(world, second=(800, 1200))
    gm, anna = world.join("gm"), world.join("anna")
    anna.drag("Wizard", beside="Goblin")
    assert words(anna, "over") == ["A", "A"]
    tool(gm, "zones-title")

    gm.click(switch)
    sent = len(world.requests())
    anna.drag("Wizard", (1500, 900))
    assert (anna.position("Wizard"), len(world.requests())) == ((1500, 900), sent)
    assert words(anna, "over") == []
    assert anna.hud("Wizard").locator("button").count() == 0

    gm.click(switch)
    assert world.zone_of(gm, "Wizard") == "Bedroom"


def open_frozen(world, sample):
    gm = world.join("gm")
    square = {"type": "rectangle", "y": 0, "width": 500, "height": 500}
    regions = [
        {"_id": f"{name.lower()}Region000", "name": name, "shapes": [square | {"x": x}]}
        for name, x in [("Kitchen", 0), ("Bedroom", 500)]
    ]
    gm.run("(regions) => canvas.scene.createEmbeddedDocuments('Region', regions, {keepId: true})", regions)
    world.change(world.scene_uuid, {"flags": {"mischia": {"map": json.dumps(frozen(sample))}}})
    duel(world)
    tool(gm, "zones-title")
    return gm


def sight(gm, name):
    """Unfolds a zone's sight and obstacles."""
    gm.click(zone_row(gm, name).get_by_label("Sight and obstacles"))
    return zone_row(gm, name).locator(".mischia-sight")


def screens(world, gm):
    """The pairs of zones, by name, that the rules hold to be screened."""
    world.settle()
    return {
        (one["name"], other["name"])
        for one, other in combinations(sorted(world.view(gm)["zones"], key=lambda zone: zone["name"]), 2)
        for end, far in [(one, other["id"]), (other, one["id"])]
        if far in end["screened"] or (end["sees"] is not None and far not in end["sees"])
    }


def test_the_frozen_map_with_screens_opens(world):
    for corners in pairwise([(0, 0), (1000, 0), (1000, 500), (0, 500), (0, 0)]):
        world.wall(*corners)
    gm = open_frozen(world, "zone-map-2.json")
    expect(sight(gm, "Bedroom")).to_contain_text("The walls now hide only: Open ground.")
    assert screens(world, gm) == {("Bedroom", "Cellar"), ("", "Bedroom")}
    obstacles = {zone["name"]: zone["obstacles"] for zone in world.view(gm)["zones"] if zone["obstacles"]}
    assert obstacles == {"Kitchen": ["cellarNamedZone0"], "Cellar": ["kitchenRegion000"]}


def test_the_frozen_map_with_cover_opens_and_the_gm_changes_it(world):
    gm = open_frozen(world, "zone-map-3.json")

    def marks():
        world.settle()
        return [(zone["cover"], zone["dark"]) for zone in world.view(gm)["zones"][:2]]

    assert marks() == [("half", False), ("none", True)]
    zone_row(gm, "Bedroom").get_by_label("Cover").select_option(label="Three-quarters cover")
    gm.click(zone_row(gm, "Kitchen").get_by_label("Dark"))
    assert marks() == [("half", True), ("three_quarters", True)]


def test_the_gm_corrects_a_screen_and_marks_an_obstacle(world):
    rooms = world.region("Kitchen", KITCHEN), world.region("Bedroom", BEDROOM)
    door = world.wall((1000, 0), (1000, 1500), door=1)
    duel(world)
    gm = make_zones(world, *rooms)
    panel = sight(gm, "Kitchen")

    def kitchen(field):
        world.settle()
        return len(world.view(gm)["zones"][0][field])

    expect(panel).to_contain_text("The walls now leave in sight: Open ground.")
    assert ("Bedroom", "Kitchen") in screens(world, gm)
    panel.get_by_label("Keep in sight…").select_option(label="Bedroom")
    assert not screens(world, gm)
    panel.get_by_label("Screen…").select_option(label="Bedroom")
    expect(panel.get_by_label("Let the walls decide for Bedroom")).to_have_count(0)
    world.change(door, {"ds": 1})
    world.until(lambda: not json.loads(stored_map(world))["enclosed"])
    assert ("Bedroom", "Kitchen") in screens(world, gm)
    gm.click(panel.get_by_label("Lift your screen from Bedroom"))
    assert not screens(world, gm)

    panel.get_by_label("Mark a link…").select_option(label="Bedroom")
    assert kitchen("obstacles") == 1
    expect(zone_row(gm, "Bedroom").get_by_title("An obstacle")).to_be_visible()
    gm.click(sight(gm, "Bedroom").get_by_label("No obstacle on the way to Kitchen"))
    assert kitchen("obstacles") == 0
    assert gm.page.locator(".mischia-sight").count() == 1


def test_rooms_are_found_from_the_zones_window(world):
    for corners in pairwise([(0, 0), (800, 0), (800, 500), (0, 500), (0, 0)]):
        world.wall(*corners, door=1)
    gm = world.join("gm")
    tool(gm, "zones-title")
    gm.click(gm.page.locator("#mischia-zones").get_by_role("button", name="Find zones"))
    gm.click(gm.page.locator("#mischia-rooms").get_by_role("button", name="Make"))
    world.until(lambda: links(gm).get("Zone 1") == ["Zone 2"])


def test_the_gm_is_told_once_of_a_map_too_intricate_for_screens(world):
    walls = [world.wall((-9_000_000, 5000 + at), (9_000_000, 5000 + at)) for at in range(3)]
    gm = make_zones(world, world.region("Kitchen", KITCHEN))
    world.until(lambda: links(gm)["Kitchen"] == [OUT])
    world.change(walls[0], {"door": 1})
    world.until(lambda: [event for event, _ in world.requests()].count("survey") == 2)
    world.settle()
    [warning] = gm.notifications()
    assert "Screen its zones by hand" in warning


def test_the_frozen_map_opens(world):
    gm = open_frozen(world, "zone-map-1.json")
    assert links(gm) == {
        "Kitchen": ["Bedroom", "Cellar", OUT],
        "Bedroom": ["Kitchen"],
        "Cellar": ["Kitchen"],
        OUT: ["Kitchen"],
    }
    terrain = [(zone["difficult"], zone["obscuring"]) for zone in world.view(gm)["zones"]]
    assert terrain == [(False, False), (False, True), (True, False), (True, False)]


def test_a_newer_map_is_refused_and_left_untouched(world):
    newer = json.dumps({"format": 99, "rooms": {}})
    world.change(world.scene_uuid, {"flags": {"mischia": {"map": newer}}})
    duel(world)
    gm = make_zones(world, world.region("Kitchen", KITCHEN))
    expect(gm.page.locator("#mischia-zones")).to_contain_text("A newer Mischia saved this")
    expect(gm.page.locator("#combat .mischia-notice")).to_contain_text("paused")
    assert (stored_map(world), world.requests()) == (newer, [])


@pytest.mark.parametrize("damaged", ['{"format": 1, "zon', "null", '{"format": 1, "zones": [7]}'])
def test_a_damaged_map_is_kept_aside_when_the_gm_starts_over(world, damaged):
    world.change(world.scene_uuid, {"flags": {"mischia": {"map": damaged}}})
    gm = world.join("gm")
    tool(gm, "zones-title")
    gm.click(gm.button("Start over"))
    name_zones(gm, "Cellar")
    assert links(gm) == {"Cellar": []}
    assert world.stored(world.scene_uuid)["flags"]["mischia"]["damagedMap"] == damaged
