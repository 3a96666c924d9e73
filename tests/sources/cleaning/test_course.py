from datetime import date, timedelta
from decimal import Decimal

import pytest

from recommender import limits
from recommender.records import CourseRecord
from recommender.sources.cleaning import InvalidValue, course_record

UNDERSTOOD = {
    "level": {
        "Introductory": "beginner",
        "All Levels": "all",
        "难（高级）": "advanced",
        "Débutant": "beginner",
    },
    "language": {"English": "en", "pt_BR": "pt", "Español": "es", "英语": "en", "Chinese - Mandarin": "zh"},
    "duration": {
        "1,5": 1.5,
        ".5": 0.5,
        "１．５": 1.5,
        "1.2E+01": 12,
        "1h30": 1.5,
        "1:30": 1.5,
        "PT1H30M": 1.5,
        "90 min": 1.5,
        "20 个小时": 20,
        "2-4": 3,
        "4 weeks, 3 hours a week": 12,
        timedelta(minutes=45): 0.75,
    },
    "price": {
        "Free": 0,
        "$1,249.50": Decimal("1249.50"),
        "1.249,50 €": Decimal("1249.50"),
        "1.25E+03": 1250,
        19.99: Decimal("19.99"),
        Decimal("2.500"): Decimal("2.50"),
    },
    "tags": {"a|b, c": ("a", "b, c"), "['a', 'A', 'b']": ("a", "b"), "a; b": ("a", "b"), "[]": ()},
    "description": {
        "<p>One &amp; two</p><script>x()</script><ul><li>Three</ul>": "One & two\nThree",
        "Use List<String> if a < b": "Use List<String> if a < b",
        "<p>List<String> &#xd800;\0</p>": "List<String> \ufffd",
    },
    "published": {"31 Jan 2024": date(2024, 1, 31), "2024-01-31T10:00:00Z": date(2024, 1, 31)},
    "active": {"No": False, "published": True, 0: False},
}
LEFT_EMPTY = {
    "level": ["Wizard"],
    "language": ["Gibberish"],
    "duration": ["6 weeks", "-2", "#DIV/0!", "1,200", "Level 3"],
    "price": ["2.500", "-5", "10-20", "ask", "#DIV/0!", "Err:502", "50%"],
    "url": ["javascript:alert(1)", "java\tscript:alert(1)", "data:text/html,x"],
    "published": ["01/02/2024", "2024"],
}


@pytest.mark.parametrize(
    ("field", "value", "expected"),
    [(field, *pair) for field, pairs in UNDERSTOOD.items() for pair in pairs.items()],
)
def test_values_as_people_write_them(field, value, expected):
    notes = []
    assert getattr(course_record({"key": 1, "title": "T", field: value}, notes), field) == expected
    assert notes == []


@pytest.mark.parametrize(
    ("field", "value"), [(field, v) for field, values in LEFT_EMPTY.items() for v in values]
)
def test_an_unreadable_value_is_noted_and_left_empty(field, value):
    notes = []
    assert course_record({"key": "k", "title": "T", field: value}, notes) == CourseRecord("k", "T")
    assert [note.partition(":")[0] for note in notes] == [field]


def test_titles_by_language():
    record = course_record({"key": "k", "title": '{"en": "Cats", "fr": "Chats"}', "language": "French"}, [])
    assert (record.title, record.titles) == ("Chats", {"en": "Cats", "fr": "Chats"})


@pytest.mark.parametrize(
    "values",
    [
        {"key": "k" * (limits.KEY_LENGTH + 1)},
        {"title": "t" * (limits.TITLE_LENGTH + 1)},
        {"description": "d" * (limits.TEXT_LENGTH + 1)},
        {"tags": list(range(limits.TAGS_PER_COURSE + 1))},
    ],
    ids=lambda values: next(iter(values)),
)
def test_values_past_a_limit_are_refused(values):
    with pytest.raises(InvalidValue, match="the limit is"):
        course_record({"key": "k"} | values, [])
