from datetime import UTC, datetime

import pytest
from django.utils import timezone

from recommender import limits
from recommender.models import Event
from tests.api.conftest import Caller, refusal


def event(kind="viewed", course="python-0", **more):
    return {"kind": kind, "course": course, **more}


def test_a_batch_is_safe_to_send_again(ada):
    batch = event(id="1"), event("dismissed", id="2"), event(time="2024-05-01T10:00:00+02:00")
    assert ada.report(*batch) == {"stored": 3, "repeated": 0, "unknown_courses": 0, "refused": []}
    assert ada.report(*batch, event(id="3")) == {
        "stored": 1,
        "repeated": 3,
        "unknown_courses": 0,
        "refused": [],
    }
    assert Event.objects.earliest("time").time == datetime(2024, 5, 1, 8, tzinfo=UTC)
    assert Caller("bob").report(event(id="1"))["stored"] == 1


def test_a_dismissal_shows_at_once_and_can_be_undone(ada):
    first = ada.listed()[0]
    ada.report(event("dismissed", first))
    assert first not in ada.listed(k=100)
    ada.report(event("restored", first))
    assert first in ada.listed(k=100)


@pytest.mark.parametrize(
    "overreach", [*map(event, ["enrolled", "completed", "dropped", "assigned"]), event(learner="bob")]
)
def test_the_rest_needs_the_service_permission(ada, overreach):
    assert refusal(ada.send("POST", "events/", {"events": [event(), overreach]})) == (403, "forbidden")
    assert not Event.objects.exists()


def test_hidden_and_unknown_courses_are_refused_alike_and_hold_nothing_up(ada, hosted):
    assert ada.report(event(course="hosted"))["stored"] == 1
    hosted.update(is_published=False)
    answer = ada.report(event(course="hosted"), event(course="unknown"), event())
    hidden, unknown = answer["refused"]
    assert hidden | {"index": 1} == unknown and answer["stored"] == 1
    assert Event.objects.count() == 2


def test_a_service_reports_for_anyone_even_ahead_of_the_course(ada, moodle):
    ada.report(event(id="1"))
    answer = moodle.report(
        event("completed", learner="ada", id="1"),
        event("enrolled", "later", learner="007"),
        event("enrolled"),
    )
    assert (answer["stored"], answer["unknown_courses"]) == (2, 1)
    assert [(each["index"], each["code"]) for each in answer["refused"]] == [(2, "learner_required")]
    assert "python-0" not in ada.listed(k=100)


def test_views_are_not_recorded_with_personalisation_off(ada):
    ada.ask("PATCH", "preferences/", {"personalised": False})
    assert [each["code"] for each in ada.report(event(), event("dismissed"))["refused"]] == [
        "not_personalised"
    ]
    assert Event.objects.get().kind == "dismissed"


@pytest.mark.parametrize("time", ["0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00"])
def test_an_impossible_time_is_not_kept(ada, time):
    ada.report(event(time=time))
    stored = Event.objects.get().time
    assert stored is None or stored <= timezone.now()


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ([event()], ""),
        (None, ""),
        ({}, "events"),
        ({"events": [event()] * (limits.BATCH_SIZE + 1)}, "events"),
        ({"events": [event(), event("liked")]}, "events.1.kind"),
        (b'{"events": [{"course": "a", "kind": %s}]}' % (b"[" * 1000 + b"]" * 1000), "events.0.kind"),
        ({"events": [event(course=7)]}, "events.0.course"),
        ({"events": [event(id="\0")]}, "events.0.id"),
        ({"events": [event(time="2024-05-01T10:00:00")]}, "events.0.time"),
        ({"events": [event(timestamp="2024-05-01T10:00:00Z")]}, "events.0.timestamp"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_batch_is_refused_whole_and_the_place_is_named(ada, body, field):
    response = ada.send("POST", "events/", body)
    assert refusal(response) == (400, "invalid")
    assert response.json()["details"][0]["field"] == field
    assert not Event.objects.exists()
