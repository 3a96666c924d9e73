"""Cards that were shown, and what became of them."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet, Sum
from django.utils.translation import gettext_lazy as _

from recommender.admin.charts import line_chart
from recommender.admin.tables import Table, number, percent
from recommender.models import DailyCount
from recommender.services.tracking import Surface
from recommender.wording import REASONS

STAGES = {
    "shown": _("Shown"),
    "clicked": _("Clicked"),
    "enrolled": _("Enrolled"),
    "completed": _("Completed"),
}
SURFACES = {
    Surface.FOR_YOU: _("Recommended for you"),
    Surface.SIMILAR: _("Similar courses"),
    Surface.NEXT: _("Next steps"),
    Surface.BUNDLE: _("Often taken together"),
}


def funnel(first: date, last: date, only: Mapping[str, str]) -> dict[str, Any]:
    counts = DailyCount.objects.filter(day__range=(first, last), **only)
    by_day = _sums(counts, "day")
    days = [first + timedelta(step) for step in range((last - first).days + 1)] if by_day else []
    lines = {
        label: {day: by_day[day][place] if day in by_day else 0 for day in days}
        for place, label in enumerate(STAGES.values())
    }
    totals = [sum(series.values()) for series in lines.values()]
    shown, *outcomes = lines.items()
    return {
        "totals": [
            (label, number(total), percent(total, totals[0]))
            for label, total in zip(lines, totals, strict=True)
        ],
        "shown": line_chart(_("Cards shown each day"), dict([shown]), first, last),
        "outcomes": line_chart(_("What became of each day’s cards"), dict(outcomes), first, last),
        "by_reason": _table(_("Reason"), REASONS, _sums(counts, "reason")),
        "by_surface": _table(_("List"), SURFACES, _sums(counts, "surface")),
    }


def _sums(counts: QuerySet[DailyCount], by: str) -> dict[Any, list[int]]:
    return {key: sums for key, *sums in counts.values_list(by).annotate(*(Sum(stage) for stage in STAGES))}


def _table(heading: object, labels: Mapping[Any, Any], sums: dict[str, list[int]]) -> Table:
    rows = [
        [labels.get(key, key), *map(number, counts), percent(counts[1], counts[0])]
        for key, counts in sorted(sums.items(), key=lambda item: item[1], reverse=True)
    ]
    return Table([heading, *STAGES.values(), _("Click rate")], rows)
