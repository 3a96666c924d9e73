"""Copies the host's courses."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import Any

from django.db import Error

from recommender.models import Course
from recommender.records import CourseRecord, Source
from recommender.services.courses import retire_courses, save_courses
from recommender.services.renaming import rename_course
from recommender.sources.host.catalog import Catalog
from recommender.sources.host.tally import MOST_ROUNDS, Tally


def copy_courses(catalog: Catalog, pks: Collection[Any], tally: Tally, created: Collection[str] = ()) -> None:
    """`created` holds the keys of courses that were just made, and so are new even with no date."""
    records = read(catalog, pks, tally)
    for _ in range(MOST_ROUNDS):
        saved = save_courses(dated(records, created), Source.HOST)
        tally.add("courses added", saved.created)
        tally.add("courses updated", saved.updated)
        if not (saved.created or saved.updated):
            return
        written, records = records, read(catalog, pks, tally)
        retire_missing(catalog, written.keys() - records.keys(), tally)
        if records == written:
            return


def read(catalog: Catalog, pks: Collection[Any], tally: Tally) -> dict[str, CourseRecord]:
    records = {}
    for row in catalog.with_relations().filter(pk__in=pks):
        name, notes = f"{catalog.model._meta.label} {row.pk}", list[str]()
        try:
            record = catalog.record(row, notes)
        except Error:
            raise
        except Exception as error:  # the host's own code runs here, and one course must not stop the rest
            tally.problem(f"{name}: {str(error) or type(error).__name__}")
        else:
            records[record.key] = record
        for note in notes:
            tally.note(f"{name}: {note}")
    return records


def dated(records: dict[str, CourseRecord], created: Collection[str]) -> list[CourseRecord]:
    """A course with no date of its own has the day on which it was first seen to go live, if it was."""
    undated = [key for key, record in records.items() if record.published is None]
    stored = Course.objects.filter(key__in=undated).values_list("key", "published", "was_active")
    known = {key: (published, active) for key, published, active in stored}
    records = records.copy()
    for key in undated:
        published, was_active = known.get(key, (None, True))
        if not published and records[key].active and (key in created or not was_active):
            published = date.today()
        records[key] = replace(records[key], published=published)
    return list(records.values())


def retire_missing(catalog: Catalog, keys: Collection[str], tally: Tally) -> None:
    if missing := set(keys) - catalog.existing(keys):
        tally.add("courses retired", retire_courses(missing, Source.HOST))


def follow_keys(catalog: Catalog, old_keys: dict[str, str]) -> None:
    """Move events to their course's new key. `old_keys` maps each to the course's primary key."""
    for old in old_keys.keys() - catalog.existing(old_keys):
        row = catalog.rows.filter(pk=old_keys[old]).first()
        if row and (new := catalog.key_of(row)):
            rename_course(old, new)
