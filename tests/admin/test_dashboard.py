from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from recommender.admin.charts import line_chart, signed_bars
from recommender.admin.tables import number, percent
from recommender.models import FallbackCount, Status
from recommender.services.analytics import roll_up
from tests.admin.support import ROOT
from tests.support.catalog import did
from tests.support.impressions import saw

PAGE = ROOT + "dailycount/"


@pytest.fixture
def _activity():
    saw("ana", "python-1", "python-2", "python-3", days_ago=2)
    saw("ana", "baking-1", days_ago=1, reason="explore", clicked=True)
    saw("ben", "guitar-1", days_ago=40)
    did("ana", "enrolled", "baking-1")
    roll_up()


@pytest.mark.usefixtures("_activity")
@pytest.mark.parametrize(
    ("query", "totals"),
    [
        ({}, "5 1 1 0"),
        ({"days": 30}, "4 1 1 0"),
        ({"reason": "explore"}, "1 1 1 0"),
        ({"surface": "similar"}, "0 0 0 0"),
        ({"days": "\0", "reason": "?"}, "5 1 1 0"),
    ],
)
def test_totals_follow_the_filters(admin_client, query, totals):
    assert [total for _, total, _ in admin_client.get(PAGE, query).context["totals"]] == totals.split()


@pytest.mark.usefixtures("_activity")
def test_it_reads_no_learners_events_or_impressions(admin_client):
    with CaptureQueriesContext(connection) as queries:
        page = admin_client.get(PAGE).context
    assert page["by_reason"].rows[1] == ["Something different", "1", "1", "1", "0", "100.0%"]
    assert page["never_shown"].value["count"] == 35
    for table in ("impression", "event", "profile"):
        assert f"recommender_{table}" not in str(queries.captured_queries)


def test_it_shows_fallbacks_and_the_latest_evaluation(admin_client):
    FallbackCount.objects.create(day=timezone.now().date(), kind="unavailable", count=1234)
    marks = {name: {"value": None, "error": None} for name in ("recall_new", "recall_short", "recall")}
    marks |= {name: {"value": 0.25, "error": 0.01} for name in ("ndcg", "diversity", "coverage")}
    Status.put("evaluation", split="by time", questions=50, k=10, rankers={"product": marks})
    text = admin_client.get(PAGE).text
    assert "1,234" in text
    assert "0.250 ± 0.010" in text


@pytest.mark.parametrize(
    ("value", "text", "top", "y"), [(7, number, "8", "12.50"), (0.9, percent, "100,0%", "10.00")]
)
def test_a_chart_has_a_round_axis_and_coordinates_that_no_language_changes(value, text, top, y):
    first, last = date(2030, 1, 1), date(2030, 1, 11)
    with translation.override("de"):
        chart = line_chart("", {"": {last: value, first: 0, date(2030, 1, 2): None}}, first, last, text)
    assert chart["grid"][-1] == ("0.00", top)
    assert chart["lines"][0]["points"] == [("0.00", "100.00"), ("100.00", y)]


def test_negative_bars_go_left_of_the_axis():
    assert [(bar["x"], bar["width"]) for bar in signed_bars([3, -1])] == [
        ("25.00", "75.00"),
        ("0.00", "25.00"),
    ]
