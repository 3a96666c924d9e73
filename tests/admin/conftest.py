import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client

from tests.support.catalog import add_courses, did


@pytest.fixture(autouse=True)
def _catalog(db):
    add_courses()
    did("ana", "completed", "python-0")


@pytest.fixture
def staff():
    """`staff("view_tuning")` is the client of a staff member with just those permissions."""

    def staff(*permissions):
        user = User.objects.create(username=f"staff-{User.objects.count()}", is_staff=True)
        user.user_permissions.set(
            Permission.objects.filter(content_type__app_label="recommender", codename__in=permissions)
        )
        client = Client()
        client.force_login(user)
        return client

    return staff
