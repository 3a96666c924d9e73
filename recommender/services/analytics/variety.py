"""How varied the lists on screen were, and how much of the catalog they reached."""

from collections import defaultdict
from datetime import date, timedelta
from statistics import fmean

from django.db.models import Exists, OuterRef, QuerySet

from recommender.engine.arrays import Array
from recommender.engine.catalog import Catalog
from recommender.models import Course, DailyCount, DailyQuality, Impression, ShownCourse, Status
from recommender.services.tracking.receipts import Surface, today

NEVER_SHOWN = "never_shown"
SAMPLED_LISTS = 300
EXAMPLES = 8


def spread(likeness: Array) -> float:
    """Of two or more courses, the mean distance of a pair: 0 for copies, and 1 for unrelated courses."""
    likeness = likeness.clip(0, 1)
    return 1 - float(likeness.sum() - likeness.trace()) / (likeness.size - len(likeness))


def measure_variety(catalog: Catalog, oldest: date) -> None:
    settled = DailyQuality.objects.filter(day__lt=today() - timedelta(1), coverage__isnull=False)
    days = DailyCount.objects.filter(day__gte=oldest).exclude(day__in=settled.values("day"))
    for day in days.values_list("day", flat=True).distinct():
        seen = Impression.objects.filter(day=day)
        rows = catalog.rows_of(seen.values_list("course", flat=True).distinct())
        coverage = int(catalog.active[rows].sum()) / max(int(catalog.active.sum()), 1)
        diversity = _diversity(catalog, seen.filter(surface=Surface.FOR_YOU))
        DailyQuality.objects.update_or_create(
            day=day, defaults={"diversity": diversity, "coverage": coverage}
        )


def never_shown(courses: QuerySet[Course]) -> QuerySet[Course]:
    return courses.filter(~Exists(ShownCourse.objects.filter(course=OuterRef("key"))), active=True)


def note_never_shown() -> None:
    courses = never_shown(Course.objects.order_by("pk"))
    Status.put(NEVER_SHOWN, count=courses.count(), examples=list(courses.values("pk", "title")[:EXAMPLES]))


def _diversity(catalog: Catalog, seen: QuerySet[Impression]) -> float | None:
    sample = list(seen.order_by("identity").values_list("listing", flat=True)[:SAMPLED_LISTS])
    lists = defaultdict(list)
    for listing, course in seen.filter(listing__in=sample).values_list("listing", "course"):
        lists[listing].append(course)
    known = map(catalog.rows_of, lists.values())
    spreads = [spread(catalog.likeness(rows, rows)) for rows in known if len(rows) > 1]
    return fmean(spreads) if spreads else None
