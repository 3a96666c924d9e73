from datetime import date, timedelta

import numpy as np

from recommender.engine.indexing import Entry
from recommender.engine.request import Learner
from recommender.engine.results import Why
from recommender.engine.weights import Weights
from tests.support.world import NOW, World, course, courses, subjects, trained, vector


def test_a_beginners_course_leads_on_and_not_to_its_near_copies():
    copies = [course(f"docker-{number}", level="beginner") for number in range(100, 109)]
    copies[0] = course("docker-100", title="Docker Basics, Part 1", level="beginner")
    onward = [
        course("docker-200", title="Docker Basics, Part 2", level="beginner"),
        course("docker-201", title="Docker in depth", level="advanced"),
    ]
    vectors = {record.key: vector(record.key, 0.4) for record in copies + onward}
    world = World(trained(courses(each=8) + copies + onward, vectors=vectors))
    keys = world.keys("completed docker-100")
    assert keys[0] == "docker-200" and "docker-201" in keys
    assert len({record.key for record in copies} & set(keys)) <= 2


def test_a_series_is_offered_from_its_first_part():
    parts = [course(f"law-{number}", title=f"Contracts {number}: Cases") for number in (3, 2, 1)]
    keys = World(trained(courses(5, 5) + parts + [course("law-0")])).keys("completed law-0")
    assert keys[0] == "law-1"


def test_two_unrelated_interests_are_both_in_the_top_five(world):
    events = [(f"completed guitar-{number}", 20) for number in range(2)]
    events += [f"completed python-{number}" for number in range(4)]
    assert {"python", "guitar"} <= set(subjects(world.keys(*events, k=5)))


def test_one_slot_in_ten_explores_and_says_so(world):
    def exploring(**options):
        items = world.rank("completed law-0", k=20, **options)
        return [position for position, item in enumerate(items, 1) if item.reason.kind is Why.EXPLORE]

    assert exploring() == [10, 20]
    assert exploring(weights=Weights(exploration=0)) == []


def test_at_most_two_in_ten_were_viewed(world):
    viewed = [f"law-{number}" for number in range(25)]
    assert len(set(viewed) & set(world.keys(*(f"viewed {key}" for key in viewed)))) <= 2


def test_a_visitor_gets_many_subjects(world):
    assert len(set(subjects(world.keys()))) >= 7


def test_a_dismissal_lowers_near_copies():
    twins = {key: vector("law-twin") for key in ("law-1", "law-2")}
    world = World(trained(courses(each=12), vectors=twins))
    before, after = (world.judge("law-2", "completed law-0", *more) for more in ([], ["dismissed law-1"]))
    assert after.shares["repeat"] < before.shares["repeat"] - 3
    assert (after.position or 101) > max(before.position, 10)


def test_a_course_newer_than_the_snapshot_is_recommended_and_counts_as_history(arrays):
    new = [Entry.of(course("law-99"), vector("law-99", 0.3))]
    assert "law-99" in World(arrays, new).keys("completed law-0", "completed law-1", k=5)
    assert set(subjects(World(arrays, new).keys("completed law-99", k=5))) == {"law"}


def test_wishes_count_unless_personalisation_is_off(world):
    wishes = {"goal": "learn to play chess", "topics": {"Yoga": ["yoga-0", "yoga-1"]}}
    items = world.rank(k=5, learner=Learner("ada", **wishes))
    reasons = {(*subjects([item.course.key]), item.reason.kind) for item in items}
    assert {("chess", Why.GOAL), ("yoga", Why.PICKED)} <= reasons
    items = world.rank("completed law-0", learner=Learner("ada", personalised=False, **wishes))
    assert {item.reason.kind for item in items} <= {Why.CATALOG, Why.EXPLORE}


def test_a_course_left_out_shapes_nothing(world):
    keys = world.keys("completed law-0", "completed yoga-0", learner=Learner("ada", left_out=["yoga-0"]), k=5)
    assert set(subjects(keys)) == {"law"}


def test_exploring_leaves_the_learners_subject(world):
    assert subjects(world.keys("completed law-0")).count("law") == 9


def test_the_basics_do_not_follow_the_intermediate_course():
    ladder = [
        course(f"law-{step}", level=level)
        for step, level in enumerate(("beginner", "intermediate", "advanced"))
    ]
    vectors = {record.key: vector(record.key, 0.7) for record in ladder}
    others = [course(f"law-{number}") for number in range(10, 20)]
    keys = World(trained(courses(5, 8) + ladder + others, vectors=vectors)).keys("completed law-1", k=5)
    assert "law-2" in keys and "law-0" not in keys


def test_a_new_course_that_suits_the_learner_gets_a_place_beside_those_with_events():
    records = courses(4, 20)
    popularity = np.full((len(records) + 1, 4), 30, np.float32)
    popularity[-1] = 0  # of courses newer than the snapshot
    arrays = trained(records) | {"popularity": popularity}

    def keys(subject, days_old, exploration=0.1):
        new = course(f"{subject}-900", published=date.fromtimestamp(NOW) - timedelta(days_old))
        world = World(arrays, [Entry.of(new, vector(new.key, 0.5), False)])
        weights = Weights(exploration=exploration)
        return world.keys("completed python-0", "completed python-1", weights=weights)

    assert "python-900" not in keys("python", 1, exploration=0)
    assert keys("python", 1)[8] == "python-900"
    assert "python-900" not in keys("python", 90) and "guitar-900" not in keys("guitar", 1)[:9]


def test_a_goals_place_goes_to_one_of_its_best_matches():
    records = courses(4, 20)
    popularity = np.zeros((len(records) + 1, 4), np.float32)
    popularity[:20], popularity[[record.key for record in records].index("guitar-7")] = 30, 20
    world = World(trained(records) | {"popularity": popularity})
    learner = Learner("ada", goal="play guitar", goal_courses=[f"guitar-{number}" for number in range(8)])
    assert {"guitar-0", "guitar-1"} & set(world.keys("completed python-0", learner=learner, k=5))
