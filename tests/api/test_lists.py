from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from recommender.records import Source
from recommender.services.courses import save_courses
from recommender.services.recommend import recommend
from recommender.sources.host import viewer_for
from tests.api.conftest import refusal
from tests.support.catalog import did, sample_courses

FIRST = sample_courses()[0]


def add(key, **changes):
    save_courses([replace(FIRST, key=key, **changes)], Source.FILE)


def test_it_is_the_services_list_with_reasons_as_data_and_as_a_sentence(ada):
    when = timezone.now().replace(microsecond=0) - timedelta(days=3)
    did("ada", "completed", "docker-0", time=when)
    page = ada.get()
    assert ada.listed() == [item.course.key for item in recommend(viewer_for(ada.user)).items]
    assert page["personalised"] and page["fallbacks"] == ["tf_idf", "untrained"]
    first = page["results"][0]
    assert first["course"]["url"] == f"http://testserver/sample/{first['course']['key']}/"
    assert first["score"] == pytest.approx(sum(first["shares"].values()))
    reason = first["reason"]
    assert (reason["course"]["key"], reason["action"]) == ("docker-0", "completed")
    assert reason["time"] == f"{when:%Y-%m-%dT%H:%M:%SZ}"
    assert reason["text"].endswith("“Docker first steps”, which you completed 3 days ago")


def test_a_kept_body_gives_way_to_an_event_and_to_a_loss_of_visibility(ada, hosted):
    did("ada", "completed", "python-1")
    before = ada.listed()
    assert "hosted" in before and before == ada.listed()
    hosted.update(is_published=False)
    first, *others = ada.listed()
    assert "hosted" not in [first, *others]
    did("ada", "enrolled", first)
    assert first not in ada.listed()


@pytest.mark.parametrize("middleware", [True, False])
def test_text_is_in_the_language_of_each_request(ada, settings, middleware):
    if not middleware:
        settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "Locale" not in name]
    add("two-tongues", titles={"es": "Python en español"}, tags=("Rare",))
    did("ada", "completed", "python-1")
    english, spanish, again = (
        ada.get(tag="rare", headers={"Accept-Language": code})["results"][0] for code in ("en", "es-MX", "en")
    )
    assert (english["course"]["title"], spanish["course"]["title"]) == (FIRST.title, "Python en español")
    assert spanish["reason"]["text"] != english["reason"]["text"] == again["reason"]["text"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"language": "PT-br"}, {"free"}),
        ({"tag": "GUITAR", "level": "advanced"}, {"guitar-6", "guitar-7"}),
        ({"tag": ["guitar", "baking"], "min_duration": 2, "max_duration": 2}, {"guitar-1", "baking-1"}),
        ({"max_price": 0}, {"free"}),
        ({"min_price": 0.01}, {"dear"}),
        ({"tag": "no such tag"}, set()),
    ],
)
def test_filters(ada, query, expected):
    add("free", language="pt", price=Decimal(0))
    add("dear", price=Decimal("19.90"))
    assert set(ada.listed(**query)) == expected


@pytest.mark.parametrize(
    "query",
    [
        *({"k": k} for k in (0, 1001, "ten", "", [1, 2])),
        *({"max_price": price} for price in ("nan", "inf", -1)),
        *({"tag": tag} for tag in ("\0", "x" * 201, ["x"] * 21)),
        *({"learner": key} for key in ("", "a\0", "x" * 501, ["ada", "bob"])),
        {"level": "hard"},
        {"language": "English"},
    ],
)
def test_a_bad_parameter_is_named(ada, query):
    response = ada.send("GET", "recommendations/", **query)
    assert refusal(response) == (400, "invalid")
    assert response.json()["details"][0]["field"].startswith(*query)


def test_only_a_service_reads_anothers_list(ada, moodle):
    did("ada", "completed", "baking-0")
    assert moodle.listed(learner="ada") == ada.listed() == ada.listed(learner="ada") != moodle.listed()
    assert len(moodle.listed(learner="has no account")) == 10
    assert refusal(ada.send("GET", "recommendations/", learner="moodle")) == (403, "forbidden")


def test_the_lists_of_a_course_whose_key_is_an_address(ada):
    key = "https://lms.example/course/view.php?id=7&x=%20"
    add(key)
    similar = ada.get("similar/", course=key, k=3)["results"]
    assert [item["course"]["tags"] for item in similar] == [["Python"]] * 3
    assert {item["reason"]["course"]["key"] for item in similar} == {key}
    assert {item["course"]["level"] for item in ada.get("next/", course=key)["results"]} == {"intermediate"}
    assert ada.listed("bundle/", course=key) == []  # no one has taken it


@pytest.mark.parametrize("path", ["similar/", "next/", "bundle/"])
def test_a_hidden_course_looks_like_an_unknown_one(ada, hosted, path):
    ada.get(path, course="hosted")
    hosted.update(is_published=False)
    hidden, unknown = (ada.send("GET", path, course=key) for key in ("hosted", "unknown"))
    assert refusal(hidden) == (404, "unknown_course") and hidden.content == unknown.content
    assert refusal(ada.send("GET", path)) == (400, "invalid")


@pytest.mark.parametrize(("k", "events"), [(1, 0), (10, 20), (1000, 2000)])
def test_a_list_costs_two_plugin_queries_at_most_and_writes_nothing(ada, hosted, k, events):
    ada.get()
    views = [f"python-{number % 8}" for number in range(8)]
    for age in range(events // 8):
        did("ada", "viewed", *views, time=timezone.now() - timedelta(hours=age))
    for path in ("recommendations/", "recommendations/", "similar/"):
        with CaptureQueriesContext(connection) as queries:
            ada.get(path, k=k, course="python-1")
        own = [query["sql"].split()[0] for query in queries if "recommender_" in query["sql"]]
        assert own in (["SELECT"], ["SELECT", "SELECT"])
