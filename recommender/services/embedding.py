"""Gives each active course a vector of its present text."""

from collections.abc import Callable
from typing import NamedTuple

from recommender.conf import cache_dir, config
from recommender.encoders.loading import load
from recommender.encoders.text import has_topic
from recommender.models import Course, Embedding, State
from recommender.models.database import atomic
from recommender.models.vectors import serving_model, waiting_courses


class Embedded(NamedTuple):
    embedded: int = 0
    failed: int = 0
    waiting: int = 0
    model_error: str = ""  # why the encoder cannot be used; TF-IDF then serves alone


class EmbeddingStatus(NamedTuple):
    configured_model: str
    serving_model: str
    waiting: int
    failed: int = 0
    failures: tuple[tuple[Course, str], ...] = ()  # the first few, each with its error
    model_error: str = ""


def embed_pending(progress: Callable[[int, int], object] | None = None) -> Embedded:
    """`progress(done, total)` is called after each batch."""
    model, done = config().MODEL, 0
    waiting = waiting_courses(model)
    total = waiting.count()
    while courses := list(waiting.order_by("-revision")[:32]):
        try:
            vectors = load(model, cache_dir()).encode_courses([course.record() for course in courses])
        except Exception as error:
            return Embedded(done, 0, total - done, str(error))
        rows = [
            Embedding(
                course=c, model=model, text_hash=c.text_hash, vector=v if has_topic(c.record()) else None
            )
            for c, v in zip(courses, vectors, strict=True)
        ]
        with atomic():
            Course.objects.filter(pk__in=[c.pk for c in courses]).update(revision=State.advance())
            Embedding.objects.bulk_create(
                rows,
                update_conflicts=True,
                unique_fields=["course", "model"],
                update_fields=["vector", "text_hash"],
            )
        done += len(courses)
        if progress:
            progress(done, total)
    return Embedded(done)


def trainable_model() -> str:
    return serving_model() if waiting_courses(config().MODEL).exists() else config().MODEL


def embedding_status() -> EmbeddingStatus:
    return EmbeddingStatus(config().MODEL, serving_model(), waiting_courses(config().MODEL).count())
