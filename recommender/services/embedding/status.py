from typing import NamedTuple

from django.db.models import F

from recommender.conf import config
from recommender.models import Course, Embedding
from recommender.models.vectors import serving_model, waiting_courses
from recommender.services.embedding.availability import model_error

FAILURES_SHOWN = 20


class EmbeddingStatus(NamedTuple):
    configured_model: str
    serving_model: str
    waiting: int  # active courses that the configured model has yet to embed
    failed: int = 0
    failures: tuple[tuple[Course, str], ...] = ()  # the first few, each with its error
    model_error: str = ""


def embedding_status() -> EmbeddingStatus:
    """It reads only the database, and loads no model."""
    model = config().MODEL
    failed = Embedding.objects.filter(model=model, course__active=True, text_hash=F("course__text_hash"))
    failed = failed.exclude(error="").select_related("course").order_by("course_id")
    return EmbeddingStatus(
        configured_model=model,
        serving_model=serving_model(),
        waiting=waiting_courses(model).count(),
        failed=failed.count(),
        failures=tuple((row.course, row.error) for row in failed[:FAILURES_SHOWN]),
        model_error=model_error(model),
    )
