"""Compares the service with a bare python-socketio echo, and prints docs/reference/speed.md's table."""

import argparse
import asyncio
import cProfile
import os
import platform
import pstats
import sys
from pathlib import Path

import msgpack

sys.path.insert(0, str(Path(__file__).parents[1]))

from bench.figures import FIGURES, requests
from mischia.server.events import answer


async def measure(names, quick):
    def scale(count):
        return max(2, count // 20) if quick else count

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()} on {machine}.\n")
    print("| Figure | Mischia | Baseline | Result |\n|---|---|---|---|")
    for name in sorted(names, key=list(FIGURES).index):
        async for cells in FIGURES[name](scale):
            print("|", " | ".join(cells), "|", flush=True)


def profile(size):
    packed = [msgpack.packb(request) for request in requests(size).values()]
    with cProfile.Profile() as profiler:
        for request in packed * (20_000 // size):
            answer("resolve", request)
    pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(25)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=FIGURES, default=list(FIGURES), help="just these figures"
    )
    parser.add_argument(
        "--quick", action="store_true", help="a twentieth of the samples, to see that it runs"
    )
    parser.add_argument("--profile", type=int, metavar="CREATURES", help="profile a move and a spell instead")
    args = parser.parse_args()
    if args.profile:
        profile(args.profile)
    else:
        asyncio.run(measure(args.only, args.quick))
