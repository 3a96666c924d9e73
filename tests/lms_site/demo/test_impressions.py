from django.db.models import Sum

from lms_site.demo.impressions import remove_impressions, simulate_impressions
from recommender.models import DailyCount, Impression
from tests.support.catalog import add_courses, did
from tests.support.impressions import ago, saw

DASHBOARD = "/admin/recommender/dailycount/"


def test_simulated_visits_fill_the_dashboard_are_marked_and_can_be_removed(admin_client):
    add_courses()
    did("ana", "completed", "python-0", time=ago(100))
    did("ana", "enrolled", "python-1", time=ago(10))
    simulate_impressions(["ana"], ago(0))
    assert DailyCount.objects.aggregate(n=Sum("shown"))["n"] == Impression.objects.count() > 10
    assert not Impression.objects.filter(course="python-0").exists()
    assert "simulated" in admin_client.get(DASHBOARD).text
    remove_impressions()
    assert not DailyCount.objects.exists()
    assert "simulated" not in admin_client.get(DASHBOARD).text


def test_real_impressions_are_left_alone(db):
    saw("ana", "python-0")
    remove_impressions()
    assert Impression.objects.exists()
