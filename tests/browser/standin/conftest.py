import json

import pytest

from standin import actors


@pytest.fixture
def table(make_world, tmp_path):
    """A small fight, in a world whose one module is `script`."""

    def make(script="", **switches):
        languages = [
            {"lang": lang, "path": f"{name}.json"}
            for lang, name in [("en", "en"), ("it", "it"), ("it", "more")]
        ]
        files = {
            "module.json": {"id": "naive", "esmodules": ["naive.js"], "socket": True, "languages": languages},
            "en.json": {"NAIVE": {"Zone": "Zone {name}", "Far": "Far"}},
            "it.json": {"NAIVE": {"Zone": "Zona {name}"}},
            "more.json": {"NAIVE.Melee": "Mischia"},
        }
        for name, content in files.items():
            (tmp_path / name).write_text(json.dumps(content))
        (tmp_path / "naive.js").write_text(f"globalThis.seen = [];\n{script}")
        world = make_world(tmp_path, **switches)
        world.region("Kitchen", (0, 0, 1000, 1500))
        world.region("Mud", (1000, 0, 1000, 1000), difficult=True)
        world.token(actors.wizard(), (300, 300), owner="anna")
        world.token(actors.ogre(), (700, 800))
        goblin = world.actor(actors.goblin())
        world.token(goblin, (300, 1100), name="Goblin 1")
        world.token(goblin, (500, 1100), name="Goblin 2")
        world.combat({"Ogre": 15, "Wizard": 14.5, "Goblin 1": 14, "Goblin 2": 3})
        return world

    return make
