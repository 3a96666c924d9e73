import pytest

from lms_site.postgres import Server, running
from tests.faults.deployment import Deployment
from tests.faults.school import open_school
from tests.faults.servers import Redis


@pytest.fixture
def redis(tmp_path):
    server = Redis(tmp_path)
    yield server
    server.down()


@pytest.fixture
def site(transactional_db, tmp_path, redis):
    """The sample school with a Redis broker. The test starts the processes that it needs."""
    open_school()
    with Deployment(tmp_path) as deployment:
        deployment.shared["CELERY_BROKER_URL"] = redis.url
        yield deployment


@pytest.fixture
def other_server(tmp_path):
    """An empty PostgreSQL, which a test may stop."""
    with running(Server(tmp_path / "postgres", durable=False)) as server:
        yield server
