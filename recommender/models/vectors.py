"""The queries on course vectors. Each one keeps to a single encoder."""

from collections.abc import Iterable, Sequence

import numpy as np
import psycopg
from django.db.models import Exists, OuterRef, QuerySet
from pgvector.django import MaxInnerProduct

from recommender.conf import config
from recommender.models.courses import Course, Embedding
from recommender.models.database import connection
from recommender.models.state import State

PAGE = 10_000


def serving_model() -> str:
    """The encoder whose vectors rank courses: the snapshot's, or else the configured one."""
    return State.objects.values_list("snapshot__model", flat=True).first() or config().MODEL


def waiting_courses(model: str) -> QuerySet[Course]:
    current = Embedding.objects.filter(course=OuterRef("pk"), model=model, text_hash=OuterRef("text_hash"))
    return Course.objects.filter(~Exists(current), active=True)


def has_vectors(model: str) -> bool:
    return _searchable(model).exists()


def claim(model: str, course_ids: Sequence[int]) -> list[int]:
    """Those that no other worker is embedding. They are ours until the transaction or the process ends."""
    with connection().cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '5min'")  # should we freeze
        cursor.execute(
            """SELECT id FROM unnest(%s::bigint[]) AS id
            WHERE pg_try_advisory_xact_lock(hashtextextended(%s, id))""",
            [list(course_ids), f"recommender {model}"],
        )
        return [course_id for (course_id,) in cursor.fetchall()]


def load_vectors(model: str, course_ids: Iterable[int] | None = None) -> tuple[np.ndarray, np.ndarray]:
    """The ids, ascending, of the courses that have a vector, and a row for each. With none, 0 by 0."""
    wanted = None if course_ids is None else [int(course_id) for course_id in course_ids]
    query = f"""
        SELECT course_id, vector_send(vector) FROM recommender_embedding
        WHERE model = %(model)s AND vector IS NOT NULL AND course_id > %(after)s
        {"" if wanted is None else "AND course_id = ANY(%(wanted)s::bigint[])"}
        ORDER BY course_id LIMIT {PAGE}
    """
    ids: list[int] = []
    pages = []
    while rows := _fetch_binary(query, model=model, wanted=wanted, after=ids[-1] if ids else 0):
        ids += [course_id for course_id, _ in rows]
        sent = np.frombuffer(b"".join(vector for _, vector in rows), ">f4").reshape(len(rows), -1)
        pages.append(sent[:, 1:].astype(np.float32))  # the first four bytes hold the width
        if len(rows) < PAGE:
            break
    return np.array(ids, np.int64), np.concatenate(pages) if pages else np.empty((0, 0), np.float32)


def _fetch_binary(query: str, /, **values: object) -> list[tuple[int, bytes]]:
    """Django's own cursors bind on the client, and so receive only text."""
    database = connection()
    database.ensure_connection()
    with database.wrap_database_errors, psycopg.Cursor(database.connection) as cursor:
        return cursor.execute(query, values, binary=True, prepare=False).fetchall()


def nearest_keys(model: str, vector: np.ndarray, count: int) -> list[str]:
    """The active courses closest to a unit vector, best first, by exact search."""
    nearest = _searchable(model).order_by(MaxInnerProduct("vector", vector), "course_id")
    return list(nearest.values_list("course__key", flat=True)[:count])


def _searchable(model: str) -> QuerySet[Embedding]:
    return Embedding.objects.filter(model=model, vector__isnull=False, course__active=True)
