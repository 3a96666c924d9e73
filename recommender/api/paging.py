"""Pages that neither overlap nor skip: a cursor holds what was served, and a page is the best of the rest.

An offset would not do, as the order changes whenever the learner acts. The server keeps nothing.
"""

import struct
import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from django.core import signing
from django.utils.translation import gettext as _

from recommender import limits
from recommender.api.errors import Refusal
from recommender.engine.results import Recommendation
from recommender.services.recommend import Listing


class Page(NamedTuple):
    listing: Listing  # it ends with the page's courses
    start: int
    served: tuple[int, ...]  # marks of the courses on earlier pages

    @property
    def items(self) -> list[Recommendation]:
        return self.listing.items[self.start :]


def page(fetch: Callable[[int], Listing], k: int, cursor: str | None, subject: object) -> Page:
    """`fetch` gives a list of a length. A cursor holds only for the `subject` that it was made for."""
    if cursor is None:
        return Page(fetch(k), 0, ())
    served = _read(cursor, subject)
    listing, marks = fetch(len(served) + k), set(served)
    unseen = [item for item in listing.items if _mark(item) not in marks][:k]
    earlier = listing.items[: len(served)]  # they keep the positions in a receipt counting on
    return Page(replace(listing, items=earlier + unseen), len(earlier), served)


def next_cursor(page: Page, k: int, subject: object) -> str | None:
    served = (*page.served, *map(_mark, page.items))
    if len(page.items) < k or len(served) >= limits.PAGED_COURSES:
        return None
    return _signer(subject).sign(signing.b64_encode(struct.pack(f">{len(served)}I", *served)).decode())


def _read(cursor: str, subject: object) -> tuple[int, ...]:
    try:
        packed = signing.b64_decode(_signer(subject).unsign(cursor).encode())
    except signing.BadSignature:
        message = _("This cursor is not for this learner, list and filters. Start from the first page.")
        raise Refusal(404, "unknown_cursor", message) from None
    return struct.unpack(f">{len(packed) // 4}I", packed)


def _mark(item: Recommendation) -> int:
    """The same for all runs of a course. Four bytes, so that the deepest cursor fits in a request line."""
    return zlib.crc32((item.course.group or item.course.key).encode())


def _signer(subject: object) -> signing.Signer:
    return signing.Signer(salt=f"recommender.cursor {subject!r}", sep="~")
