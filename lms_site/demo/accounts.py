"""The accounts that the demo prints. Their passwords are generated, and kept in the data folder."""

from typing import NamedTuple

from django.conf import settings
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
    user = User.objects.filter(username=username).first()
    if user is None:
        create = User.objects.create_superuser if username == ADMIN else User.objects.create_user
        user = create(username, password=password)
    elif not user.check_password(password):
        return Login(username, None, None)
    return Login(username, password, Token.objects.get_or_create(user=user)[0].key)
