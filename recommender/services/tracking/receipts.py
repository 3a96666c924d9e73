"""A receipt proves that a list was served to a viewer. Making one writes nothing."""

import struct
import time
from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from django.core import signing
from django.utils.translation import gettext as _

from recommender.conf import config
from recommender.engine.arrays import DAY, key_hash
from recommender.engine.results import Why
from recommender.services.recommend import Listing
from recommender.services.viewer import Viewer

VALID_DAYS = 7  # after the day of issue, so that an offline phone can still report
KINDS = tuple(Why)
CARD = struct.Struct(">qB")  # a key's hash, as keys can be long, and a place in KINDS
LAYOUT = f"recommender.receipt {key_hash(' '.join(KINDS))}"  # another release's receipt is not misread


class Surface(StrEnum):
    """Which list it was. For a course's page, `Surface(relation)`."""

    FOR_YOU = "for_you"
    SIMILAR = "similar"
    NEXT = "next"
    BUNDLE = "bundle"


class BadReceipt(ValueError):
    """Forged, another viewer's, expired, or silent on the course. The message is fit to show."""


class Receipt(NamedTuple):
    day: date
    surface: Surface
    experiment: int | None
    arm: str
    cards: dict[int, tuple[int, Why]]  # by the key's hash

    def card(self, course: str) -> tuple[int, Why]:
        """Its position, from 1, and its kind of reason."""
        try:
            return self.cards[key_hash(course)]
        except KeyError, UnicodeError:
            raise BadReceipt(_("That course was not in the list.")) from None


def receipt_for(
    viewer: Viewer,
    listing: Listing,
    surface: Surface = Surface.FOR_YOU,
    start: int = 0,
    stop: int | None = None,
) -> str:
    """URL-safe text for `listing.items[start:stop]`. It is the same all day, and holds no key."""
    return _signed(viewer.key, listing, surface, start, stop, _day_number())


def read(viewer: Viewer, receipt: str) -> Receipt:
    try:
        day, surface, experiment, arm, start, packed = _signer(viewer.key).unsign(receipt).split(".")
    except signing.BadSignature, UnicodeError:
        raise BadReceipt(_("That receipt is not for a list that was served to you.")) from None
    if _day_number() - int(day) > min(VALID_DAYS, config().IMPRESSION_DAYS):  # or a repeat would count
        raise BadReceipt(_("That receipt has expired."))
    cards = enumerate(CARD.iter_unpack(signing.b64_decode(packed.encode())), int(start) + 1)
    return Receipt(
        _date(int(day)),
        Surface(surface),
        int(experiment) or None,
        arm,
        {course: (position, KINDS[kind]) for position, (course, kind) in cards},
    )


def today() -> date:
    """Days are counted in UTC."""
    return _date(_day_number())


@lru_cache(maxsize=256)
def _signed(
    learner: str | None, listing: Listing, surface: Surface, start: int, stop: int | None, day: int
) -> str:
    packed = b"".join(
        CARD.pack(key_hash(item.course.key), KINDS.index(item.reason.kind))
        for item in listing.items[start:stop]
    )
    cards = signing.b64_encode(packed).decode()
    return _signer(learner).sign(f"{day}.{surface}.{listing.experiment or 0}.{listing.arm}.{start}.{cards}")


def _signer(learner: str | None) -> signing.Signer:
    return signing.Signer(salt=f"{LAYOUT} {learner!r}", sep="~")


def _day_number() -> int:
    return int(time.time() // DAY)


def _date(number: int) -> date:
    return date(1970, 1, 1) + timedelta(number)
