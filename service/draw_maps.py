"""Draws the two pictures of docs/rooms.md: a cave and a field, divided by the real finder."""

import math
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

import shapely

from mischia.rooms import rooms

DOCS = Path(__file__).resolve().parents[1] / "docs"
GRID = 20
WIDTH, HEIGHT = 36, 20
COLOURS = ["#bfe3fb", "#fddcb0", "#cdeec2", "#fbd0e8", "#ddd3fb", "#f7f0b0", "#bdf0e6", "#f5c9c0", "#d8e2b8"]

Plain = dict[str, Any]


def walls_round(ground: shapely.Geometry) -> list[Plain]:
    """Rough walls, as if traced over a picture."""
    walls = []
    for ring in shapely.get_rings(shapely.segmentize(shapely.simplify(ground, 0.1), 0.9)):
        corners = [(x + 0.2 * math.sin(2.3 * y), y + 0.2 * math.sin(1.9 * x)) for x, y in ring.coords]
        walls += [{"c": [round(GRID * each) for each in (*start, *end)]} for start, end in pairwise(corners)]
    return walls


def blob(x: float, y: float, radius: float) -> shapely.Geometry:
    return shapely.Point(x, y).buffer(radius)


def cave() -> tuple[Plain, str]:
    tunnels = shapely.MultiLineString(
        [[(6, 6), (17, 6)], [(17, 6), (29, 5), (30, 14)], [(6, 6), (5, 16), (16, 16), (17, 6)]]
    )
    chambers = [blob(6, 6, 4), blob(17, 7, 4.5), blob(29, 14, 4.5), blob(16, 16, 2.6)]
    floor = shapely.union_all([tunnels.buffer(0.9), *chambers]) - blob(30, 15, 0.9)
    return {"walls": walls_round(floor), "tokens": [[GRID * 6, GRID * 6]]}, ""


def field() -> tuple[Plain, str]:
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


def picture(scene: Plain, scenery: str) -> str:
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


if __name__ == "__main__":
    for draw in (cave, field):
        (DOCS / f"{draw.__name__}.svg").write_text(picture(*draw()), encoding="utf-8")
