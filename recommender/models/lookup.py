"""The one query of a request: how far the database has moved on, and the learner's profile."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from recommender.engine.request import Learner
from recommender.models.database import connection

PROFILE = """history || unseen, CASE WHEN NOT personalised OR left_out <> '[]' OR topics <> '{}' OR goal <> ''
    THEN json_build_array(personalised, left_out, topics, goal, goal_courses)::text END"""
# A restore makes the table anew, and a failover is another server's start. Either can take changes back.
EPOCH = "epoch + state.tableoid::bigint + date_part('epoch', pg_postmaster_start_time())::bigint"
LOOK_UP = f"""
    SELECT {EPOCH}, revision, snapshot_id, CASE WHEN revision <> %s THEN steering::text END, {PROFILE}
    FROM (SELECT) AS one
    LEFT JOIN recommender_state AS state ON id = 1
    LEFT JOIN recommender_profile ON learner = %s
"""


class Version(NamedTuple):
    epoch: int
    revision: int
    snapshot: int | None
    steering: dict[str, Any]  # empty, unless the revision is another than the one known


def look_up(key: str | None, known_revision: int) -> tuple[Version, Learner]:
    with connection().cursor() as cursor:
        cursor.execute(LOOK_UP, [known_revision, key])
        epoch, revision, snapshot, steering, events, choices = cursor.fetchone()
    version = Version(epoch or 0, revision or 0, snapshot, orjson.loads(steering) if steering else {})
    return version, _learner(key or "", events, choices)


def learners(keys: Sequence[str]) -> list[Learner]:
    with connection().cursor() as cursor:
        cursor.execute(
            f"SELECT learner, {PROFILE} FROM recommender_profile WHERE learner = ANY(%s)", [list(keys)]
        )
        found = {row[0]: _learner(*row) for row in cursor.fetchall()}
    return [found.get(key) or Learner(key) for key in keys]


def count_without_profile(keys: Sequence[str]) -> int:
    with connection().cursor() as cursor:
        cursor.execute("SELECT count(*) FROM recommender_profile WHERE learner = ANY(%s)", [list(keys)])
        return len(keys) - cursor.fetchone()[0]


def _learner(key: str, events: bytes | None, choices: str | None) -> Learner:
    return Learner(key, events or b"", *(orjson.loads(choices) if choices else ()))
