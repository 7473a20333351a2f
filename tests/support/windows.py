"""Reads and works what the module shows in Foundry: its windows, the tracker and the canvas."""

import json
from pathlib import Path

FROZEN = Path(__file__).parents[1] / "frozen"

TEXTS = """(name) => canvas.interface.children.find((child) => child.name === name).children
  .filter((child) => child.text).map((child) => [child.text, child.x, child.y])"""

LINKS = """(rows) => Object.fromEntries(rows.map((row) => [
  row.ariaLabel, [...row.querySelectorAll(".mischia-chip")].map((chip) => chip.innerText.trim()).sort()]))"""

STANDING = """(rows) => Object.fromEntries(rows.map((row) => [
  row.querySelector(".name").textContent,
  (row.querySelector(".mischia-standing")?.innerText ?? "").split(/\\s+/).join(" ").trim(),
]).filter(([, text]) => text))"""


def frozen(name):
    return json.loads((FROZEN / name).read_bytes())


def tool(client, name):
    client.click(f"[data-tool=mischia-{name}]")


def open_connection(gm):
    """Two clicks in Foundry's settings, once they are open."""
    gm.run("game.settings.sheet.render({force: true})")
    gm.click("[data-key='mischia.service']")
    return gm.page.locator("#mischia-connection")


def close_windows(client):
    client.run("""Promise.all([...foundry.applications.instances.values()]
      .filter((app) => app.options.window.frame).map((app) => app.close()))""")


def zone_row(gm, name):
    return gm.page.get_by_role("listitem", name=name, exact=True)


def links(gm):
    """Each zone's neighbours, as the editor lists them."""
    return gm.page.locator("#mischia-zones li").evaluate_all(LINKS)


def name_zones(gm, *names):
    for name in names:
        gm.page.locator("#mischia-zones [name=zone]").fill(name)
        gm.press("Enter")


def written(client, sheet):
    """Each (text, x, y) on one of the canvas's sheets: ground, under or over."""
    return sorted(map(tuple, client.js(TEXTS, f"mischia.{sheet}")))


def words(client, sheet):
    return [text for text, _, _ in written(client, sheet)]


def standing(client):
    """What the tracker adds to each combatant's row."""
    return client.page.locator("#combat [data-combatant-id]").evaluate_all(STANDING)
