from dataclasses import replace

import pytest

from recommender.engine.results import Removal
from recommender.models import Tuning
from recommender.records import Source
from recommender.services import serving, shelves
from recommender.services.courses import retire_courses, save_courses
from recommender.services.fallbacks import Fallback
from recommender.services.recommend import recommend, verdict
from recommender.services.training import train
from recommender.services.viewer import Viewer
from tests.support.catalog import add_courses, did, sample_courses
from tests.support.waiting import wait_until
from tests.support.world import courses

ADA = Viewer("ada")


def keys(viewer=ADA, k=10):
    return [item.course.key for item in recommend(viewer, k).items]


@pytest.fixture
def trained(db):
    add_courses()
    did("ada", "completed", "docker-0")
    train()
    serving.reload()


def test_a_list_is_kept_until_an_event_a_course_or_a_weight_changes(trained):
    assert recommend(ADA) is recommend(ADA)
    first = keys()[0]
    did("ada", "dismissed", first)
    assert first not in keys()
    save_courses([replace(sample_courses()[11], key="new", title="Docker first steps 2")], Source.FILE)
    assert keys()[0] == "new"
    retire_courses(["new"], Source.FILE)
    assert "new" not in keys() and verdict(ADA, "new").removal is Removal.RETIRED
    Tuning.objects.create(weights={"topic": 0})
    assert not any(item.shares["topic"] for item in recommend(ADA).items)


def test_an_event_counts_once_its_course_arrives(trained):
    did("bo", "completed", "late")
    assert not recommend(Viewer("bo")).personalised
    save_courses([replace(sample_courses()[24], key="late")], Source.FILE)
    assert keys(Viewer("bo"))[0].startswith("guitar") and "late" not in keys(Viewer("bo"), 50)


def test_a_kept_list_follows_what_the_host_shows_and_hides(db):
    save_courses(sample_courses(), Source.HOST)
    visible = {"baking-0": True, "guitar-0": True}
    viewer = Viewer("ada", lambda asked: {key: visible[key] for key in asked or visible if key in visible})
    assert set(keys(viewer)) == {"baking-0", "guitar-0"}
    visible["docker-0"] = True
    assert set(keys(viewer)) == {"baking-0", "guitar-0", "docker-0"}
    visible["baking-0"] = False
    assert set(keys(viewer)) == {"guitar-0", "docker-0"}


def test_a_large_change_loads_in_the_background_and_hides_at_once(transactional_db):
    add_courses()
    assert len(keys(k=500)) == 40
    many = [replace(sample_courses()[0], key=f"more-{number}") for number in range(250)]
    save_courses(many, Source.FILE)
    retire_courses(["baking-0"], Source.FILE)
    meanwhile = recommend(ADA, 500)
    assert Fallback.CATCHING_UP in meanwhile.fallbacks and len(meanwhile.items) == 39
    wait_until(lambda: len(keys(k=500)) == 289, "the new courses")


def test_a_small_part_of_a_large_catalog_is_listed_once_and_a_loss_still_shows_at_once(db, monkeypatch):
    monkeypatch.setattr(shelves, "FEWEST_KEYS", 10)
    save_courses(courses(), Source.HOST)
    train()
    serving.reload()
    visible, listings = {course.key: True for course in courses()[::20]}, []

    def access(asked):
        listings.append(asked is None)
        return {key: True for key in asked or visible if key in visible}

    def list_of(learner):
        return keys(Viewer(learner, access, audience=lambda: "tenant"))

    first = list_of("ada")
    serving.current()[0].memory["lists"].clear()
    assert list_of("ada") == first and len(list_of("bo")) == 10 and sum(listings) == 1
    del visible[first[0]]
    assert first[0] not in list_of("ada") and len(list_of("ada")) == 10
