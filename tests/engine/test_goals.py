import pytest

from recommender.engine.goals import subject_of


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
