import pytest
from django.test.testcases import DatabaseOperationForbidden

from recommender.services.guard import Unavailable, guarded

pytestmark = pytest.mark.django_db


def test_a_hosts_test_that_forbids_the_database_finds_it_unavailable():
    with pytest.raises(Unavailable), guarded():
        raise DatabaseOperationForbidden
    with pytest.raises(AssertionError, match="a bug"), guarded():
        raise AssertionError("a bug")
