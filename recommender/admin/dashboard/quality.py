"""How varied the lists are, what they do to learners' topics, and how well they rank."""

from datetime import date
from typing import Any

from django.utils.translation import gettext_lazy as _

from recommender.admin.charts import line_chart
from recommender.admin.tables import UNKNOWN, Table, number, percent
from recommender.models import DailyQuality, Status

TRENDS = {"wider": _("Wider"), "steady": _("Steady"), "narrower": _("Narrower")}
RANKERS = {
    "product": _("This recommender"),
    "popularity": _("Popularity"),
    "tf_idf": _("TF-IDF alone"),
    "embeddings": _("Embeddings alone"),
}
MEASURES = {
    "ndcg": _("nDCG"),
    "recall": _("Recall"),
    "recall_new": _("Recall, new courses"),
    "recall_short": _("Recall, short histories"),
    "diversity": _("Diversity"),
    "coverage": _("Coverage"),
}


def quality(first: date, last: date) -> dict[str, Any]:
    days = list(DailyQuality.objects.filter(day__range=(first, last)).order_by("day"))
    variety = {
        _("Diversity within a list"): {one.day: one.diversity for one in days},
        _("Share of the catalog shown that day"): {one.day: one.coverage for one in days},
    }
    breadths = {one.day: one.breadth for one in days if one.breadth}
    trends = {
        label: {day: _share_of(trend, breadth) for day, breadth in breadths.items()}
        for trend, label in TRENDS.items()
    }
    return {
        "variety": line_chart(_("Diversity and coverage"), variety, first, last, _whole_percent),
        "trends": line_chart(_("Learners, by how their topics changed"), trends, first, last, _whole_percent),
        "breadth": _breadth_table(breadths[max(breadths)] if breadths else {}),
    }


def evaluation() -> dict[str, Any] | None:
    if not (latest := Status.read("evaluation")):
        return None
    rows = [
        [RANKERS.get(ranker, ranker), *(_with_error(**marks[measure]) for measure in MEASURES)]
        for ranker in RANKERS
        if (marks := latest.value["rankers"].get(ranker))
    ]
    return latest.value | {"updated": latest.updated, "table": Table(["", *MEASURES.values()], rows)}


def _share_of(trend: str, breadth: dict[str, dict[str, int]]) -> float:
    return breadth.get(trend, {}).get("learners", 0) / sum(one["learners"] for one in breadth.values())


def _breadth_table(breadth: dict[str, dict[str, int]]) -> Table:
    rows = [
        [
            label,
            number(one["learners"]),
            percent(one["completed"], one["started"]),
            percent(one["returned"], one["learners"]),
        ]
        for trend, label in TRENDS.items()
        if (one := breadth.get(trend))
    ]
    return Table([_("Topics"), _("Learners"), _("Courses completed"), _("Back within 30 days")], rows)


def _whole_percent(value: float | None) -> str:
    return percent(value, places=0 if not value or value >= 0.01 else 2)


def _with_error(value: float | None, error: float | None) -> str:
    if value is None:
        return UNKNOWN
    return number(value, 3) if error is None else f"{number(value, 3)} ± {number(error, 3)}"
