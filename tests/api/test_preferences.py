import pytest

from recommender import limits
from tests.api.conftest import refusal
from tests.support.catalog import did


def change(caller, **changes):
    return caller.ask("PATCH", "preferences/", changes)


def test_a_picked_topic_leads_the_next_list(ada):
    topic = next(each["name"] for each in ada.get("topics/")["results"] if "Baking" in each["name"])
    assert change(ada, topics=[topic])["topics"] == [topic]
    first = ada.get()["results"][0]
    assert (first["course"]["tags"], first["reason"]["kind"]) == (["Baking"], "picked")


def test_a_change_leaves_the_other_fields_alone(ada, moodle):
    did("ada", "completed", "docker-0")
    change(ada, goal="<b>Move</b>  into data")
    after = change(ada, personalised=False)
    assert (after["goal"], after["personalised"]) == ("<b>Move</b> into data", False)
    assert after == moodle.get("preferences/", learner="ada")
    assert not ada.get()["personalised"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"topics": ["Not on offer"]}, (404, "unknown_topic")),
        ({"goal": "x" * (limits.GOAL_LENGTH + 1)}, (400, "invalid")),
        ({"goal": None}, (400, "invalid")),
    ],
)
def test_a_refused_change_changes_nothing(ada, changes, expected):
    assert refusal(ada.send("PATCH", "preferences/", {"personalised": False, **changes})) == expected
    assert ada.get("preferences/")["personalised"]


def test_a_course_is_left_out_and_taken_back_in(ada):
    did("ada", "completed", "docker-0")
    for method, left_out in (("PUT", True), ("DELETE", False)):
        (deed,) = ada.ask(method, "preferences/left-out/", course="docker-0")["based_on"]
        assert (deed["course"]["key"], deed["action"], deed["left_out"]) == (
            "docker-0",
            "completed",
            left_out,
        )
        assert ("Docker first steps" in str(ada.get())) is not left_out


def test_a_hidden_course_is_neither_listed_nor_confirmed(ada, hosted):
    did("ada", "dismissed", "hosted", "guitar-0")
    hosted.update(is_published=False)
    assert [deed["course"]["key"] for deed in ada.get("preferences/")["dismissed"]] == ["guitar-0"]
    assert refusal(ada.send("PUT", "preferences/left-out/", course="hosted")) == (404, "unknown_course")
