"""Fixtures that every kind of test may use, and the tests that need more than a checkout."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, database=None, deadline=None)
settings.load_profile("quick")

NEEDS = {
    "srd": (os.environ.get("MISCHIA_SRD"), "MISCHIA_SRD is not set"),
    "own_scenarios": (os.environ.get("MISCHIA_SCENARIOS"), "MISCHIA_SCENARIOS is not set"),
    "proxy": (shutil.which("nginx"), "nginx is not on PATH"),
}
MISSING = {marker: why for marker, (found, why) in NEEDS.items() if not found}


@pytest.fixture(scope="session")
def srd():
    return Path(os.environ["MISCHIA_SRD"])


def pytest_collection_modifyitems(config, items):
    unmet = [item for item in items if any(map(item.get_closest_marker, MISSING))]
    config.hook.pytest_deselected(items=unmet)
    items[:] = [item for item in items if item not in unmet]


def pytest_terminal_summary(terminalreporter):
    for marker, why in MISSING.items():
        terminalreporter.write_line(f"Not run: the tests marked `{marker}`, because {why}.")
