"""All learners' events, as training takes them."""

import numpy as np

from recommender.engine.arrays import Array, key_hash
from recommender.models.database import connection

PAGE = 20_000


def all_histories() -> tuple[bytes, Array, Array]:
    """The profiles joined, with each one's size and a hash of its key. Those who opted out are left out."""
    pages, sizes, hashes, after = [], [], [], ""
    while True:
        with connection().cursor() as cursor:
            cursor.execute(
                """SELECT learner, history || unseen FROM recommender_profile
                WHERE learner > %s AND personalised ORDER BY learner LIMIT %s""",
                [after, PAGE],
            )
            rows = cursor.fetchall()
        pages.append(b"".join(events for _, events in rows))
        sizes += [len(events) for _, events in rows]
        hashes += [key_hash(learner) for learner, _ in rows]
        if len(rows) < PAGE:
            return b"".join(pages), np.array(sizes, np.int64), np.array(hashes, np.int64)
        after = rows[-1][0]
