from contextlib import ExitStack

import pytest

from support.module import Fight, build
from support.service import Service


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("built"))


@pytest.fixture(scope="module")
def service():
    with Service() as service:
        yield service


@pytest.fixture
def make(browser, built, service):
    """Makes worlds with nothing drawn, and starts the service again if the last test stopped it."""
    if not service.running:
        service.start()
    with ExitStack() as worlds:
        yield lambda **switches: worlds.enter_context(Fight(browser, built, service, **switches))


@pytest.fixture
def world(make):
    return make()
