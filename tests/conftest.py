import shutil

import pytest
from django.conf import settings

from lms_site.postgres import Server, running

pytest_plugins = ["tests.support.browser", "tests.support.worker"]


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Runs before the test database is made, so tests that need none start no server."""
    if settings.EMBEDDED_DATABASE_DIR is None:
        yield
        return
    with running(Server(settings.EMBEDDED_DATABASE_DIR, durable=False)):
        yield


@pytest.fixture(scope="session", autouse=True)
def _remove_data_dir():
    yield
    shutil.rmtree(settings.DATA_DIR, ignore_errors=True)
