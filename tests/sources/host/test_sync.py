import random
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from lms_site.models import Course, Enrolment
from recommender.models import Course as Copy
from recommender.models import Event, State, Status
from recommender.records import CourseRecord, EventRecord, Kind, Source
from recommender.services.courses import save_courses
from recommender.services.erasure import erase
from recommender.services.events import record_events
from recommender.sources.host import sync as passes
from tests.sources.host.stored import NOTHING, course, events, sync

pytestmark = pytest.mark.django_db  # nothing commits, so no receiver acts


@pytest.fixture(autouse=True)
def _site_from_before(monkeypatch):
    monkeypatch.setattr(passes, "BATCH", 2)
    courses = Course.objects.bulk_create(Course(key=key, title=key, published_on=None) for key in "abcde")
    users = User.objects.bulk_create(User(username=f"u{number}") for number in range(5))
    Enrolment.objects.bulk_create(Enrolment(user=u, course=c) for u, c in zip(users, courses, strict=True))


def test_a_backfill_copies_everything_once():
    assert sync() == "Courses added: 5, events added: 5.\n"
    assert course("a").published is None
    before = State.current().revision, list(Event.objects.values())
    assert sync() == NOTHING
    assert (State.current().revision, list(Event.objects.values())) == before


def test_an_interrupted_backfill_goes_on_where_it_was(monkeypatch):
    copy, batches = passes.copy_events, []

    def interrupt_the_second(site, pks, tally):
        batches.append(pks)
        if len(batches) == 2:
            raise KeyboardInterrupt
        copy(site, pks, tally)

    monkeypatch.setattr(passes, "copy_events", interrupt_the_second)
    with pytest.raises(CommandError, match="Run it again"):
        sync()
    assert len(events()) == 2
    assert sync() == "Resuming an interrupted run.\nCourses added: 5, events added: 5.\n"
    assert [len(pks) for pks in batches] == [2, 2, 2, 1]


def test_it_finds_what_no_signal_told_of():
    sync()
    record_events([EventRecord("u4", "a", Kind.VIEWED)], Source.WIDGET)
    Course.objects.filter(key="a").update(title="Renamed")
    Course.objects.filter(key="b").update(key="b2")
    Enrolment.objects.filter(course__key="a").update(status="completed")
    with connection.cursor() as cursor:
        cursor.execute("""
            DELETE FROM lms_site_enrolment USING lms_site_course c WHERE c.id = course_id AND key >= 'c';
            DELETE FROM lms_site_course WHERE key = 'd';
            DELETE FROM auth_user WHERE username = 'u4'
        """)
    sync()

    assert course("a").title == "Renamed"
    assert sorted(copy.key for copy in Copy.objects.filter(active=True)) == ["a", "b2", "c", "e"]
    assert events() == [
        ("u0", "a", "completed"),
        ("u0", "a", "enrolled"),
        ("u1", "b2", "enrolled"),
        ("u2", "c", "dropped"),
    ]
    assert sync() == NOTHING


def test_imports_and_erasures_are_respected():
    save_courses([CourseRecord("imported", "Imported")], Source.FILE)
    record_events([EventRecord(key, "imported", Kind.ENROLLED) for key in ("outsider", "u1")], Source.FILE)
    sync()
    erase("u0")
    assert sync() == NOTHING
    assert course("imported").active
    assert [event for event in events() if event[0] < "u2"] == [
        ("outsider", "imported", "enrolled"),
        ("u1", "b", "enrolled"),
        ("u1", "imported", "enrolled"),
    ]


def test_a_bad_course_is_named_and_costs_no_other():
    Course.objects.filter(key="a").update(title="x" * 2_000)
    with pytest.raises(CommandError, match=r"lms_site\.Course \d+: the title has 2,000 characters"):
        sync()
    assert Copy.objects.count() == 4


def test_the_scheduled_pass_takes_turns_and_then_rests(monkeypatch):
    monkeypatch.setattr(passes, "TURN_SECONDS", 0)
    assert passes.is_due()
    assert passes.reconcile()
    assert (Copy.objects.count(), passes.is_due()) == (2, False)
    Status.objects.update(updated=timezone.now() - timedelta(minutes=2))  # its next message was lost
    assert passes.is_due()
    while passes.reconcile():
        pass
    assert (len(events()), passes.is_due()) == (5, False)
    Status.objects.update(updated=timezone.now() - timedelta(minutes=16))
    assert passes.is_due()


def test_any_run_of_changes_ends_as_the_host_has_it(django_capture_on_commit_callbacks):
    chance, users, courses = random.Random(1), list(User.objects.all()), list(Course.objects.all())
    sync()
    for _ in range(60):
        with django_capture_on_commit_callbacks(execute=True):
            row, _ = Enrolment.objects.get_or_create(user=chance.choice(users), course=chance.choice(courses))
            row.status = chance.choice([*Enrolment.Status.values, None])
            row.save() if row.status else row.delete()
        stored = {kind for *pair, kind in events() if pair == [row.user.username, row.course.key]}
        assert (
            stored - {"dropped"} == {"enrolled", row.status} - {"left"}
            if row.status
            else stored <= {"dropped"}
        )
    assert sync() == NOTHING
