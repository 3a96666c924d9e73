"""A small catalog with plain subjects, and short ways to fill the plugin's tables."""

from dataclasses import replace

from django.utils import timezone

from recommender.records import CourseRecord, EventRecord, Kind, Source
from recommender.services.courses import save_courses
from recommender.services.events import record_events

SUBJECTS = {
    "python": "Write Python programs with functions, modules and scripts.",
    "docker": "Build Docker images and run containers in production.",
    "baking": "Bake bread and pastry with flour, yeast and an oven.",
    "guitar": "Play guitar chords, scales and songs with good rhythm.",
    "finance": "Read accounts, plan budgets and value investments in finance.",
}
ANGLES = ("first steps", "projects", "workshop", "for teams", "in depth", "mistakes", "patterns", "mastery")


def sample_courses():
    """Forty courses, with keys from python-0 to finance-7."""
    return [
        CourseRecord(
            key=f"{subject}-{number}",
            title=f"{subject.title()} {angle}",
            description=description,
            tags=(subject.title(),),
            level=("beginner", "intermediate", "advanced")[number // 3],
            language="en",
            duration=number + 1.0,
            url=f"/sample/{subject}-{number}/",
        )
        for subject, description in SUBJECTS.items()
        for number, angle in enumerate(ANGLES)
    ]


def add_courses(*extra, **changes):
    save_courses([replace(course, **changes) for course in [*sample_courses(), *extra]], Source.FILE)


def did(learner, kind, *courses, time=None):
    events = [EventRecord(learner, course, Kind(kind), time or timezone.now()) for course in courses]
    return record_events(events, Source.API)
