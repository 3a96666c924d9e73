from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from lms_site.demo.journeys import simulate
from lms_site.demo.samples import CATALOG, SIMULATED_LEARNERS, sample_courses, sample_events
from recommender.records import Kind
from recommender.sources.files import Report, read_courses

NOW = datetime(2031, 5, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def courses():
    return {course.key: course for course in sample_courses(NOW)}


@pytest.fixture(scope="module")
def events(courses):
    return list(sample_events(list(courses.values()), NOW))


def test_the_catalog_is_whole(courses):
    report = Report()
    assert len(read_courses(CATALOG, report=report)) >= 150
    assert not report.counts
    for course in courses.values():
        assert course.key.startswith("sample-") and course.description and course.curriculum and course.level
        assert set(course.prerequisites) <= courses.keys()
    assert max(course.published for course in courses.values()) == NOW.date() - timedelta(days=3)


def test_journeys_are_possible(courses, events):
    done = set()
    for event in sorted(events, key=lambda event: event.time):
        course = courses[event.course]
        assert NOW - timedelta(days=365) <= event.time <= NOW
        if event.learner in SIMULATED_LEARNERS:
            assert course.published <= event.time.date()
        if event.kind is Kind.ENROLLED:
            assert all((event.learner, key, Kind.COMPLETED) in done for key in course.prerequisites)
        elif event.kind is not Kind.VIEWED:
            assert (event.learner, event.course, Kind.ENROLLED) in done
        done.add((event.learner, event.course, event.kind))


def test_most_learners_have_several_interests(courses, events):
    pairs = {(event.learner, courses[event.course].tags[0]) for event in events}
    subjects = Counter(learner for learner, _ in pairs)
    assert subjects.keys() >= set(SIMULATED_LEARNERS)
    assert sum(count > 1 for count in subjects.values()) > len(subjects) / 2


def test_the_simulation_repeats(courses):
    arguments = (list(courses.values()), ["a", "b", "c"], NOW)
    assert list(simulate(*arguments)) == list(simulate(*arguments)) != []
