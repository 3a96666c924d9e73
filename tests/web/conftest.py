import pytest

from tests.support.catalog import add_courses, did


@pytest.fixture(autouse=True)
def _pages_of_a_test_host(settings):
    settings.ROOT_URLCONF = "tests.web.host"
    settings.RECOMMENDER = settings.RECOMMENDER | {"DATABASE_TIMEOUT": 30}  # a busy machine is no outage


@pytest.fixture
def ada(db, client, django_user_model):
    """She has completed a Python course, and `client` has her session."""
    add_courses()
    did("ada", "completed", "python-0")
    user = django_user_model.objects.create_user("ada")
    client.force_login(user)
    return user
