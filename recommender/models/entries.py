"""Courses with their vectors, as the engine takes them."""

from collections.abc import Iterator

import numpy as np
from django.db.models import BinaryField, Func, OuterRef, Subquery

from recommender.engine.indexing import Entry
from recommender.models.courses import Course, Embedding
from recommender.records import Source

PAGE = 2_000


def changed_courses(model: str, revision: int, after: int = 0, limit: int = PAGE) -> list[Course]:
    """One page of those changed since the revision, in the order that they were added."""
    vectors = Embedding.objects.filter(course=OuterRef("pk"), model=model)
    sent = Subquery(vectors.values(sent=Func("vector", function="vector_send", output_field=BinaryField())))
    courses = Course.objects.filter(revision__gt=revision, pk__gt=after).annotate(sent_vector=sent)
    return list(courses.order_by("pk")[:limit])


def entry_of(course: Course) -> Entry:
    sent = course.sent_vector  # type: ignore[attr-defined]
    vector = np.frombuffer(sent, ">f4")[1:].astype(np.float32) if sent else None  # the width comes first
    return Entry.of(course.record(), vector, hosted=course.source == Source.HOST)


def entries_since(model: str, revision: int) -> Iterator[tuple[int, Entry]]:
    after = 0
    while page := changed_courses(model, revision, after):
        yield from ((course.pk, entry_of(course)) for course in page)
        if len(page) < PAGE:
            return
        after = page[-1].pk
