import pytest

from recommender.conf import cache_dir, config
from recommender.encoders.loading import load


@pytest.fixture(scope="session")
def encoder():
    return load(config().MODEL, cache_dir())
