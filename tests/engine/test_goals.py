import numpy as np
import pytest

from recommender.engine.goals import COURSES_PER_GOAL, standing_out, subject_of


@pytest.mark.parametrize(
    ("goal", "subject"),
    [
        ("I want to become a nurse", "nurse"),
        ("Move into data engineering", "data engineering"),
        ("I'd like to learn 3D printing", "3D printing"),
        ("Quiero aprender a programar", "programar"),
        ("find a job", "find a job"),
        ("学习数据分析", "学习数据分析"),
    ],
)
def test_the_wish_is_cut_from_the_subject(goal, subject):
    assert subject_of(goal) == subject


def cosines(matching, others, seed=0):
    random = np.random.default_rng(seed)
    values = {f"match-{at}": random.uniform(0.75, 0.8) for at in range(matching)}
    values |= {f"other-{at}": random.normal(0.5, 0.03) for at in range(others)}
    return dict(sorted(values.items(), key=lambda pair: -pair[1]))


@pytest.mark.parametrize(("matching", "others"), [(1, 7), (3, 160), (12, 20), (200, 5_000)])
def test_a_goal_keeps_only_the_courses_that_are_about_it(matching, others):
    for seed in range(20):
        found = cosines(matching, others, seed)
        assert standing_out(found) == list(found)[: min(matching, COURSES_PER_GOAL)]


def test_a_goal_that_no_course_is_about_seldom_finds_one():
    assert sum(bool(standing_out(cosines(0, 160, seed))) for seed in range(200)) < 60
    assert standing_out({}) == []
