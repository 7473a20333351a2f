"""Fixtures that every kind of test may use."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, database=None, deadline=None)
settings.load_profile("quick")

SRD = os.environ.get("MISCHIA_SRD")


@pytest.fixture(scope="session")
def srd():
    return Path(SRD)


def pytest_collection_modifyitems(config, items):
    if not SRD:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("srd")])
        items[:] = [item for item in items if not item.get_closest_marker("srd")]


def pytest_terminal_summary(terminalreporter):
    if not SRD:
        terminalreporter.write_line("MISCHIA_SRD is not set: the tests on real dnd5e documents did not run.")
