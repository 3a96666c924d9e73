import pytest

from recommender.engine.arrays import DAY
from recommender.engine.common import shared_topics
from recommender.engine.indexing import Entry, fit_space, index
from recommender.engine.related import Relation, related
from recommender.engine.results import Why
from recommender.engine.series import episode_of
from recommender.engine.terms import terms
from recommender.records import CourseRecord
from tests.support.world import NOW, World, course, courses, indexed, packed, trained

BY_LEARNERS = {Why.TOGETHER, Why.NEXT, Why.POPULAR, Why.TRENDING}


def test_a_reason_names_the_course_that_caused_it(world):
    items = world.rank(("completed law-0", 30), ("enrolled yoga-0", None), k=9)
    expected = {"law": ("law-0", "completed", NOW - 30 * DAY), "yoga": ("yoga-0", "enrolled", None)}
    for item in items:
        reason = item.reason
        assert (reason.kind, reason.topics) == (Why.TOPIC, tuple(item.course.tags))
        assert (reason.source.key, reason.action, reason.when) == expected[item.course.tags[0]]


@pytest.mark.parametrize("learners", [4, 5])
def test_other_learners_are_spoken_of_only_when_five_stand_behind_it(learners):
    world = World(trained(courses(each=5), [packed(("completed law-0", 9), "completed chess-3")] * learners))
    reason = world.judge("chess-3", "completed law-0").reason
    assert reason.source.key == "law-0" and (reason.kind in BY_LEARNERS) == (learners == 5)
    row = world.knowledge.catalog.row_by_key["law-0"]
    for relation, kind in ((Relation.BUNDLE, Why.TOGETHER), (Relation.NEXT, Why.NEXT)):
        items = related(world.knowledge, world.steering, world.request(), row, relation, 5)
        assert [(item.course.key, item.reason.kind) for item in items] == [("chess-3", kind)] * (
            learners == 5
        )


def test_similar_courses_are_only_those_alike_and_not_another_run():
    records = [*courses(5, 5), *(course(f"law-{number}", group="a" * (number < 2)) for number in range(4))]
    world = World(trained(records))
    items = related(world.knowledge, world.steering, world.request(), 25, Relation.SIMILAR, 2)
    assert sorted(item.course.key for item in items) == ["law-2", "law-3"]


@pytest.mark.parametrize(
    ("first", "second", "topics"),
    [
        ("Data Science: Machine Learning", "Machine Learning with R", ("Machine Learning", "IT")),
        ("Getting Started with Python", "Python for Research", ("Python", "IT")),
        ("Getting Started with Python", "C: Getting Started", ("IT",)),
    ],
)
def test_shared_topics_are_subjects(first, second, topics):
    catalog = World(
        indexed([course("a", title=first, tags=("it",)), course("b", title=second, tags=("IT",))])
    )
    assert shared_topics(*map(catalog.knowledge.catalog.card, (0, 1))) == topics


def test_terms_drop_stop_words_and_split_text_with_no_spaces():
    assert terms("The C++ of the web") == ["c++", "web"]
    assert terms("La cocina de Perú", "es") == ["cocina", "perú"]
    assert terms("数据结构") == ["数据", "据结", "结构"]


def test_tf_idf_serves_alone_on_chinese():
    titles = ["数据结构", "中国古代历史", "有机化学", "数据结构与算法", "西方音乐"]
    entries = [Entry.of(CourseRecord(f"c{row}", title)) for row, title in enumerate(titles)]
    first = World(index(entries, fit_space(entries))).rank("completed c0")[0]
    assert (first.course.key, first.reason.kind) == ("c3", Why.TOPIC)


@pytest.mark.parametrize(
    "titles",
    [("Calculus I", "Calculus II: Series"), ("Excel", "Excel, Part 2"), ("高等数学（上）", "高等数学（下）")],
)
def test_parts_of_a_series(titles):
    first, second = map(episode_of, titles)
    assert second == first + 1


def test_courses_with_only_a_code_are_alike_to_none():
    records = [CourseRecord(key, key) for key in ("C-1", "C-2", "Python basics", "Python projects")]
    world = World(indexed(records))
    assert world.knowledge.catalog.embedded.tolist() == [False, False, True, True]
    assert {item.reason.kind for item in world.rank("completed C-1")} == {Why.CATALOG}
