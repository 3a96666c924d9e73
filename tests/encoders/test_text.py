import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.encoders.text import has_topic
from recommender.records import CourseRecord


def test_a_short_course_is_read_whole(encoder):
    course = CourseRecord("k", "Pottery", {}, "Throw a bowl.", "Clay", ("art", "craft"), "beginner", "en")
    assert encoder.text_of(course) == "Pottery\nart, craft\nbeginner, en\nThrow a bowl.\nClay"


def test_long_parts_leave_room_for_the_others(encoder):
    tags = tuple(f"topic {number}" for number in range(30))
    course = CourseRecord(
        "k", "title " * 160, {}, "story " * 30_000, "lesson " * 20_000, tags, "advanced", "fr"
    )
    text = encoder.text_of(course)
    assert ", ".join(tags) in text
    assert "advanced, fr" in text
    assert text.count("story") > text.count("lesson") > 20
    assert 245 <= len(encoder.tokenizer.encode(text)) <= 256


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.text(max_size=12), st.sampled_from([0, 1, 40, 400])), min_size=4, max_size=4))
def test_any_text_fits_the_window(encoder, pieces):
    title, tag, description, curriculum = (f"{piece} " * times for piece, times in pieces)
    text = encoder.text_of(CourseRecord("k", title, {}, description, curriculum, (tag,)))
    assert len(encoder.tokenizer.encode(text)) <= encoder.recipe.window


@pytest.mark.parametrize("key", ["C_375775", "007", "course-v1:org+num+run", "https://example.org/c/1", "a"])
def test_a_bare_key_has_no_topic(key):
    assert not has_topic(CourseRecord(key, key, language="en"))
    assert has_topic(CourseRecord(key, key, tags=("art",)))


@pytest.mark.parametrize("title", ["Python for beginners", "Photography", "机器学习"])
def test_a_title_that_serves_as_the_key_has_one(title):
    assert has_topic(CourseRecord(title, title))
