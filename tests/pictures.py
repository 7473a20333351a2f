"""Makes every picture of the manual, from the real product: `.venv/bin/python tests/pictures.py`."""

import math
import tempfile
from html import escape
from itertools import pairwise
from pathlib import Path

import shapely
from playwright.sync_api import expect

from mischia.rooms import rooms
from standin import actors
from support import bundles, chromium
from support.module import Fight, hold, install, label
from support.page import Table
from support.service import Service
from support.windows import find_rooms

PICTURES = Path(__file__).resolve().parents[1] / "docs/manual/pictures"
GRID = 20
WIDTH, HEIGHT = 36, 20
COLOURS = ["#bfe3fb", "#fddcb0", "#cdeec2", "#fbd0e8", "#ddd3fb", "#f7f0b0", "#bdf0e6", "#f5c9c0", "#d8e2b8"]


def walls_round(ground):
    """Rough walls, as if traced over a picture."""
    walls = []
    for ring in shapely.get_rings(shapely.segmentize(shapely.simplify(ground, 0.1), 0.9)):
        corners = [(x + 0.2 * math.sin(2.3 * y), y + 0.2 * math.sin(1.9 * x)) for x, y in ring.coords]
        walls += [{"c": [round(GRID * each) for each in (*start, *end)]} for start, end in pairwise(corners)]
    return walls


def blob(x, y, radius):
    return shapely.Point(x, y).buffer(radius)


def cave():
    tunnels = shapely.MultiLineString(
        [[(6, 6), (17, 6)], [(17, 6), (29, 5), (30, 14)], [(6, 6), (5, 16), (16, 16), (17, 6)]]
    )
    chambers = [blob(6, 6, 4), blob(17, 7, 4.5), blob(29, 14, 4.5), blob(16, 16, 2.6)]
    floor = shapely.union_all([tunnels.buffer(0.9), *chambers]) - blob(30, 15, 0.9)
    return {"walls": walls_round(floor), "tokens": [[GRID * 6, GRID * 6]]}, ""


def field():
    """The river and the road are only the scene's picture. Its walls are a few trees."""
    trees = [(28, 3), (31, 7), (33, 2.5), (27, 6.5), (34, 6)]
    named = {"camp": (6, 5), "road": (7, 15), "bridge": (18, 11), "wood": (30, 4), "marsh": (29, 16)}
    scenery = (
        '<path d="M330 0C400 120 310 260 390 400" fill="none" stroke="#3f83b8" stroke-width="30"/>'
        '<path d="M0 330L300 228L420 214L720 190" fill="none" stroke="#8a6a42" stroke-width="16"/>'
    )
    return {
        "walls": [wall for x, y in trees for wall in walls_round(blob(x, y, 0.7))],
        "landmarks": [{"at": [GRID * x, GRID * y], "name": name} for name, (x, y) in named.items()],
    }, scenery


def divided(scene, scenery):
    """The scene as SVG, with a colour for each zone that the service finds."""
    bounds = [0, 0, WIDTH * GRID, HEIGHT * GRID]
    found = rooms({"protocol": 1, "id": "picture", "grid": GRID, "bounds": bounds, **scene})["rooms"]
    parts = ['<rect width="100%" height="100%" fill="#77736b"/>']
    for index, room in enumerate(room for room in found if room["likely"]):
        outline = "".join(f"M{' '.join(f'{each:g}' for each in ring)}Z" for ring in room["shape"])
        colour = COLOURS[index % len(COLOURS)]
        parts.append(f'<path d="{outline}" fill="{colour}" fill-rule="evenodd" stroke="#555"/>')
    walls = "".join("M{} {} {} {}".format(*wall["c"]) for wall in scene["walls"])
    parts.append(f'<g opacity=".35">{scenery}</g>')
    parts.append(f'<path d="{walls}" stroke="#15130f" stroke-width="3" stroke-linecap="round"/>')
    for landmark in scene.get("landmarks", ()):
        (x, y), name = landmark["at"], escape(landmark["name"])
        parts.append(f'<circle cx="{x}" cy="{y}" r="6" fill="#fff" stroke="#15130f" stroke-width="2"/>')
        parts.append(f'<text x="{x}" y="{y + 24}" text-anchor="middle">{name}</text>')
    frame = f'viewBox="0 0 {bounds[2]} {bounds[3]}" width="{bounds[2]}" font-family="sans-serif"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>', *parts, "</svg>\n"])


def board_and_phone(browser, service):
    """The example fight, as a new user first meets it."""
    table = Table(browser.new_page(viewport={"width": 1200, "height": 720}, reduced_motion="reduce"))
    table.page.goto(service.link)
    table.cast("wizard", "lightning-bolt")
    table.panel.get_by_role("button", name="Goblin, Ogre").hover()
    expect(table.prompt).to_contain_text("Catches")
    table.settle()
    table.page.screenshot(path=PICTURES / "board.png")

    invite = table.ask("invitation", address=service.url)["invite"]
    small = {"viewport": {"width": 360, "height": 680}, "is_mobile": True, "reduced_motion": "reduce"}
    phone = Table(browser.new_page(**small))
    phone.page.goto(f"{service.url}/#join={invite}")
    phone.press("Ilaria", phone.bar)
    expect(phone.bar).to_contain_text("Your turn")
    phone.settle()
    phone.page.screenshot(path=PICTURES / "phone.png")


def foundry(browser, service):
    """The cave in the stand-in, with zones found for it and a token in the middle of a drag."""
    scale = 5  # The stand-in's squares are 100 pixels wide.
    with tempfile.TemporaryDirectory() as folder, Fight(browser, install(Path(folder)), service) as fight:
        fight.change(fight.scene_uuid, {"width": WIDTH * GRID * scale, "height": HEIGHT * GRID * scale})
        for wall in cave()[0]["walls"]:
            ends = [scale * each for each in wall["c"]]
            fight.wall(ends[:2], ends[2:])
        fight.token(actors.fighter(), (1500, 850), owner="anna")
        fight.token(actors.goblin(), (1600, 850))
        fight.token(actors.ogre(), (1900, 600))
        fight.token(actors.wizard(), (550, 550), owner="anna")
        fight.combat({"Fighter": 20, "Wizard": 15, "Goblin": 12, "Ogre": 8})
        gm = fight.join("gm")
        find_rooms(gm)
        hold(gm, "Fighter")
        fight.until(lambda: any("Ogre" in line for line in label(gm, (1750, 600))))
        gm.page.screenshot(
            path=PICTURES / "foundry.png", clip={"x": 100, "y": 0, "width": 1300, "height": 600}
        )


if __name__ == "__main__":
    for scene in (cave, field):
        (PICTURES / f"{scene.__name__}.svg").write_text(divided(*scene()), encoding="utf-8")
    bundles.build()
    with Service() as service, chromium.launch() as browser:
        board_and_phone(browser, service)
        foundry(browser, service)
