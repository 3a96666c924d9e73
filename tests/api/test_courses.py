from decimal import Decimal

import pytest

from recommender import limits
from recommender.models import Course
from tests.api.conftest import refusal

KNOTS = {"key": "knots", "title": "Knots", "tags": ["Sailing"]}


def save(caller, *courses):
    return caller.ask("POST", "courses/", {"courses": courses})


def test_courses_are_created_updated_retired_and_brought_back(moodle, ada):
    assert save(moodle, KNOTS, KNOTS) == {"created": 1, "updated": 0, "unchanged": 0, "notes": []}
    assert save(moodle, KNOTS)["unchanged"] == 1
    assert save(moodle, KNOTS | {"title": "<i>Knots</i> & =ropes"})["updated"] == 1
    assert ada.get(tag="sailing")["results"][0]["course"]["title"] == "<i>Knots</i> & =ropes"
    assert moodle.ask("POST", "courses/retire/", {"keys": ["knots", "unknown"]})["retired"] == 1
    assert ada.listed(tag="sailing") == []
    save(moodle, KNOTS)
    assert ada.listed(tag="sailing") == ["knots"]


def test_values_are_cleaned_as_a_files_are_and_losses_are_noted(moodle):
    values = {
        "description": "<p>Tie\0 them</p>",
        "level": "Introductory",
        "language": "German",
        "price": 19.9,
    }
    answer = save(moodle, KNOTS | values | {"url": "javascript:alert(1)", "published": "2024-02-01"})
    assert [note["message"].partition(":")[0] for note in answer["notes"]] == ["url"]
    course = Course.objects.get(key="knots")
    assert (course.description, course.level, course.language) == ("Tie them", "beginner", "de")
    assert (course.price, course.url, str(course.published)) == (Decimal("19.90"), "", "2024-02-01")


def test_the_sites_own_courses_are_left_alone_and_it_says_so(moodle, hosted):
    saved = save(moodle, KNOTS | {"key": "hosted"})
    retired = moodle.ask("POST", "courses/retire/", {"keys": ["hosted"]})
    assert saved["notes"][0]["key"] == retired["notes"][0]["key"] == "hosted"
    assert Course.objects.get(key="hosted", active=True).title == "Python behind the gate"


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ({"title": "Another"}, (409, "conflict")),
        ({"key": "b", "desciption": "Misspelt"}, (400, "invalid")),
        (
            {"key": "b", "titles": {f"x{n}": "b" for n in range(limits.TRANSLATED_TITLES + 1)}},
            (400, "invalid"),
        ),
        ({"key": "b", "active": "no"}, (400, "invalid")),
        ({"key": "b", "description": "word " * limits.TEXT_LENGTH}, (400, "invalid")),
    ],
)
def test_one_bad_course_stores_none(moodle, second, expected):
    response = moodle.send("POST", "courses/", {"courses": [KNOTS, KNOTS | second]})
    assert refusal(response) == expected
    assert response.json()["details"][0]["field"].startswith("courses.1")
    assert not Course.objects.filter(source="api").exists()
