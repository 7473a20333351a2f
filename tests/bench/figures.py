"""Each figure of the benchmark. Where there is a baseline, the two servers take turns."""

import asyncio
import time
from functools import cache
from statistics import median
from typing import NamedTuple

import msgpack

from bench.load import COMMANDS, frame, running
from mischia.resolve import resolve
from support.realistic import FIREBALL, Fight
from support.table import LIGHTNING_BOLT, SWORD
from support.wire import aura_bearers

TURNS = 10
SHORT_TURN = 30  # requests


class Row(NamedTuple):
    figure: str
    ours: str
    baseline: str = ""
    result: str = ""


@cache
def requests(size, seed=0):
    """A move and an area spell, halfway through round 5."""
    fight = Fight(size, seed).play_rounds(4)
    return {"move": fight.move(), "area spell": fight.spell()}


def ratio_row(figure, ours, baseline, unit):
    return Row(figure, f"{ours:.3g} {unit}", f"{baseline:.3g} {unit}", f"{ours / baseline:.2f}x")


def spread(seconds):
    ordered = sorted(seconds)
    return f"{median(ordered) * 1000:.3g} ms, p99 {ordered[int(len(ordered) * 0.99)] * 1000:.3g} ms"


def taking_turns(pair, turns):
    for turn in range(turns):
        yield from reversed(pair) if turn % 2 else pair


async def beside_an_echo(size, turns):
    """The turns are short, so that a change in the machine's speed falls on both servers alike."""
    async with running("mischia") as ours, running("echo") as echo:
        wires = {server: await server.join() for server in (ours, echo)}
        for name, request in requests(size).items():
            message, times = frame(request), {ours: [], echo: []}
            for server in taking_turns((ours, echo), turns):
                times[server] += [await server.ask(wires[server], message) for _ in range(SHORT_TURN)]
            row = ratio_row(f"Round trip, {name}, {size} creatures", *map(median, times.values()), "s")
            yield row._replace(ours=spread(times[ours]), baseline=spread(times[echo]))


def latency(scale):
    return beside_an_echo(20, scale(100))


def large(scale):
    return beside_an_echo(200, scale(34))


async def growth(scale):
    for small, big in [(20, 200), (100, 1000)]:
        for name in requests(small):
            times = {big: [], small: []}
            for size in taking_turns((small, big), TURNS):
                request = requests(size)[name]
                for _ in range(scale(20)):
                    started = time.perf_counter()
                    resolve(request)
                    times[size].append((time.perf_counter() - started) * 1000)
            yield ratio_row(f"Rules time, {name}, {big} against {small}", *map(median, times.values()), "ms")


async def throughput(scale):
    clients = [[frame(request) for request in requests(20, seed).values()] for seed in range(200)]
    async with running("mischia") as ours, running("echo") as echo:
        rates, waits = {ours: [], echo: []}, {ours: [], echo: []}
        for server in taking_turns((ours, echo), scale(TURNS)):
            rate, seconds = await server.crowd(clients, 4000)
            rates[server].append(rate)
            waits[server] += seconds
    ratio = median(rates[ours]) / median(rates[echo])
    shown = [f"{median(rates[server]):.0f}/s" for server in rates]
    yield Row("Throughput, 200 clients", *shown, f"{ratio:.2f}x")
    yield Row("Round trip, 200 clients", *map(spread, waits.values()))


async def neighbour(scale):
    """One client moves every 10 ms: alone, and while another asks for a heavy reply again and again."""
    move, heavy = frame(requests(20)["move"]), frame(aura_bearers(380))
    alone, beside = [], []
    async with running("mischia") as server:

        async def keep_asking(wire):
            while True:
                await server.ask(wire, heavy)

        for _ in range(scale(TURNS)):
            alone += await server.round_trips(move, 30, pause=0.01)
            wire = await server.join()
            async with wire.socket:
                busy = asyncio.create_task(keep_asking(wire))
                beside += await server.round_trips(move, 100, pause=0.01)
                assert busy.cancel(), busy.exception()
                await asyncio.wait([busy])
    figure = "Round trip beside a client with 380 aura bearers, against alone"
    yield Row(figure, spread(beside), spread(alone))


async def start(scale):
    message = frame(requests(20)["move"])
    for name in COMMANDS:  # to compile it
        async with running(name) as server:
            await server.ask(await server.join(), message)
    starts, sizes, stops = ({name: [] for name in COMMANDS} for _ in range(3))
    for name in taking_turns(tuple(COMMANDS), scale(TURNS)):
        began = time.perf_counter()
        async with running(name) as server:
            await server.ask(await server.join(), message)
            starts[name].append(time.perf_counter() - began)
            sizes[name].append(server.memory())
            began = time.perf_counter()
            server.process.terminate()
            server.process.wait()
            stops[name].append(time.perf_counter() - began)
    yield ratio_row("Start-up, to the first reply", *map(median, starts.values()), "s")
    yield ratio_row("Idle memory", *map(median, sizes.values()), "MiB")
    slowest = max(stops["mischia"])
    yield Row("Stop with a client attached, slowest", f"{slowest:.2f} s")


