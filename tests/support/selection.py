"""A pytest plugin that decides which tests a run leaves out, and names them at its end."""

import math
import os
import shutil
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

BROWSER_TESTS = Path(__file__).parents[1] / "browser"
NEEDS = {
    "srd": (os.environ.get("MISCHIA_SRD"), "MISCHIA_SRD is not set"),
    "maps": (os.environ.get("MISCHIA_MAPS"), "MISCHIA_MAPS is not set"),
    "own_scenarios": (os.environ.get("MISCHIA_SCENARIOS"), "MISCHIA_SCENARIOS is not set"),
    "proxy": (shutil.which("nginx"), "nginx is not on PATH"),
}
QUICK_SHARE = 4
RUN = SimpleNamespace(quick=False)
LEFT_OUT = pytest.StashKey[dict[str, int]]()


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests, and every random case")


def pytest_configure(config):
    RUN.quick = config.args_source == config.ArgsSource.TESTPATHS and not config.getoption("all")


def cases(variable, count):
    """How many cases a random test tries: as many as the variable says, and fewer in the quick run."""
    return int(os.environ.get(variable) or (math.ceil(count / QUICK_SHARE) if RUN.quick else count))


def why_left_out(item):
    for marker, (found, why) in NEEDS.items():
        if not found and item.get_closest_marker(marker):
            return f"marked `{marker}`, because {why}"
    if RUN.quick and item.path.is_relative_to(BROWSER_TESTS) and not item.get_closest_marker("smoke"):
        return "more in tests/browser, which take minutes: add --all, or name a file"
    if RUN.quick and item.get_closest_marker("install"):
        return "in tests/install, which download packages: add --all, or name the folder"
    if RUN.quick and item.get_closest_marker("sweep"):
        return "marked `sweep`, which read a whole library: add --all, or name a file"
    return None


def pytest_collection_modifyitems(config, items):
    reasons = {item: why for item in items if (why := why_left_out(item))}
    config.hook.pytest_deselected(items=list(reasons))
    items[:] = [item for item in items if item not in reasons]
    config.stash[LEFT_OUT] = dict(Counter(reasons.values()))
    if hasattr(config, "workeroutput"):
        config.workeroutput["left_out"] = config.stash[LEFT_OUT]


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """In a parallel run only the workers collect tests, and each of them collects them all."""
    if left_out := getattr(node, "workeroutput", {}).get("left_out"):
        node.config.stash[LEFT_OUT] = left_out


def pytest_terminal_summary(terminalreporter, config):
    for why, count in config.stash.get(LEFT_OUT, {}).items():
        terminalreporter.write_line(f"Not run: {count} {why}.")
    if RUN.quick:
        terminalreporter.write_line(
            f"Random tests tried 1 in {QUICK_SHARE} of their cases: add --all for the rest."
        )
