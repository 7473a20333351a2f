import pytest


@pytest.fixture
def world(make):
    return make()
