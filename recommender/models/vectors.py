"""The queries on course vectors. Each one keeps to a single encoder."""

from collections.abc import Sequence

import numpy as np
from django.db.models import Exists, OuterRef, QuerySet
from pgvector.django import MaxInnerProduct

from recommender.conf import config
from recommender.models.courses import Course, Embedding
from recommender.models.database import connection
from recommender.models.state import State


def serving_model() -> str:
    """The encoder whose vectors rank courses: the snapshot's, or else the configured one."""
    return State.objects.values_list("snapshot__model", flat=True).first() or config().MODEL


def waiting_courses(model: str) -> QuerySet[Course]:
    current = Embedding.objects.filter(course=OuterRef("pk"), model=model, text_hash=OuterRef("text_hash"))
    return Course.objects.filter(~Exists(current), active=True) if model else Course.objects.none()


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


def cosines(model: str, vector: np.ndarray) -> dict[str, float]:
    """Between a unit vector and each active course, by key, best first."""
    courses = _searchable(model).annotate(cosine=-MaxInnerProduct("vector", vector))
    return dict(courses.order_by("-cosine", "course_id").values_list("course__key", "cosine"))


def _searchable(model: str) -> QuerySet[Embedding]:
    return Embedding.objects.filter(model=model, vector__isnull=False, course__active=True)
