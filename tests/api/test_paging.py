import random
from dataclasses import replace

import pytest

from recommender import limits
from recommender.models import Impression
from recommender.records import Source
from recommender.services.courses import retire_courses
from tests.api.conftest import Caller, keys_of, refusal
from tests.support.catalog import add_courses, did, sample_courses


def pages(caller, **query):
    cursor = ""
    while cursor is not None:
        page = caller.get(cursor=cursor, **query)
        yield page
        cursor = page["next_cursor"]


@pytest.mark.parametrize("k", [3, 10, 40])
def test_pages_are_the_long_list_in_order(ada, k):
    did("ada", "completed", "guitar-0")
    assert [key for page in pages(ada, k=k) for key in keys_of(page)] == ada.listed(k=100)


@pytest.mark.parametrize("seed", range(4))
def test_pages_neither_overlap_nor_skip_while_the_learner_acts(ada, seed):
    chance, everything = random.Random(seed), [course.key for course in sample_courses()]
    served, gone = [], set()
    for page in pages(ada, k=4):
        assert not gone & set(keys_of(page))
        served += keys_of(page)
        gone.add(course := chance.choice(everything))
        did("ada", chance.choice(["completed", "dismissed", "enrolled"]), course)
    assert len(served) == len(set(served))
    assert set(served) | gone == set(everything)


def test_another_run_of_a_served_course_is_not_served(ada):
    runs = [
        replace(sample_courses()[0], key=key, group="runs", tags=("Run",)) for key in ("spring", "autumn")
    ]
    add_courses(*runs)
    first = ada.get(k=1, tag="run")
    retire_courses(keys_of(first), Source.FILE)
    assert len(ada.listed(tag="run")) == 1
    assert ada.listed(tag="run", cursor=first["next_cursor"]) == []


def test_a_cursor_holds_only_for_its_learner_list_and_filters(ada):
    cursor = ada.get(k=2)["next_cursor"]
    assert len(ada.listed(cursor=cursor, k=5)) == 5
    for response in (
        Caller("bob").send("GET", "recommendations/", cursor=cursor),
        ada.send("GET", "recommendations/", cursor=cursor, level="advanced"),
        ada.send("GET", "similar/", cursor=cursor, course="python-0"),
        ada.send("GET", "recommendations/", cursor=f"AAAA{cursor}"),
        ada.send("GET", "recommendations/", cursor="é\0~"),
    ):
        assert refusal(response) == (404, "unknown_cursor")


def test_the_deepest_cursor_fits_in_a_request_line(ada):
    add_courses(*(replace(sample_courses()[number % 40], key=f"more-{number}") for number in range(600)))
    *_, last_but_one, last = pages(ada, k=limits.PAGED_COURSES - 1)
    assert len(last_but_one["next_cursor"]) < 3000 and last["results"]


def test_positions_count_on_from_page_to_page(ada):
    second = ada.get(k=3, cursor=ada.get(k=3)["next_cursor"])
    ada.ask("POST", "impressions/", {"pages": [{"receipt": second["receipt"], "shown": keys_of(second)}]})
    positions = dict(Impression.objects.values_list("course", "position"))
    assert positions == dict(zip(keys_of(second), [4, 5, 6], strict=True))
