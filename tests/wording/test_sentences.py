import itertools
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.utils import timezone, translation

from recommender import wording
from recommender.engine import results
from recommender.engine.results import Card, Reason, Removal, Why
from recommender.records import Kind, Level

DOCKER = Card(
    "d", "Docker in Practice", {"es": "Docker práctico"}, "", [], "", "", None, None, "", "", [], []
)


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.fixture
def march(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: at("2026-03-30 01:00"))


def test_a_whole_reason_in_two_languages(march):
    when = at("2026-02-10").timestamp()
    reason = Reason(Why.TOPIC, DOCKER, Kind.COMPLETED, when, ("Kubernetes", "observability"))
    assert wording.sentence(reason) == (
        "Covers Kubernetes and observability, like “Docker in Practice”, which you completed last month"
    )
    with translation.override("es-mx"):
        assert wording.sentence(reason) == (
            "Trata Kubernetes y observability, como «Docker práctico», que completaste el mes pasado"
        )


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_combination_says_only_what_it_holds(language):
    parts = Why, (None, DOCKER), (None, *Kind), (None, time.time() - 1), ((), ("A",), ("A", "B", "C"))
    with translation.override(language):
        today = wording.ago(time.time())
        for reason in itertools.starmap(Reason, itertools.product(*parts)):
            text = wording.sentence(reason)
            assert text[0].isupper() and text == " ".join(text.split()) and not text.endswith(",")
            assert "None" not in text and "%" not in text
            assert reason.source or "Docker" not in text
            assert reason.when or today not in text
            assert reason.action is Kind.COMPLETED or "complet" not in text


@pytest.mark.parametrize(
    ("then", "words"),
    [
        ("2026-03-30 02:00", "today"),
        ("2026-03-29 23:00", "yesterday"),
        ("2026-03-17", "13 days ago"),
        ("2026-03-01", "4 weeks ago"),
        ("2026-02-28", "last month"),
        ("2025-04-30", "11 months ago"),
        ("2025-01-01", "last year"),
        ("2024-12-31", "2 years ago"),
    ],
)
def test_dates_go_by_the_calendar(march, then, words):
    assert wording.ago(at(then).timestamp()) == words


def test_dates_go_by_the_active_time_zone(march):
    with timezone.override("America/Lima"):
        assert wording.ago(at("2026-03-29 23:00").timestamp()) == "today"


def test_titles_and_goals_stay_text():
    source = replace(DOCKER, title="<b>100%s</b> %(when)s")
    html = wording.sentence_html(Reason(Why.TOPIC, source, Kind.VIEWED, None, ("<i>",)))
    assert html == (
        "Covers <bdi>&lt;i&gt;</bdi>, like <cite><bdi>&lt;b&gt;100%s&lt;/b&gt; %(when)s</bdi></cite>, "
        "which you viewed"
    )
    assert wording.sentence(Reason(Why.GOAL, topics=("<i> & 5%",))) == "Matches your goal “<i> & 5%”"


def test_every_value_has_a_label():
    tables = wording.REASONS, wording.REMOVALS, wording.LEVELS, wording.ACTIONS, wording.SHARES
    assert list(map(set, tables)) == list(map(set, (Why, Removal, Level, Kind, results.SHARES)))
