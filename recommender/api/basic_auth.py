"""Basic authentication that does not pay for a password hash on every request."""

import time
from typing import Any

from django.contrib.auth import get_user_model
from django.utils.crypto import salted_hmac
from rest_framework.authentication import BasicAuthentication
from rest_framework.exceptions import AuthenticationFailed

REMEMBER_SECONDS = 300  # bounds how long a password that was changed elsewhere, as in LDAP, still works
REMEMBERED = 100

# A keyed digest of credentials that were right -> the user's pk and password hash then, and the expiry.
_verified: dict[bytes, tuple[Any, str, float]] = {}


class RememberingBasicAuthentication(BasicAuthentication):
    """The user is still read each time, so a new password or a deactivation takes effect at once."""

    def authenticate_credentials(self, userid: str, password: str, request: Any = None) -> tuple[Any, None]:
        if "\0" in userid:  # PostgreSQL could not even look for it
            raise AuthenticationFailed
        proof = salted_hmac(__name__, f"{userid}:{password}", algorithm="sha256").digest()
        pk, password_hash, expiry = _verified.get(proof, (None, "", 0.0))
        if time.monotonic() < expiry:
            user = get_user_model()._default_manager.filter(pk=pk).first()
            if user and user.is_active and user.password == password_hash:
                return user, None
        user, _ = super().authenticate_credentials(userid, password, request)
        if len(_verified) >= REMEMBERED:
            _verified.clear()
        _verified[proof] = user.pk, user.password, time.monotonic() + REMEMBER_SECONDS
        return user, None
