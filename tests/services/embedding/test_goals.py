import pytest

from recommender.models import Profile, Status
from recommender.records import Source
from recommender.services.courses import retire_courses
from recommender.services.embedding import embed_pending, pending
from tests.services.embedding.conftest import save

pytestmark = pytest.mark.django_db
GOAL = "move into data engineering"


@pytest.fixture
def catalog():
    save(clay="Pottery", etl="Building Data Pipelines", sql="SQL Databases", old="Data Engineering")
    embed_pending()
    retire_courses(["old"], Source.FILE)
    Profile.objects.create(learner="ann", goal=GOAL)


def test_a_goal_becomes_the_nearest_active_courses(catalog):
    embed_pending()
    assert Profile.objects.get().goal_courses == ["etl"]


def test_a_goal_goes_first_and_is_matched_again_after_a_backfill(catalog, spy):
    save(new="Become a Data Engineer", **{f"k{number}": f"Course {number}" for number in range(60)})
    spy.texts.clear()
    pending.embed_slice(0)
    assert spy.texts[0] == "data engineering"
    assert Profile.objects.get().goal_courses[0] == "etl"
    embed_pending()
    keys = Profile.objects.get().goal_courses
    assert keys[0] == "new" and set(keys) <= {"new", "etl", "sql"}
    assert not Status.objects.filter(key__contains="goal").exists()


def test_a_goal_rewritten_meanwhile_gets_no_stale_courses(catalog, spy):
    spy.before = lambda texts: Profile.objects.update(goal="make ceramics")
    pending.embed_slice(0)
    assert Profile.objects.get().goal_courses is None
    embed_pending()
    assert Profile.objects.get().goal_courses[0] == "clay"


def test_a_goal_waits_for_the_first_course():
    Profile.objects.create(learner="ann", goal=GOAL)
    embed_pending()
    assert Profile.objects.get().goal_courses is None
    save(etl="Building Data Pipelines")
    embed_pending()
    assert Profile.objects.get().goal_courses == ["etl"]
