from contextlib import ExitStack

import pytest

from support.module import Fight, build
from support.service import Service

HOUSE = {"Kitchen": (0, 0, 1000, 1500), "Hall": (1000, 0, 1000, 800), "Mud": (1000, 800, 1000, 700)}


@pytest.fixture(scope="session")
def modules(tmp_path_factory):
    return build(tmp_path_factory.mktemp("modules"))


@pytest.fixture(scope="session")
def shared_service():
    with Service() as service:
        yield service


@pytest.fixture
def service(shared_service):
    """A test may kill it."""
    return shared_service if shared_service.running else shared_service.start()


@pytest.fixture
def make_fight(browser, modules, service):
    """Makes a house of three rooms that all touch, the last of them difficult ground."""

    def make(zones=HOUSE, **switches):
        fight = fights.enter_context(Fight(browser, modules, service, **switches))
        fight.zones(zones, difficult=["Mud"])
        return fight

    with ExitStack() as fights:
        yield make


@pytest.fixture
def fight(make_fight):
    return make_fight()


@pytest.fixture(params=[13, 14], ids="foundry{}".format)
def either(make_fight, request):
    """The same in each version of Foundry."""
    return make_fight(foundry=request.param)
