"""The token by which another site names its learner: a JWT, signed with EMBED_SECRET."""

import time

import jwt

from recommender import limits
from recommender.conf import config
from recommender.sources.cleaning import InvalidValue, clean_key

CLOCK_SKEW = 60


class BadToken(ValueError):
    """The message is for whoever signs the tokens."""


def learner_in(token: str) -> str | None:
    """None for a visitor's token, which has no `sub`."""
    if not (secret := config().EMBED_SECRET):
        raise BadToken("The recommender has no EMBED_SECRET.")
    try:
        claims = jwt.decode(token, secret, ["HS256"], {"require": ["exp"]}, leeway=CLOCK_SKEW)
        learner = clean_key(claims["sub"]) if "sub" in claims else None
    except (jwt.PyJWTError, InvalidValue) as error:
        raise BadToken(f"The token was refused: {error}") from None
    if int(claims["exp"]) > time.time() + limits.EMBED_TOKEN_SECONDS + CLOCK_SKEW:
        raise BadToken(f"The token must expire within {limits.EMBED_TOKEN_SECONDS} seconds.")
    return learner
