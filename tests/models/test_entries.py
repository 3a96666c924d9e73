import numpy as np

from recommender.models import Course, Embedding
from recommender.models.entries import entries_since


def test_vectors_come_back_exactly_and_by_model(db):
    matrix = np.random.default_rng(0).normal(size=(4, 3)).astype(np.float32)
    courses = Course.objects.bulk_create(Course(key=str(number)) for number in range(5))
    for course, vector in zip(courses, [*matrix, None], strict=True):
        Embedding.objects.create(course=course, model="narrow", vector=vector)
        Embedding.objects.create(course=course, model="wide", vector=np.ones(7))
    *vectors, missing = (entry.vector for _, entry in entries_since("narrow", -1))
    assert np.array_equal(vectors, matrix) and missing is None
