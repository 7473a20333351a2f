"""Fixtures for the tests that run in Chromium."""

from contextlib import ExitStack

import pytest

from standin import World
from support import chromium


@pytest.fixture(scope="module")
def browser():
    """One for each test file: Playwright's event loop must be gone before an async test starts."""
    with chromium.launch() as launched:
        yield launched


@pytest.fixture
def make_world(browser):
    """Makes stand-in worlds. The test fails if a page throws, inside a hook or outside."""
    with ExitStack() as worlds:
        yield lambda *modules, **options: worlds.enter_context(World(browser, *modules, **options))
