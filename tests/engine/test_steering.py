import pytest

from recommender.engine.results import Removal, Why
from tests.support.world import NOW, World, course, courses, subjects, trained


def ruled(arrays, **rule):
    return World(arrays, rules=[{"id": 1, **rule}])


def test_a_pin_comes_first_as_an_editors_pick_unless_it_was_taken(arrays):
    world = ruled(arrays, action="pin", course="yoga-7")
    first = world.rank("completed law-0")[0]
    assert (first.course.key, first.reason.kind, first.editorial) == ("yoga-7", Why.EDITORIAL, True)
    assert "yoga-7" not in world.keys("completed yoga-7")


def test_a_boost_lifts_and_burying_sinks(arrays, world):
    last = world.keys("completed law-0", k=25)[-1]
    boosted = ruled(arrays, action="boost", course=last).rank("completed law-0")[0]
    assert (boosted.course.key, boosted.editorial) == (last, True)
    keys = ruled(arrays, action="bury", tag="LAW").keys("completed law-0", k=300)
    assert subjects(keys[-29:]) == ["law"] * 29


def test_a_block_is_the_verdicts_reason(arrays):
    verdict = ruled(arrays, action="block", tag="law").judge("law-1")
    assert (verdict.removal, verdict.rules, verdict.position) == (Removal.BLOCKED, (1,), None)


@pytest.mark.parametrize(
    ("limits", "holds"),
    [
        ({"starts": NOW + 1}, False),
        ({"ends": NOW}, False),
        ({"group": "sales"}, False),
        ({"group": "staff"}, True),
    ],
)
def test_a_rule_keeps_to_its_dates_and_group(arrays, limits, holds):
    steering = ruled(arrays, action="block", tag="law", **limits).steering
    assert bool(steering.rules_for(NOW, lambda: ["staff"])) is holds


def test_a_path_offers_its_next_step(arrays):
    first = World(arrays, links=[("path", "law-0", "chess-9")]).rank("completed law-0")[0]
    assert (first.course.key, first.reason.kind, first.reason.source.key) == ("chess-9", Why.PATH, "law-0")


def test_a_course_gives_way_to_its_first_missing_prerequisite():
    chain = [
        course("law-0"),
        course("law-1", prerequisites=("logic-1",)),
        course("logic-1"),
        course("maths-1"),
    ]
    world = World(trained(courses(5, 5) + chain), links=[("prerequisite", "maths-1", "logic-1")])
    first = world.rank("completed law-0")[0]
    assert (first.course.key, first.reason.kind, first.reason.source.key) == ("maths-1", Why.UNLOCKS, "law-1")
    assert world.judge("law-1", "completed maths-1").missing.key == "logic-1"
    assert "law-1" in world.keys("completed maths-1", "completed logic-1", "completed law-0")


def test_a_cycle_of_prerequisites_locks_nothing():
    cycle = [course("law-0", prerequisites=("law-1",)), course("law-1", prerequisites=("law-0",))]
    assert sorted(World(trained(cycle)).keys()) == ["law-0", "law-1"]
