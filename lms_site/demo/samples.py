"""The sample data: a made-up catalog and its simulated learners."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from lms_site.demo.accounts import LEARNER
from lms_site.demo.journeys import simulate
from lms_site.models import Course, Tag
from recommender.records import CourseRecord, EventRecord, Kind
from recommender.sources.files import read_courses

CATALOG = Path(__file__).with_name("sample_courses.csv")
SIMULATED_LEARNERS = [f"sample-learner-{number:03}" for number in range(1, 601)]
# The account that the demo prints has two interests: course, days since enrolling, days since completing.
LEARNER_HISTORY = [
    ("sample-docker-for-beginners", 80, 66),
    ("sample-python-fundamentals-part-1", 60, 48),
    ("sample-docker-in-practice", 45, 33),
    ("sample-data-analysis-with-pandas", 6, None),
]


def sample_courses(now: datetime) -> list[CourseRecord]:
    """The dates move with the calendar, so that some courses are always new."""
    records = read_courses(CATALOG)
    shift = now.date() - timedelta(days=3) - max(record.published for record in records if record.published)
    return [replace(record, published=record.published and record.published + shift) for record in records]


def sample_events(courses: Sequence[CourseRecord], now: datetime) -> Iterator[EventRecord]:
    yield from simulate(courses, SIMULATED_LEARNERS, now)
    for course, enrolled, completed in LEARNER_HISTORY:
        yield EventRecord(LEARNER, course, Kind.ENROLLED, now - timedelta(days=enrolled))
        if completed:
            yield EventRecord(LEARNER, course, Kind.COMPLETED, now - timedelta(days=completed))


@transaction.atomic
def remove_samples() -> None:
    User.objects.filter(username__in=SIMULATED_LEARNERS, last_login=None).delete()
    tags = list(Tag.objects.filter(courses__is_sample=True).values_list("pk", flat=True))
    Course.objects.filter(is_sample=True).delete()
    Tag.objects.filter(pk__in=tags, courses=None).delete()
