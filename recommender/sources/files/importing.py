"""A file's courses or events, stored whole or not at all."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from recommender.conf import config
from recommender.models import Course
from recommender.models.database import atomic
from recommender.records import CourseRecord, EventRecord, Source
from recommender.services.courses import save_courses
from recommender.services.events import record_events
from recommender.sources.files.courses import read_courses
from recommender.sources.files.events import read_events
from recommender.sources.files.headers import Columns
from recommender.sources.files.report import Report
from recommender.sources.files.sheets import UTF8
from recommender.sources.files.table import FilePath

OUTCOMES = {
    "created": "new",
    "updated": "updated",
    "unchanged": "unchanged",
    "of_the_host": "left alone as the site's own",
    "stored": "new",
    "repeated": "known already",
}


@dataclass(frozen=True)
class Imported:
    contents: str  # "courses" or "events"
    counts: dict[str, int]  # by the keys of OUTCOMES, and "unknown_courses"
    report: Report
    dry_run: bool

    @property
    def summary(self) -> str:
        parts = [
            f"{count:,} {OUTCOMES[name]}" for name, count in self.counts.items() if count and name in OUTCOMES
        ]
        text = f"{self.contents.capitalize()}: {', '.join(parts) or 'none in the file'}."
        if unknown := self.counts.get("unknown_courses"):
            text += f" New events of unknown courses: {unknown:,}. They are kept until the course arrives."
        return f"Dry run, so nothing was stored. {text}" if self.dry_run else text


def store_courses(records: Iterable[CourseRecord]) -> dict[str, int]:
    courses = list(records)
    hosts = set(Course.objects.filter(source=Source.HOST).values_list("key", flat=True))
    others = [course for course in courses if course.key not in hosts]
    return save_courses(others, Source.FILE)._asdict() | {"of_the_host": len(courses) - len(others)}


def store_events(records: Iterable[EventRecord]) -> dict[str, int]:
    return record_events(records, Source.FILE)._asdict()


CONTENTS: dict[str, tuple[Callable[..., Iterable[Any]], Callable[[Iterable[Any]], dict[str, int]]]] = {
    "courses": (read_courses, store_courses),
    "events": (read_events, store_events),
}


def import_file(
    contents: str,
    path: FilePath,
    columns: Columns | None = None,
    encoding: str = UTF8,
    dates: str | None = None,
    dry_run: bool = False,
    progress: Callable[[Iterable[Any]], Iterable[Any]] = iter,
) -> Imported:
    """Import "courses" or "events". Raises BadFile. `progress` wraps the records, as tqdm does."""
    read, store = CONTENTS[contents]
    report = Report()
    records = read(path, columns, encoding, dates, report)
    with atomic():
        counts = store(progress(records))
        transaction.set_rollback(dry_run, using=config().DATABASE)
    return Imported(contents, counts, report, dry_run)
