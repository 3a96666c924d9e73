import pytest

from tests.support.world import World, courses, trained


@pytest.fixture(scope="package")
def arrays():
    """Three hundred courses, which is more than are scored whole, and no events."""
    return trained(courses())


@pytest.fixture(scope="package")
def world(arrays):
    return World(arrays)
