from dataclasses import replace

import numpy as np
import pytest

from recommender.engine.catalog import Catalog
from recommender.engine.indexing import Entry, fit_space, index
from recommender.engine.topics import Clusters
from recommender.records import CourseRecord
from tests.support.catalog import SUBJECTS, sample_courses


def topics_of(courses, vectors=None):
    entries = [Entry.of(course, vectors and vectors[at]) for at, course in enumerate(courses)]
    catalog = Catalog(index(entries, fit_space(entries)))
    return Clusters(catalog).topics(np.arange(catalog.size))


@pytest.mark.parametrize("changes", [{}, {"tags": ()}], ids=["by tags", "by words"])
def test_terms_find_and_name_the_subjects(changes):
    topics = topics_of([replace(course, **changes) for course in sample_courses()])
    found = {topic.name.lower(): topic.courses for topic in topics}
    for subject in SUBJECTS:
        assert [key.partition("-")[0] for key in found[subject][:6]] == [subject] * 6


def test_vectors_decide_where_there_are_some_and_the_result_repeats():
    random = np.random.default_rng(1)
    courses = [CourseRecord(f"{at % 3}-{at}", "Same words", tags=("Any", f"T{at % 3}")) for at in range(90)]
    vectors = [(np.eye(16)[at % 3] + random.normal(0, 0.05, 16)).astype(np.float32) for at in range(90)]
    topics = topics_of(courses, vectors)
    assert {topic.name[:2]: {key[0] for key in topic.courses} for topic in topics} == {
        f"T{number}": {str(number)} for number in range(3)
    }
    assert topics == topics_of(courses, vectors)


def test_text_with_no_spaces_is_named():
    titles = ["物理实验", "大学物理", "量子物理", "物理之美"] * 5
    topics = topics_of([CourseRecord(str(at), title) for at, title in enumerate(titles)])
    assert topics and all(topic.name[:2] in "".join(titles) for topic in topics)


@pytest.mark.parametrize("courses", [[], [CourseRecord("a", "a"), CourseRecord("b", "b")]])
def test_no_text_makes_no_topics(courses):
    assert topics_of(courses) == []
