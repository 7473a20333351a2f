"""On a scene with a grid, where dnd5e lets a foe's square block a move."""

import pytest

from standin import actors


@pytest.fixture
def world(make):
    world = make()
    world.change(world.scene_uuid, {"grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"}})
    world.token(actors.wizard(), (250, 250), owner="anna")
    world.token(actors.goblin(), (650, 250))
    world.combat({"Wizard": 15, "Goblin": 10})
    return world


def test_a_drag_past_a_foe_is_not_stopped_beside_it(world):
    gm, anna = world.join("gm"), world.join("anna")
    anna.drag("Wizard", (1250, 250))
    assert (anna.position("Wizard"), world.melees(gm)) == ((1250, 250), [])
    assert world.allowance(gm, "Wizard")["moves"] == 1


def test_with_mischia_off_the_foe_blocks_as_ever(world):
    world.change(world.scene_uuid, {"flags": {"mischia": {"off": True}}})
    _, anna = world.join("gm"), world.join("anna")
    anna.drag("Wizard", (1250, 250))
    assert anna.position("Wizard") == (550, 250)
