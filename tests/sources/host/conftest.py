import pytest


@pytest.fixture
def declare(settings):
    """`declare("club.declarations.host")` makes that test host this site's, with its user model."""

    def use(name):
        users = {"academy": "academy.Account", "club": "club.Member"}
        settings.RECOMMENDER = settings.RECOMMENDER | {"HOST": None}
        settings.AUTH_USER_MODEL = users[name.partition(".")[0]]
        settings.RECOMMENDER = settings.RECOMMENDER | {"HOST": f"tests.hosts.{name}"}

    return use


@pytest.fixture(autouse=True)
def _no_swallowed_errors(caplog, request):
    """Receivers never raise, so a fault in one shows only in the log."""
    yield
    if "fail" not in request.node.name:
        assert [record.getMessage() for record in caplog.get_records("call") if record.exc_info] == []
