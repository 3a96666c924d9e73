"""The accounts that the demo prints. Their passwords are generated, and kept in the data folder."""

from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token

from lms_site.stored_secrets import stored_secret

ADMIN, LEARNER = "admin", "learner"


class Login(NamedTuple):
    username: str
    password: str | None  # unknown once someone has changed it
    token: str | None


def ensure_login(username: str) -> Login:
    """An account that exists is left as it is: DATABASE_URL may name a site that is in use."""
    password = stored_secret(settings.DATA_DIR / f"{username}-password", 12)
    is_admin = username == ADMIN
    user, created = User.objects.get_or_create(
        username=username,
        defaults={
            "password": lambda: make_password(password),
            "is_staff": is_admin,
            "is_superuser": is_admin,
        },
    )
    if not created and not user.check_password(password):
        return Login(username, None, None)
    return Login(username, password, Token.objects.get_or_create(user=user)[0].key)
