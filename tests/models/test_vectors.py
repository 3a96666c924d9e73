import numpy as np
import pytest

from recommender.models import Course, Embedding, vectors

pytestmark = pytest.mark.django_db


def test_vectors_come_back_exactly_and_by_model(monkeypatch):
    monkeypatch.setattr(vectors, "PAGE", 2)
    matrix = np.random.default_rng(0).normal(size=(4, 3)).astype(np.float32)
    courses = Course.objects.bulk_create(Course(key=str(number)) for number in range(5))
    for course, vector in zip(courses, [*matrix, None], strict=True):
        Embedding.objects.create(course=course, model="narrow", vector=vector)
        Embedding.objects.create(course=course, model="wide", vector=np.ones(7))
    ids, loaded = vectors.load_vectors("narrow")
    assert (ids.dtype, loaded.dtype) == (np.int64, np.float32)
    assert list(ids) == [course.pk for course in courses[:4]]
    assert np.array_equal(loaded, matrix)
    assert np.array_equal(vectors.load_vectors("narrow", ids[[3, 1]])[1], matrix[[1, 3]])
    assert vectors.load_vectors("narrow", [])[1].shape == vectors.load_vectors("other")[1].shape == (0, 0)
