import pytest
from django.db.models import Sum

from recommender import tasks
from recommender.models import DailyCount, DailyQuality, Event, Impression, Status
from recommender.models.impressions import STAGES
from recommender.services.analytics import roll_up, rolling
from recommender.services.erasure import erase
from recommender.services.recommend import recommend
from recommender.services.tracking import receipt_for, record_impressions
from recommender.services.viewer import Viewer
from tests.support.catalog import add_courses, did
from tests.support.impressions import ago, saw


@pytest.fixture(autouse=True)
def _catalog(db):
    add_courses()


def funnel(**only):
    roll_up()
    return tuple(DailyCount.objects.filter(**only).aggregate(*map(Sum, STAGES)).values())


def test_a_card_is_followed_from_the_screen_to_a_completion():
    ana = Viewer("ana")
    listing = recommend(ana)
    receipt, keys = receipt_for(ana, listing), [item.course.key for item in listing.items]
    record_impressions(ana, receipt, keys[:4])
    assert funnel() == (4, 0, 0, 0)
    record_impressions(ana, receipt, keys[:4], clicked=keys[:2])
    did("ana", "enrolled", keys[0], keys[9])
    assert funnel() == (4, 2, 1, 0)
    did("ana", "completed", keys[0], keys[9])
    assert funnel() == funnel() == (4, 2, 1, 1)
    erase("ana")
    assert funnel() == (4, 2, 1, 1)


def test_only_a_free_choice_soon_after_the_card_is_credited():
    saw("ana", "python-0", "python-1", "python-2", "python-3", days_ago=20)
    did("ana", "enrolled", "python-0", time=ago(21))
    did("ana", "enrolled", "python-1", time=ago(12))
    did("ana", "assigned", "python-2", time=ago(19))
    did("ana", "completed", "python-2", time=ago(18))
    did("ben", "enrolled", "python-3", time=ago(19))
    assert funnel() == (4, 0, 0, 0)


def test_one_enrolment_credits_one_card_and_prefers_the_clicked():
    saw("ana", "python-0", days_ago=3, reason="fresh", clicked=True)
    saw("ana", "python-0", days_ago=2)
    did("ana", "enrolled", "python-0", time=ago(1))
    roll_up()
    did("ana", "completed", "python-0")
    assert (funnel(reason="fresh"), funnel(reason="topic")) == ((1, 1, 1, 1), (1, 0, 0, 0))


def test_an_event_that_commits_after_a_later_one_is_still_credited():
    saw("ana", "python-0", days_ago=1)
    did("ana", "enrolled", "python-0", "baking-0")
    late = Event.objects.get(course="python-0")
    Event.objects.filter(pk=late.pk).delete()
    assert funnel()[2] == 0
    late.save()
    assert funnel()[2] == 1


def test_old_impressions_are_counted_and_then_deleted(monkeypatch):
    monkeypatch.setattr(rolling, "BATCH", 2)
    saw("ana", "python-0", "python-1", "python-2", days_ago=91)
    saw("ana", "python-0", days_ago=90)
    tasks.roll_up()
    assert (Impression.objects.count(), funnel()[0]) == (1, 4)


def test_the_tick_sends_a_roll_up_only_when_one_is_due(monkeypatch):
    sent = []
    monkeypatch.setattr(tasks, "send", sent.append)
    monkeypatch.setattr(rolling, "REST", 1e6)
    tasks.tick()
    tasks.roll_up()
    tasks.tick()
    assert sent.count("recommender.roll_up") == 1


def test_variety_is_measured_on_what_was_seen():
    saw("ana", "python-0", "python-1", "python-2", "python-3", days_ago=2)
    saw("ana", "python-0", "baking-4", days_ago=1)
    roll_up()
    alike, varied = DailyQuality.objects.order_by("day")
    assert alike.diversity < 0.9 < varied.diversity <= 1
    assert (alike.coverage, varied.coverage) == (4 / 40, 2 / 40)
    assert Status.read("never_shown").value["count"] == 35


def test_learners_are_told_apart_by_how_their_topics_changed():
    narrow, wide = ["python-0", "python-1"], ["baking-0", "guitar-4"]
    for learner, earlier, recent in [("ana", narrow, wide), ("ben", wide, narrow), ("new", [], wide)]:
        did(learner, "enrolled", *earlier, time=ago(200))
        did(learner, "enrolled", *recent, time=ago(60))
    did("ana", "completed", "baking-0", time=ago(10))
    roll_up()
    assert DailyQuality.objects.latest("day").breadth == {
        "wider": {"learners": 1, "returned": 1, "started": 2, "completed": 1},
        "narrower": {"learners": 1, "returned": 0, "started": 2, "completed": 0},
    }
