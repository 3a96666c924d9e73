from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from recommender import limits
from recommender.models import Event, Profile
from recommender.records import CourseRecord, EventRecord, Kind, Source
from recommender.services.courses import save_courses
from recommender.services.erasure import erase, export
from recommender.services.events import forget_events, record_events

pytestmark = pytest.mark.django_db
MAY = datetime(2020, 5, 1, tzinfo=UTC)


@pytest.fixture(params=[0, limits.BATCH_SIZE], ids=["one statement", "copy"])
def record(request):
    padding = [EventRecord("other", "a", Kind.VIEWED, uid=str(n)) for n in range(request.param)]
    save_courses([CourseRecord("a", "A")], Source.FILE)
    record_events(padding, Source.FILE)

    def record(*events):
        result = record_events(iter([*padding, *events]), Source.FILE)
        return result._replace(repeated=result.repeated - len(padding))

    return record


def stored(*fields):
    return list(Event.objects.filter(learner="ann").order_by("pk").values_list(*fields))


def test_repeats_are_stored_once_and_unknown_courses_are_kept(record):
    events = [EventRecord("ann", "a", Kind.VIEWED, MAY), EventRecord("ann", "b\t\\'%s", Kind.ENROLLED)]
    assert record(*events) == (2, 0, 1)
    assert record(*events) == (0, 2, 0)
    assert stored("course", "time") == [("a", MAY), ("b\t\\'%s", None)]


def test_an_id_identifies_an_event_whatever_its_time(record):
    record(EventRecord("ann", "a", Kind.VIEWED, MAY, "1"))
    assert record(EventRecord("ann", "a", Kind.VIEWED, timezone.now(), "1")).stored == 0
    assert record(EventRecord("bob", "a", Kind.VIEWED, MAY, "1")).stored == 1


def test_undated_events_end_as_their_rows_do(record):
    record(*(EventRecord("ann", "a", kind) for kind in (Kind.ENROLLED, Kind.DROPPED, Kind.ENROLLED)))
    assert stored("kind") == [("dropped",), ("enrolled",)]


def test_impossible_times_are_tamed(record):
    events = [EventRecord("ann", "a", Kind.VIEWED, MAY.replace(year=year)) for year in (1900, 2999)]
    record(*events)
    (early,), (late,) = stored("time")
    assert early is None
    assert abs(late - timezone.now()) < timedelta(minutes=1)
    assert record(*events).stored == 0


def test_an_erased_learners_past_stays_out_and_their_future_comes_in(record):
    past = [EventRecord("ann", "a", Kind.ENROLLED, time) for time in (MAY, None, MAY.replace(year=2999))]
    record(*past)
    assert len(export("ann")["event"]) == 3
    erase("ann")
    assert record(*past).stored == 0
    assert not Profile.objects.filter(learner="ann").exists()
    assert record(EventRecord("ann", "a", Kind.VIEWED, timezone.now())).stored == 1


def test_a_forgotten_event_leaves_the_profile(record):
    record(EventRecord("ann", "a", Kind.VIEWED, MAY, "kept"))
    before = bytes(Profile.objects.get(learner="ann").unseen)
    record(EventRecord("ann", "a", Kind.COMPLETED, MAY, "voided"))
    assert forget_events("ann", ["voided", "never sent"]) == 1
    assert bytes(Profile.objects.get(learner="ann").unseen) == before
