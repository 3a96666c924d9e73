"""The one way in for courses."""

from collections.abc import Iterable
from itertools import batched
from typing import NamedTuple

from recommender.models import Course, State
from recommender.models.courses import RECORD_FIELDS
from recommender.models.database import atomic
from recommender.records import CourseRecord, Source
from recommender.services.dispatch import send_on_commit

BATCH = 500
REWRITTEN = [
    *(name for name in RECORD_FIELDS if name != "key"),
    "source",
    "was_active",
    "text_hash",
    "revision",
]


class Saved(NamedTuple):
    created: int = 0
    updated: int = 0
    unchanged: int = 0


def save_courses(records: Iterable[CourseRecord], source: Source) -> Saved:
    """Store all of the courses or none. The host's own are left alone by every other source."""
    created = updated = unchanged = 0
    with atomic():
        for some in batched(records, BATCH, strict=False):
            batch = {record.key: record for record in some}
            stored = {course.key: course for course in Course.objects.filter(key__in=batch)}
            changed = [record for key, record in batch.items() if _differs(stored.get(key), record, source)]
            if changed:
                _write(changed, source, {key for key, course in stored.items() if course.was_active})
            known = sum(record.key in stored for record in changed)
            created += len(changed) - known
            updated += known
            unchanged += len(batch) - len(changed)
        if created or updated:
            send_on_commit("recommender.embed")
    return Saved(created, updated, unchanged)


def retire_courses(keys: Iterable[str], source: Source) -> int:
    """Stop showing courses. Only the host retires its own, and it retires no others."""
    courses = Course.objects.filter(key__in=list(keys), active=True)
    courses = courses.filter(source=source) if source is Source.HOST else courses.exclude(source=Source.HOST)
    with atomic():
        return courses.update(active=False, revision=State.advance()) if courses.exists() else 0


def hosted_keys(keys: Iterable[str]) -> list[str]:
    return list(Course.objects.filter(key__in=list(keys), source=Source.HOST).values_list("key", flat=True))


def _differs(stored: Course | None, record: CourseRecord, source: Source) -> bool:
    if stored is None:
        return True
    if (stored.source == Source.HOST) != (source is Source.HOST):
        # Taking a course from the host would free it from the host's visibility rules.
        return source is Source.HOST
    return stored.record() != record


def _write(records: list[CourseRecord], source: Source, once_active: set[str]) -> None:
    revision = State.advance()
    courses = [
        Course(
            **{name: getattr(record, name) for name in RECORD_FIELDS},
            source=source.value,
            was_active=record.active or record.key in once_active,
            text_hash=record.text_hash(),
            revision=revision,
        )
        for record in records
    ]
    Course.objects.bulk_create(courses, update_conflicts=True, unique_fields=["key"], update_fields=REWRITTEN)
