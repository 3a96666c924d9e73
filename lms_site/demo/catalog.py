"""Fills the site's course tables, in bulk."""

from collections.abc import Sequence

from django.db import transaction

from lms_site.demo.bulk import in_batches
from lms_site.models import Course, Lesson, Tag
from recommender.records import CourseRecord

COPIED = ["title", "description", "level", "language", "duration", "price", "group"]


@transaction.atomic
def store_courses(records: Sequence[CourseRecord], *, is_sample: bool = False) -> None:
    """Add the courses, or replace those that have the same keys."""
    for batch in in_batches(records, "Storing courses"):
        courses = Course.objects.bulk_create(
            [as_course(record, is_sample) for record in batch],
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=[*COPIED, "published_on", "is_published", "is_sample"],
        )
        replace_parts(dict(zip(courses, batch, strict=True)))
    link_prerequisites(records)


def as_course(record: CourseRecord, is_sample: bool) -> Course:
    return Course(
        key=record.key,
        published_on=record.published,
        is_published=record.active,
        is_sample=is_sample,
        **{field: getattr(record, field) for field in COPIED},
    )


def replace_parts(courses: dict[Course, CourseRecord]) -> None:
    for table in (Lesson, Course.tags.through):
        table.objects.filter(course__in=list(courses)).delete()
    Course.prerequisites.through.objects.filter(from_course__in=list(courses)).delete()
    Lesson.objects.bulk_create(
        Lesson(course=course, title=line)
        for course, record in courses.items()
        for line in record.curriculum.splitlines()
        if line.strip()
    )
    names = dict.fromkeys(name for record in courses.values() for name in record.tags)
    Tag.objects.bulk_create([Tag(name=name) for name in names], ignore_conflicts=True)
    tags = Tag.objects.in_bulk(names, field_name="name")
    Course.tags.through.objects.bulk_create(
        Course.tags.through(course=course, tag=tags[name])
        for course, record in courses.items()
        for name in record.tags
    )


def link_prerequisites(records: Sequence[CourseRecord]) -> None:
    ids, link = course_ids(), Course.prerequisites.through
    link.objects.bulk_create(
        link(from_course_id=ids[record.key], to_course_id=ids[earlier])
        for record in records
        for earlier in set(record.prerequisites)
        if earlier in ids
    )


def course_ids() -> dict[str, int]:
    return dict(Course.objects.values_list("key", "pk"))
