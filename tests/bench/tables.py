"""The page's campaigns: a click in Chromium, opening a long fight, and many tables in one process."""

import asyncio
import time

import aiohttp
import psutil

from support import chromium
from support.browsers import Browser
from support.editing import zipped
from support.service import KEY, Service

HEROES = ("wizard", "fighter", "cleric", "ranger", None)
ROUND = [
    {"do": "next_turn"},
    {"do": "damage", "targets": ["ogre"], "amount": 3},
    {"do": "use", "actor": "wizard", "item": "Ray of frost", "at": ["ogre"]},
    {"do": "heal", "targets": ["ogre"], "amount": 3},
    {"do": "place", "actor": "wolf", "zone": "yard"},
]

# The time just after the frame that follows the next change to the page's board. A timer could wait behind
# other work, such as drawing the adviser's answer, and so count that too.
PAINTED = """() => {
  const now = () => (performance.timeOrigin + performance.now()) / 1000;
  window.laps = {};
  addEventListener("click", () => { laps.clicked = now(); }, { capture: true, once: true });
  const seen = new MutationObserver(() => {
    seen.disconnect();
    const stop = () => { laps.painted = now(); };
    requestAnimationFrame(() => scheduler.postTask(stop, { priority: "user-blocking" }));
  });
  seen.observe(document.querySelector(".mb-order ol"), { subtree: true, attributeFilter: ["aria-current"] });
}"""


async def _fight_of(session, url, steps):
    """The example, after so many steps."""
    gm = await Browser.gm(session, KEY, url)
    for done in range(0, steps, 500):
        assert (await gm.play(*ROUND * (min(500, steps - done) // len(ROUND))))["kind"] == "ok"
    await gm.play({"do": "reveal", "actor": "rat"})
    return gm


def _clicks(service, campaign, invite, count):
    with chromium.launch() as browser:
        gm = browser.new_page(viewport={"width": 1366, "height": 800})
        phone = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True)
        gm.add_init_script(
            f'localStorage[\'mischia.settings\'] = \'{{"version":1,"campaign":"{campaign}"}}\''
        )
        gm.goto(service.link)
        phone.goto(f"{service.url}/#join={invite}")
        laps, meter = [], gm.context.new_cdp_session(gm)
        meter.send("Performance.enable", {"timeDomain": "threadTicks"})

        def cpu():
            return next(
                m["value"]
                for m in meter.send("Performance.getMetrics")["metrics"]
                if m["name"] == "TaskDuration"
            )

        for _ in range(count + 1):
            for page in (gm, phone):
                page.locator(".mb-order").wait_for()
                page.evaluate(PAINTED)
            button, before = gm.get_by_role("button", name="Next turn").bounding_box(), cpu()
            gm.mouse.click(button["x"] + 20, button["y"] + 10)
            here, there = (
                page.wait_for_function("() => laps.painted && laps").json_value() for page in (gm, phone)
            )
            laps.append(
                (here["painted"] - here["clicked"], there["painted"] - here["clicked"], cpu() - before)
            )
            gm.wait_for_timeout(400)
    return [*zip(*laps[1:], strict=True)]


async def long_fight(steps, count):
    """The seconds of each thing that is timed, by its name, and the service's CPU seconds for one click."""
    with Service(env={"MISCHIA_LOG": "problems"}) as service:
        async with aiohttp.ClientSession() as session:
            gm = await _fight_of(session, service.url, steps)
            invite = (await gm.ask("invitation", address=service.url))["value"]["invite"]
            painted, reached, drawing = await asyncio.to_thread(_clicks, service, gm.campaign, invite, count)
            times = {"Click, until painted": painted, "Click, until painted on a phone": reached}
            times["The GM's tab's CPU for a click"] = drawing
            process, _ = psutil.Process(service.process.pid), await gm.phone(session, service.url)
            before = sum(process.cpu_times()[:2])
            for _ in range(100):
                await gm.play({"do": "next_turn"})
            cpu = (sum(process.cpu_times()[:2]) - before) / 100

            fight, file = gm.view["fight"], zipped((await gm.ask("save"))["value"].encode())
            opening = {
                "Opening an earlier fight": {"type": "open", "id": fight},
                "Opening a saved file": {"type": "open_file", "name": "fight.json", "data": file},
            }
            for name, command in [*opening.items()] * 5:
                await gm.ask("begin", what="empty")
                start = time.perf_counter()
                assert (await gm.ask(**command))["kind"] == "ok"
                times.setdefault(name, []).append(time.perf_counter() - start)
    return times, cpu


async def many_tables(count):
    """The service's resident bytes, once each table's GM has played a round before five phones."""
    with Service(env={"MISCHIA_LOG": "problems"}) as service:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            tables = []
            for _ in range(count):
                gm = await Browser.gm(session, KEY, service.url)
                tables.append((gm, [await gm.phone(session, service.url, hero) for hero in HEROES]))
            for step in [*ROUND, {"do": "next_round"}]:
                await asyncio.gather(*(gm.play(step) for gm, _ in tables))
            for phone in (phone for _, phones in tables for phone in phones):
                await phone.sees(lambda view: view["scene"]["view"]["round"] == 2)
            return psutil.Process(service.process.pid).memory_info().rss
