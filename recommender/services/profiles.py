"""Folds new events into profiles, which keeps them small however much a learner does."""

from recommender.engine.history import compact
from recommender.models.database import atomic, connection

BATCH = 1_000


def rebuild_batch() -> int:
    """Returns how many profiles it rebuilt. Requests read unfolded events too, so no list changes."""
    with atomic(), connection().cursor() as cursor:
        cursor.execute(
            """SELECT learner, history || unseen FROM recommender_profile WHERE NOT unseen = ''
            ORDER BY learner LIMIT %s FOR UPDATE SKIP LOCKED""",
            [BATCH],
        )
        rows = cursor.fetchall()
        if rows:
            cursor.execute(
                """UPDATE recommender_profile AS profile SET history = new.history, unseen = ''
                FROM unnest(%s::text[], %s::bytea[]) AS new (learner, history)
                WHERE profile.learner = new.learner""",
                [[learner for learner, _ in rows], [compact(events) for _, events in rows]],
            )
    return len(rows)
