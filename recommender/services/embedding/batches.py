"""Embeds one batch of courses, in one transaction."""

from collections.abc import Sequence

from recommender.encoders.encoder import Encoder
from recommender.encoders.text import has_topic
from recommender.models import Course, Embedding, State
from recommender.models.database import atomic
from recommender.models.vectors import claim, serving_model, waiting_courses
from recommender.services.embedding.availability import usable_encoder
from recommender.services.embedding.switching import completed_model


def embed_batch(model: str, encoder: Encoder, course_ids: Sequence[int]) -> list[Embedding]:
    """Returns what it stored. It leaves out the courses that another worker has in hand, or has done."""
    with atomic():
        courses = list(waiting_courses(model).filter(pk__in=claim(model, course_ids)))
        rows = [Embedding(course=course, model=model, text_hash=course.text_hash) for course in courses]
        _fill([row for row in rows if has_topic(row.course.record())], encoder)
        if any(row.error for row in rows) and not usable_encoder(model):
            return []  # the courses are not to blame
        return _store(rows, model) if rows else []


def _fill(rows: list[Embedding], encoder: Encoder) -> None:
    if not rows:
        return
    try:
        vectors = encoder.encode_courses([row.course.record() for row in rows])
    except Exception as error:
        if len(rows) == 1:
            rows[0].error = repr(error)[:500]
        else:
            for row in rows:
                _fill([row], encoder)
    else:
        for row, vector in zip(rows, vectors, strict=True):
            row.vector = vector


def _store(rows: list[Embedding], model: str) -> list[Embedding]:
    revision = State.advance()  # every edit takes this lock too, so the hashes read next stay true
    courses = Course.objects.filter(pk__in=[row.course_id for row in rows])
    hashes = dict(courses.values_list("pk", "text_hash"))
    rows = [row for row in rows if hashes.get(row.course_id) == row.text_hash]
    Embedding.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["course", "model"],
        update_fields=["vector", "text_hash", "error"],
    )
    # A completed model may be in training now, and its snapshot must learn of what it missed.
    if model in (serving_model(), completed_model()):
        courses.filter(pk__in=[row.course_id for row in rows]).update(revision=revision)
    return rows
