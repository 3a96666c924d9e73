"""The token by which another site names its learner: a JWT, signed with EMBED_SECRET."""

import time

import jwt
from django.utils.http import urlsafe_base64_encode

from recommender import limits
from recommender.conf import config
from recommender.sources.cleaning import InvalidValue, clean_key

CLOCK_SKEW = 60
SHORTEST_SECRET = 32


class BadToken(ValueError):
    """The message is for whoever signs the tokens."""


def learner_in(token: str) -> str | None:
    """None for a visitor's token, which has no `sub`."""
    if len(secret := config().EMBED_SECRET or "") < SHORTEST_SECRET:
        raise BadToken(f"The recommender needs an EMBED_SECRET of {SHORTEST_SECRET} characters or more.")
    key = jwt.PyJWK({"kty": "oct", "k": urlsafe_base64_encode(secret.encode())}, "HS256")
    try:
        claims = jwt.decode(token, key, ["HS256"], {"require": ["exp"]}, leeway=CLOCK_SKEW)
        learner = clean_key(claims["sub"]) if "sub" in claims else None
    except (jwt.PyJWTError, InvalidValue) as error:
        raise BadToken(f"The token was refused: {error}") from None
    if int(claims["exp"]) > time.time() + limits.EMBED_TOKEN_SECONDS + CLOCK_SKEW:
        raise BadToken(f"The token must expire within {limits.EMBED_TOKEN_SECONDS} seconds.")
    return learner
