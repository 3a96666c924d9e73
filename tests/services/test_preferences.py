import pytest
from django.core.exceptions import ValidationError

from recommender import limits
from recommender.engine.results import Why
from recommender.models import Profile
from recommender.records import Source
from recommender.services import preferences, topics
from recommender.services.courses import save_courses
from recommender.services.recommend import UnknownCourse, recommend
from recommender.services.viewer import Viewer
from tests.support.catalog import did, sample_courses

COURSES = sample_courses()


def seeing(*subjects):
    shown = [course.key for course in COURSES if course.key.startswith(subjects)]
    return Viewer("ada", lambda keys: {key: True for key in shown if keys is None or key in keys})


ADA = seeing("python", "docker", "baking", "guitar")


@pytest.fixture(autouse=True)
def _catalog(db):
    save_courses(COURSES, Source.HOST)


def first_reason():
    return recommend(ADA).items[0].reason


def test_topics_come_only_from_what_the_viewer_may_see():
    found = topics.topics_for(ADA)
    assert {topic.name for topic in found} >= {"Python", "Docker", "Baking", "Guitar"}
    assert "finance" not in repr(found).lower()
    assert topics.topics_for(seeing("finance-3")) == [("Finance", ["finance-3"])]
    assert topics.topics_for(seeing()) == []


def test_a_viewer_whom_the_sample_misses_still_gets_topics(monkeypatch):
    monkeypatch.setattr(topics, "SAMPLE", 10)
    monkeypatch.setattr("recommender.engine.topics.SAMPLE", 10)
    found = topics.topics_for(seeing("guitar"))
    assert {key for topic in found for key in topic.courses} == {f"guitar-{number}" for number in range(8)}


def test_a_picked_topic_leads_the_list():
    preferences.change(ADA, topics=["Guitar"])
    assert recommend(ADA).items[0].course.key.startswith("guitar")
    assert first_reason()[::4] == (Why.PICKED, ("Guitar",))


@pytest.mark.parametrize(
    "bad",
    [{"topics": ["Finance"]}, {"topics": list("abcdefghijk")}, {"goal": "x" * (limits.GOAL_LENGTH + 1)}],
)
def test_a_refused_change_changes_nothing(bad):
    preferences.change(ADA, topics=["Guitar"], goal="bake")
    with pytest.raises(ValidationError) as refusal:
        preferences.change(ADA, personalised=False, **bad)
    assert list(refusal.value.message_dict) == list(bad)
    assert preferences.read(ADA)[:3] == (True, ["Guitar"], "bake")


def test_only_a_new_goal_waits_for_the_worker():
    preferences.change(ADA, goal=" bake\0bread ")
    assert first_reason()[::4] == (Why.GOAL, ("bake bread",))
    Profile.objects.update(goal_courses=["baking-0"])
    preferences.change(ADA, goal="bake bread")
    assert Profile.objects.get().goal_courses == ["baking-0"]
    preferences.change(ADA, goal="play")
    assert Profile.objects.get().goal_courses is None


def test_the_basis_names_no_hidden_course():
    for course in ("python-0", "finance-0", "docker-0"):
        did("ada", "completed", course)
    did("ada", "dismissed", "guitar-0", "finance-1")
    found = preferences.read(ADA)
    assert [deed.course.key for deed in found.based_on] == ["docker-0", "python-0"]
    assert [deed.course.key for deed in found.dismissed] == ["guitar-0"]


def test_a_course_that_is_left_out_explains_nothing_and_stays_excluded():
    did("ada", "completed", "python-0")
    preferences.leave_out(ADA, "python-0")
    listing = recommend(ADA, 100)
    assert not listing.personalised and "python-0" not in [item.course.key for item in listing.items]
    preferences.leave_out(ADA, "python-0", False)
    assert first_reason().source.key == "python-0"


@pytest.mark.parametrize("act", [preferences.dismiss, preferences.leave_out])
@pytest.mark.parametrize("course", ["finance-0", "missing"])
def test_a_hidden_course_is_as_unknown_as_a_missing_one(act, course):
    with pytest.raises(UnknownCourse):
        act(ADA, course)