async def memory(scale):
    """Every request has an id of its own, and there are many fights, so a cache that grew would show."""
    count = scale(100_000)
    templates = [request for seed in range(200) for request in requests(20, seed).values()]

    def messages(start, stop):
        return (frame(templates[n % len(templates)] | {"id": f"{n:016}"}) for n in range(start, stop))

    async with running("mischia") as server:
        wire, sizes = await server.join(), []
        for batch in (messages(0, 2000), messages(2000, 2000 + count)):
            for message in batch:
                await server.ask(wire, message)
            sizes.append(server.memory())
    before, after = sizes
    figure = f"Memory after {count:,} requests, against before"
    yield Row(figure, f"{after:.1f} MiB", f"{before:.1f} MiB", f"{after - before:+.1f} MiB")


async def size(_scale):
    """What is remembered varies from round to round, so each figure is the median of five fights."""
    fights = [Fight(20, seed) for seed in range(5)]
    early, late = (
        median(len(msgpack.packb(fight.play_rounds(rounds).spell())) / 1000 for fight in fights)
        for rounds in (4, 95)
    )
    yield Row("Request, 20 creatures, round 5", f"{early:.2f} kB")
    yield ratio_row("Request, round 100 against round 5", late, early, "kB")


async def adviser(scale):
    """The way is to the far corner of the map, so that the search covers all of it."""
    fight = Fight(200, rooms=30).play_rounds(4)
    actor, *_, target = sorted(fight.creatures, key=lambda each: sum(fight.creatures[each]["token"]["at"]))
    items = [{"dnd5e": FIREBALL}, *({"item": item} for item in (SWORD, LIGHTNING_BOLT))]
    queries = {"way": {"target": target, "item": SWORD}, "aims": items[0], "now": {"items": items}}
    async with running("mischia") as server:
        for name, query in queries.items():
            request = fight.request(None) | {"query": {"type": name, "actor": actor, **query}}
            del request["event"]
            seconds = await server.round_trips(frame(request, "advise"), scale(300), name)
            figure = f"Adviser, `{name}`, 30 zones and 200 creatures"
            yield Row(figure, spread(seconds))


async def drop(scale):
    from bench.drop import drops, labels  # Only this figure needs Node and Chromium.

    seconds = await asyncio.to_thread(drops, scale(100))
    yield Row("Drop to result in Chromium, against the token's own move", *map(spread, seconds))
    seconds = await asyncio.to_thread(labels, scale(50))
    figure = "Drag label in Chromium, from the pointer's move"
    yield Row(figure, spread(seconds))


async def walls(scale):
    from bench.walls import in_a_dungeon  # It needs Node and Chromium too.

    walled, resend, doors = await asyncio.to_thread(in_a_dungeon, scale(20))
    async with running("mischia") as server:
        seconds = await server.round_trips(frame(resend), scale(40))
        yield Row(f"Round trip, move, sending 5,000 walls ({len(frame(resend)) // 1000} kB)", spread(seconds))
        for name, pair in walled.items():
            ours, bare = (len(msgpack.packb(request)) / 1000 for request in pair)
            figure = f"{name}, 20 creatures, 40 rooms and 5,000 walls, against no walls"
            yield Row(f"Request, {figure}", f"{ours:.1f} kB", f"{bare:.1f} kB")
            times = {frame(request): [] for request in pair}
            for message in taking_turns(tuple(times), TURNS):
                times[message] += await server.round_trips(message, scale(300))
            yield ratio_row(f"Round trip, {figure}", *(median(each) * 1000 for each in times.values()), "ms")
    yield Row(
        "A door's survey, until a shot is judged by it, in Chromium, on that map", f"{median(doors):.2f} s"
    )


async def rooms(scale):
    from bench.rooms import LARGE, TENFOLD, USUAL, searches

    [(walls, (first, *others))] = await searches([LARGE], 1 + scale(TURNS))
    figure = f"Find zones, {walls:,} walls"
    yield Row(figure, f"{median(others):.2f} s")
    yield Row(f"{figure}, starting the worker", f"{first:.2f} s")

    [(walls, (_, *others))] = await searches([USUAL], 1 + scale(TURNS), landmarks=10)
    yield Row(f"Redraw after a click, {walls:,} walls and 20 landmarks", f"{1000 * median(others):.0f} ms")

    (few, (_, *quick)), (many, (_, *slow)) = await searches(TENFOLD, 1 + scale(3))
    times = [f"{median(each):.2f} s" for each in (slow, quick)]
    yield Row(f"Find zones, {many:,} walls, against {few:,}", *times, f"{median(slow) / median(quick):.1f}x")


# In the order of docs/reference/speed.md.
async def page(scale):
    from bench.tables import long_fight

    for steps in (10, 10_000):
        times, cpu = await long_fight(steps, scale(40) + 4)
        for name, seconds in times.items():
            yield Row(f"{name}, on the page at step {steps:,}", spread(seconds))
        yield Row(f"The service's CPU for a click, at step {steps:,}", f"{cpu * 1000:.3g} ms")


async def tables(_scale):
    from bench.tables import many_tables

    yield Row("Memory with 100 tables of six browsers", f"{await many_tables(100) / 2**20:.0f} MiB")


FIGURES = {
    figure.__name__: figure
    for figure in (
        latency,
        large,
        growth,
        throughput,
        neighbour,
        start,
        memory,
        size,
        adviser,
        drop,
        page,
        tables,
        walls,
        rooms,
    )
}
