from collections.abc import Collection

import orjson
from django.utils.crypto import salted_hmac

from recommender.engine.arrays import key_hash
from recommender.models import impression_log
from recommender.services.guard import guarded
from recommender.services.tracking.receipts import read
from recommender.services.viewer import Viewer


def record_impressions(
    viewer: Viewer,
    receipt: str,
    shown: Collection[str] = (),
    clicked: Collection[str] = (),
    visitor: str = "",
) -> int:
    """Store all of them or none, and return how many were news. Raises BadReceipt and Unavailable.

    A click also counts as shown. A course counts once a day for each viewer and surface. `visitor` tells one
    visitor from another, as their address does; only a digest that changes daily is kept.
    """
    served = read(viewer, receipt)
    who = repr((served.day, served.surface.value, viewer.key or ("visitor", visitor)))
    secret = salted_hmac("recommender.impression", who, algorithm="sha256").hexdigest()
    cards = [
        (course, *served.card(course), course in clicked, key_hash(f"{secret} {course}"))
        for course in {*shown, *clicked}
    ]
    if not cards:
        return 0
    with guarded(writing=True):
        return impression_log.store(
            cards=orjson.dumps(cards).decode(),
            listing=key_hash(secret + receipt),
            learner=viewer.key or "",
            day=served.day,
            surface=served.surface.value,
            experiment=served.experiment,
            arm=served.arm,
        )
