"""Reads and works what the module shows in Foundry: its windows, the tracker and the canvas."""

import json
from contextlib import contextmanager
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


def propose_rooms(gm):
    """Press "Find zones", and give its window once the service has answered."""
    tool(gm, "rooms-find")
    gm.page.locator("#mischia-rooms fieldset:enabled").wait_for()
    return gm.page.locator("#mischia-rooms")


def confirm_rooms(gm):
    """Accept the open proposal. The zones window takes its place."""
    gm.click("#mischia-rooms fieldset > .mischia-row > button:first-child")
    gm.page.locator("#mischia-rooms").wait_for(state="detached")
    gm.page.locator("#mischia-zones li").first.wait_for()


def find_rooms(gm, names=None):
    """Two clicks, and one more for each room named by a point in it, as in `{"Crypt": (300, 300)}`.

    Returns each zone's neighbours once the survey has linked any, and leaves no window open.
    """
    window = propose_rooms(gm)
    for name, point in (names or {}).items():
        click_map(gm, point)
        window.locator("[name=landmark]:focus").fill(name)
        gm.press("Enter")
    confirm_rooms(gm)
    gm.world.until(lambda: any(links(gm).values()))
    linked = links(gm)
    close_windows(gm)
    return linked


@contextmanager
def _windows_aside(client):
    """As if the user had dragged them out of the way."""
    style = client.page.add_style_tag(
        content=".application, .application * { pointer-events: none !important }"
    )
    yield
    style.evaluate("(style) => style.remove()")


def click_map(client, *points):
    with _windows_aside(client):
        for point in points:
            client.click_canvas(point)
            client.clicks += 1


def drag_on_map(client, start, end):
    with _windows_aside(client):
        client.point(start)
        client.page.mouse.down()
        client.point(end)
        client.page.mouse.up()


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
